"""Pure functions on every core, or on any other executor, with a bounded amount of work in flight."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future

from hypergraph.parallel import processes
from hypergraph.parallel.threads import finished

_INLINE_BYTES = 1 << 21  # less than this is dealt with before a worker process could start


class Jobs:
    """They run here while they are few and small, and on `executor` or local processes once they are not."""

    def __init__(self, executor: Executor | None = None, *, are_many: bool = False) -> None:
        """If the caller knows that they `are_many`, even the first goes to the workers."""
        self._executor = executor
        self._size = 0
        self.capacity = 64 if executor else 16  # in flight
        if are_many:
            self._start_workers()

    def _start_workers(self) -> None:
        """The worker of a user's own pool may have no children."""
        if self._executor is None and not multiprocessing.current_process().daemon:
            self._executor = processes.pool()
            self.capacity = max(self.capacity, 3 * processes.count())

    def submit[T](self, function: Callable[..., T], *arguments: object, size: int = 0) -> Future[T]:
        """`size` is that of its input, in bytes."""
        self._size += size
        if self._size > _INLINE_BYTES:
            self._start_workers()
        if self._executor is None:
            return finished(function(*arguments))
        return self._executor.submit(function, *arguments)

    def in_order[T](self, jobs: Iterable[Future[T]]) -> Iterator[T]:
        """Their results. The next job is asked for only when there is room for it."""
        pending: deque[Future[T]] = deque()
        try:
            with processes.watched():
                for job in jobs:
                    pending.append(job)
                    while pending and (len(pending) > self.capacity or pending[0].done()):
                        yield pending.popleft().result()
                while pending:
                    yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()
