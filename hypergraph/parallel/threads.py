"""Where the shards of a k-means run live and are worked on: this machine's threads, or any cluster with the same three verbs."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any, Protocol

CORES = os.process_cpu_count() or 1

Handle = Any  # each kind of workers has its own


class Workers(Protocol):
    def keep(self, value: Any) -> Handle:
        """Put a value where the work is done."""

    def run(self, function: Callable[..., Any], *handles: Handle) -> Handle:
        """Call a pure function on kept values, and keep its result."""

    def fetch(self, handles: list[Handle]) -> list[Any]: ...


class Threads:
    """SciPy's sparse products release the interpreter's lock."""

    def keep(self, value: Any) -> Future[Any]:
        return finished(value)

    def run(self, function: Callable[..., Any], *handles: Future[Any]) -> Future[Any]:
        # Calls start in the order in which they were made, so one never waits for another that has no thread.
        return _pool().submit(lambda: function(*self.fetch(list(handles))))

    def fetch(self, handles: list[Future[Any]]) -> list[Any]:
        return [handle.result() for handle in handles]


def mapped[T, R](function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """On a thread for each core, for work that is mostly NumPy's or SciPy's. It must not use these threads itself."""
    return list(_pool().map(function, items))


def finished[T](value: T) -> Future[T]:
    future: Future[T] = Future()
    future.set_result(value)
    return future


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(CORES)


THREADS = Threads()
