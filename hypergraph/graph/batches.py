"""Writing in the background, so that the server works while the next pages are parsed."""

import queue
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import TracebackType
from typing import Self

from hypergraph.graph.writer import Writer
from hypergraph.model.records import Page, Record, Redirect, Removal, Skip

_BATCH_WEIGHT = 40_000  # about as many relationships
_USUAL_PAGE_WEIGHT = 400  # for a record that may remove one
_BATCH_SECONDS = 0.5  # how long a fetched page may wait, and so what a killed crawl must fetch again
_WAITING_RECORDS = 1024


class BatchWriter:
    """Leaving the `with` block stores whatever was put, on an error or Ctrl-C too."""

    def __init__(self, writer: Writer) -> None:
        self.outcomes: Counter[str] = Counter()
        self._writer = writer
        self._queue: queue.Queue[Record | None] = queue.Queue(_WAITING_RECORDS)
        self._thread = ThreadPoolExecutor(1)

    def __enter__(self) -> Self:
        self._work = self._thread.submit(self._drain)
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        try:
            self.put(None)
            self._work.result()
        finally:
            self._thread.shutdown()

    def put(self, record: Record | None) -> None:
        while not self._work.done():
            with suppress(queue.Full):
                self._queue.put(record, timeout=0.1)
                return
        self._work.result()

    def _drain(self) -> None:
        finished = False
        while not finished:
            batch: list[Record] = []
            weight = 0
            record = self._queue.get()
            deadline = time.monotonic() + _BATCH_SECONDS
            with suppress(queue.Empty):
                while record is not None:
                    batch.append(record)
                    weight += _weight(record)
                    if weight >= _BATCH_WEIGHT:
                        break
                    record = self._queue.get(timeout=max(deadline - time.monotonic(), 0))
            finished = record is None
            if batch:
                self.outcomes += self._writer.write(batch)


def _weight(record: Record) -> int:
    if isinstance(record, Page):
        return 10 + len(record.links) + len(record.text) // 200
    may_remove_a_page = isinstance(record, Removal | Redirect) or (isinstance(record, Skip) and record.gone)
    return _USUAL_PAGE_WEIGHT if may_remove_a_page else 10
