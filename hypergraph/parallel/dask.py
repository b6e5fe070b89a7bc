"""A Dask cluster, as the parser's executor and the clustering's workers."""

import asyncio
import logging
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from contextlib import suppress
from functools import partial
from typing import Any

from hypergraph.errors import HypergraphError, InputError

GRACE_SECONDS = 30.0  # for a worker to start or be restarted, or for a busy scheduler to answer
_POLL_SECONDS = 1.0

_log = logging.getLogger("hypergraph")


class DaskWorkers:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError as error:
            raise InputError("A scheduler needs Dask. Install Hypergraph with its `dask` extra.") from error
        self._address = address
        self._killed_worker = distributed.KilledWorker
        self._watch: asyncio.Task[HypergraphError] | None = None
        self._waiting = 0
        try:
            self._client = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot reach a Dask scheduler at {address}. Start one with `dask scheduler`.") from error
        self._loop: asyncio.AbstractEventLoop = self._client.loop.asyncio_loop
        try:
            self._client.wait_for_workers(1, timeout=GRACE_SECONDS)
        except TimeoutError as error:
            self.close()
            raise InputError(
                f"The scheduler at {address} has no workers. Start some with `dask worker {address}`."
            ) from error
        except OSError as error:
            self.close()
            raise self._lost_scheduler() from error
        self.executor: Executor = _Executor(lambda call: self._results(self.run(call)))

    def close(self) -> None:
        with suppress(OSError):  # a scheduler that hangs does not answer a goodbye either
            self._client.close(timeout=5)

    def keep(self, value: Any) -> Any:
        """As a task, which the scheduler remembers. Scattered data would be lost with the worker that held it."""
        return self.run(_Constant(value))

    def run(self, function: Callable[..., Any], *handles: Any) -> Any:
        self._check_connection()
        with warnings.catch_warnings(action="ignore"):  # Dask advises scattering anything large
            try:
                return self._client.submit(function, *handles, pure=False)
            except CancelledError as error:  # the handles were lost with a connection that has since been made anew
                raise self._lost_scheduler() from error

    def fetch(self, handles: list[Any]) -> list[Any]:
        return list(self._results(handles).result())

    def _results(self, handles: Any) -> Future[Any]:
        self._check_connection()
        return asyncio.run_coroutine_threadsafe(self._gather(handles), self._loop)

    async def _gather(self, handles: Any) -> Any:
        """Left alone, Dask waits for ever for a worker to join. This runs on the client's thread, as does the watch."""
        gathering = asyncio.ensure_future(self._client.gather(handles, asynchronous=True))
        gathering.add_done_callback(
            lambda done: done.cancelled() or done.exception()
        )  # or asyncio logs an unread error
        watch = self._watch = self._watch or asyncio.create_task(self._until_lost())
        self._waiting += 1
        try:
            await asyncio.wait([gathering, watch], return_when=asyncio.FIRST_COMPLETED)
            if not gathering.done():
                raise watch.result()
            return gathering.result()
        except self._killed_worker as error:
            raise HypergraphError(
                "One Dask worker after another died on the same task. Check their logs and memory, and run the command again."
            ) from error
        except (CancelledError, OSError) as error:
            raise self._lost_scheduler() from error
        finally:
            if not gathering.done():  # cancelling it instead would leave its tasks to log tracebacks
                for handle in handles if isinstance(handles, list) else [handles]:
                    handle.release()
            self._waiting -= 1
            if not self._waiting:
                watch.cancel()
                self._watch = None

    async def _until_lost(self) -> HypergraphError:
        deadline = None
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                workers = await asyncio.wait_for(self._client.nthreads(asynchronous=True), GRACE_SECONDS)
            except OSError:
                return self._lost_scheduler()
            if workers:
                deadline = None
            elif deadline is None:
                _log.warning("The Dask cluster has no workers left. Waiting %.0f s for one to return.", GRACE_SECONDS)
                deadline = time.monotonic() + GRACE_SECONDS
            elif time.monotonic() > deadline:
                return HypergraphError(
                    "The Dask cluster lost its last worker. Check its log and memory, start workers with "
                    f"`dask worker {self._address}`, and run the command again, or run it without a scheduler."
                )

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise self._lost_scheduler()

    def _lost_scheduler(self) -> HypergraphError:
        return HypergraphError(
            f"The Dask scheduler at {self._address} has stopped answering. Check its log, start it and its workers "
            "again, and run the command again, or run it without a scheduler."
        )


class _Executor(Executor):
    def __init__(self, start: Callable[[Callable[[], Any]], Future[Any]]) -> None:
        self._start = start

    def submit[T](self, function: Callable[..., T], /, *arguments: Any, **options: Any) -> Future[T]:
        return self._start(partial(function, *arguments, **options))


class _Constant:
    """Hides a value from Dask, which would otherwise take a dataclass apart to look for futures."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __call__(self) -> Any:
        return self._value
