"""Standard output for results, and standard error for progress and notices."""

import io
import json
import logging
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

import typer

from hypergraph import InputError

if TYPE_CHECKING:
    import rich.progress

    from hypergraph import Hypergraph
    from hypergraph.model.results import Table

T = TypeVar("T")

STANDARD_OUTPUT = (Path("-"), Path("/dev/stdout"))

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_LOG_SECONDS = 5


def plain(text: str, *, keep_lines: bool = False) -> str:
    """A stranger's text, without the characters that would steer a terminal."""
    return "\n".join(_CONTROLS.sub(" ", line) for line in (text.split("\n") if keep_lines else [text]))


def say(text: str = "", **style: Any) -> None:
    typer.secho(plain(text), **style)


def notice(text: str) -> None:
    with _if_read(sys.stderr):
        print(plain(text), file=sys.stderr)


def emit(result: T, as_json: bool, show: Callable[[T], None]) -> None:
    from hypergraph.model import results

    with _if_read(sys.stdout):
        if as_json:
            print(json.dumps(results.as_json(result), default=str))
        else:
            show(result)


@contextmanager
def _if_read(stream: TextIO) -> Iterator[None]:
    """A reader that has had enough, as `head` has, does not end the command's other work."""
    try:
        yield
        stream.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def data_output() -> TextIO:
    """Standard output for a file's content: UTF-8 whatever the locale, and tamed if a terminal is reading."""
    if sys.stdout.isatty():
        return _Tamed()
    sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
    return sys.stdout


def destination(path: Path | None) -> Path | TextIO:
    return data_output() if path is None or path in STANDARD_OUTPUT else path


class _Tamed(io.StringIO):
    def write(self, text: str) -> int:
        return sys.stdout.write(plain(text, keep_lines=True))


def emit_table(result: "Table", as_csv: bool, as_json: bool) -> None:
    from hypergraph.reporting.exports.tables import write_csv

    if as_csv and as_json:
        raise InputError("--csv and --json are two formats. Give one of them.")
    if as_csv:
        write_csv(result, data_output())
    else:
        emit(result, as_json, lambda found: table(found.columns, found.rows))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns are padded and never cut, so that a URL can be copied whole."""
    from rich.cells import cell_len  # a Chinese character takes two places

    values = list(rows)
    cells = [[_cell(value) for value in row] for row in values]
    widths = [min(max(map(cell_len, column)), 70) for column in zip(header, *cells, strict=True)]
    numeric = [all(isinstance(row[i], int | float | None) for row in values) for i in range(len(header))]
    for number, row in enumerate([header, *cells]):
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (gap + cell if right else cell + gap for cell, gap, right in zip(row, gaps, numeric, strict=True))
        say("  ".join(padded).rstrip(), bold=number == 0 or None)


def records(rows: Sequence[Any], empty: str = "None.") -> None:
    """A table of dicts or dataclasses."""
    dicts = [row if isinstance(row, dict) else vars(row) for row in rows]
    if dicts:
        table([name.replace("_", " ") for name in dicts[0]], (list(row.values()) for row in dicts))
    else:
        say(empty)


def _cell(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else plain(str(value))


class Display(logging.Handler):
    """A progress bar on a terminal, and a line now and then anywhere else."""

    def __init__(self) -> None:
        super().__init__()
        self._bar: rich.progress.Progress | None = None
        self._stage = ""
        self._logged = time.monotonic()

    def __call__(self, stage: str, done: int = 0, total: int | None = None, /) -> None:
        if sys.stderr.isatty():
            self._draw(stage, done, total)
        elif stage != self._stage or time.monotonic() > self._logged + _LOG_SECONDS:
            notice(
                f"{stage}..." if stage != self._stage else f"{stage}: {done:,}" + (f" of {total:,}" if total else "")
            )
            self._logged = time.monotonic()
        self._stage = stage

    def emit(self, record: logging.LogRecord) -> None:
        notice(record.getMessage())

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar, self._stage = None, ""

    def _draw(self, stage: str, done: int, total: int | None) -> None:
        from rich import console, progress

        if self._bar is None or stage != self._stage:
            self.clear()
            counter = [progress.MofNCompleteColumn()] if done or total else []
            columns = [progress.BarColumn(), *counter, progress.TimeElapsedColumn()]
            self._bar = progress.Progress(
                "{task.description}",
                *columns,
                console=console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._bar.add_task(stage, total=total)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done, total=total)


@contextmanager
def displayed() -> Iterator[Display]:
    display = Display()
    logger = logging.getLogger("hypergraph")
    logger.setLevel(logging.INFO)
    logger.addHandler(display)
    logging.getLogger().addHandler(logging.NullHandler())  # a dependency's warnings would only precede our own message
    try:
        yield display
    finally:
        display.clear()
        logger.removeHandler(display)


@contextmanager
def graph(scheduler: str | None = None) -> Iterator["Hypergraph"]:
    from hypergraph import Hypergraph

    with displayed() as display, Hypergraph(scheduler=scheduler, progress=display) as opened:
        yield opened


def confirm(question: str, yes: bool) -> None:
    try:
        agreed = yes or typer.confirm(plain(question), err=True)
    except typer.Abort:
        agreed = False
    if not agreed:
        raise InputError("Nothing was changed. To go ahead without being asked, add --yes.")
