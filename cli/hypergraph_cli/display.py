"""Progress and notices, on standard error."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

lazy import rich.console
lazy import rich.progress

from hypergraph_cli.terminal import notice
lazy from hypergraph import Hypergraph

_LOG_SECONDS = 5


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
        elif stage != self._stage or (done and time.monotonic() > self._logged + _LOG_SECONDS):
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
        if self._bar is None or stage != self._stage:
            self.clear()
            counter = [rich.progress.MofNCompleteColumn()] if done or total else []
            columns = [rich.progress.BarColumn(), *counter, rich.progress.TimeElapsedColumn()]
            self._bar = rich.progress.Progress(
                "{task.description}",
                *columns,
                console=rich.console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._bar.add_task(stage, total=total)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done, total=total)


@contextmanager
def opened(scheduler: str | None = None, display: Display | None = None) -> Iterator[Hypergraph]:
    """The library, with its progress and notices shown."""
    display = display or Display()
    logger = logging.getLogger("hypergraph")
    logger.setLevel(logging.INFO)
    logger.addHandler(display)
    logging.getLogger().addHandler(logging.NullHandler())  # a dependency's warnings would only precede our own message
    try:
        with Hypergraph(scheduler=scheduler, progress=display) as graph:
            yield graph
    finally:
        display.clear()
        logger.removeHandler(display)
