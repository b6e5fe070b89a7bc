"""Parsing on every core, or on any other executor, with a bounded amount of work in flight."""

import gc
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future

import psutil

from hypergraph.model.options import Extractor
from hypergraph.model.records import Content, Document, Record
from hypergraph.parsing.pages import parse_all

_CHUNK_BYTES = 1 << 20
_INLINE_BYTES = 1 << 21  # less than this is parsed before a worker process could start


class Parser:
    """Parses documents here while the job is small, and on `executor` or local processes once it is not."""

    def __init__(self, extractor: Extractor = "auto", executor: Executor | None = None, chunk_pages: int = 200) -> None:
        self.extractor: Extractor = extractor
        self._executor = executor
        self._chunk_pages = chunk_pages
        self._parsed = 0
        self.html_pages = 0
        self.capacity = 64 if executor else 16  # chunks in flight

    def submit(self, documents: list[Document]) -> Future[list[Record]]:
        self._parsed += sum(document.size for document in documents)
        self.html_pages += sum(not isinstance(document.body, Content) for document in documents)
        if self._executor is None and self._parsed > _INLINE_BYTES:
            # Unlike the standard pool, loky neither forks a threaded process nor runs the user's script again.
            import loky

            self._executor = loky.get_reusable_executor(timeout=10, initializer=_prepare_worker)
            self.capacity = max(self.capacity, 3 * loky.cpu_count())
        if self._executor is None:
            return _finished(parse_all(documents, self.extractor))
        return self._executor.submit(parse_all, documents, self.extractor)

    def stream(self, items: Iterable[Document | Record]) -> Iterator[Record]:
        """Parse the documents among `items` and pass the rest through, all in order."""
        pending: deque[Future[list[Record]]] = deque()
        try:
            for chunk in _chunks(items, self._chunk_pages):
                pending.append(self.submit(chunk) if isinstance(chunk, list) else _finished([chunk]))
                while pending and (len(pending) > self.capacity or pending[0].done()):
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()

        finally:
            for future in pending:
                future.cancel()


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.set_threshold(100_000)  # parsing makes millions of tuples and no cycles
    # The server's one writer is the slower half of an import, so it must not wait for a core.
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(psutil.Process().nice(), 10)))


def _chunks(items: Iterable[Document | Record], most: int) -> Iterator[list[Document] | Record]:
    chunk: list[Document] = []
    size = 0
    for item in items:
        is_document = isinstance(item, Document)
        if chunk and (not is_document or size >= _CHUNK_BYTES or len(chunk) >= most):
            yield chunk
            chunk, size = [], 0
        if isinstance(item, Document):
            chunk.append(item)
            size += item.size
        else:
            yield item
    if chunk:
        yield chunk


def _finished(records: list[Record]) -> Future[list[Record]]:
    future: Future[list[Record]] = Future()
    future.set_result(records)
    return future
