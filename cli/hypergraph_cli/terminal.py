"""Printing: standard output for results, and standard error for notices."""

import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import typer
lazy from rich.cells import cell_len  # a Chinese character takes two places

import hypergraph
from hypergraph import InputError, Table
lazy from hypergraph.reporting.exports.spreadsheets import write_csv

STANDARD_OUTPUT = (Path("-"), Path("/dev/stdout"))

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str, *, keep_lines: bool = False) -> str:
    """A stranger's text, without the characters that would steer a terminal."""
    return "\n".join(_CONTROLS.sub(" ", line) for line in (text.split("\n") if keep_lines else [text]))


def say(text: str = "", **style: Any) -> None:
    typer.secho(printable(text), **style)


def notice(text: str) -> None:
    with _if_read(sys.stderr):
        print(printable(text), file=sys.stderr)


def emit[T](result: T, as_json: bool, show: Callable[[T], None]) -> None:
    with _if_read(sys.stdout):
        if as_json:
            print(json.dumps(hypergraph.as_json(result)))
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
        return sys.stdout.write(printable(text, keep_lines=True))


def emit_table(result: Table, as_csv: bool, as_json: bool) -> None:
    if as_csv and as_json:
        raise InputError("--csv and --json are two formats. Give one of them.")
    if as_csv:
        write_csv(result, data_output())
    else:
        emit(result, as_json, lambda found: table(found.columns, found.rows))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns are padded and never cut, so that a URL can be copied whole."""
    values = list(rows)
    cells = [[_cell(value) for value in row] for row in values]
    widths = [min(max(map(cell_len, column)), 70) for column in zip(header, *cells, strict=True)]
    numeric = [all(isinstance(row[i], int | float | None) for row in values) for i in range(len(header))]
    for number, row in enumerate([header, *cells]):
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (gap + cell if right else cell + gap for cell, gap, right in zip(row, gaps, numeric, strict=True))
        say("  ".join(padded).rstrip(), bold=number == 0 or None)


def records(rows: Sequence[Any], empty: str = "None.") -> None:
    """A table of dicts or results."""
    dicts = hypergraph.as_json(list(rows))
    if dicts:
        table([name.replace("_", " ") for name in dicts[0]], (list(row.values()) for row in dicts))
    else:
        say(empty)


def _cell(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else printable(str(value))


def confirm(question: str, yes: bool) -> None:
    try:
        agreed = yes or typer.confirm(printable(question), err=True)
    except typer.Abort:
        agreed = False
    if not agreed:
        raise InputError("Nothing was changed. To go ahead without being asked, add --yes.")
