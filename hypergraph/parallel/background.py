"""Work that goes on beside the command's own, and whose progress shows only while it is waited for."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from hypergraph.progress import Progress

_SECONDS = 0.1  # between two reports of progress


class _Cancelled(Exception):
    pass


class Background[T]:
    """`work` runs on a thread. It is cancelled by an exception from the Progress that it is given."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self._latest: tuple[str, int, int | None] | None = None
        self._is_cancelled = False
        thread = ThreadPoolExecutor(1)
        self._future = thread.submit(work, self._hear)
        thread.shutdown(wait=False)

    def result(self, progress: Progress) -> T:
        while True:
            if self._latest and not self._future.done():
                progress(*self._latest)
            if wait([self._future], _SECONDS).done:
                return self._future.result()

    def cancel(self) -> T | None:
        """Wait until it has ended. Returns its result, if it got so far, and raises any error of its own."""
        self._is_cancelled = True
        try:
            return self._future.result()
        except _Cancelled:
            return None

    def _hear(self, stage: str, done: int = 0, total: int | None = None, /) -> None:
        if self._is_cancelled:
            raise _Cancelled
        self._latest = stage, done, total
