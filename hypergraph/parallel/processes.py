"""A process for each core. loky is imported lazily, as a small job never needs it."""

import gc
import signal
import warnings
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager

import psutil
lazy import loky

from hypergraph.errors import HypergraphError

_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # as each worker has a core


def pool() -> Executor:
    """Unlike the standard pool, loky neither forks a threaded process nor runs the user's script again."""
    # An idle worker may end just as a job comes. loky starts another, and a real crash raises an error.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", module="loky")
    executor: Executor = loky.get_reusable_executor(timeout=30, initializer=_prepare_worker, env=_ONE_THREAD)
    return executor


@contextmanager
def watched() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise HypergraphError("A worker process died, perhaps for lack of memory. Run the command again.") from error


def count() -> int:
    return int(loky.cpu_count())


def lower_priority() -> None:
    """Of this process, and of those that it starts."""
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(psutil.Process().nice(), 10)))


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.set_threshold(100_000)  # parsing makes millions of tuples and no cycles
    # The server's one writer is the slower half of an import, so it must not wait for a core.
    lower_priority()
