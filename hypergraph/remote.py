"""A Dask cluster, as the parser's executor and the clustering's workers."""

import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor
from typing import Any

from hypergraph.errors import HypergraphError, InputError


class DaskWorkers:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError as error:
            raise InputError("A scheduler needs Dask. Install Hypergraph with its `dask` extra.") from error
        self._lost = (distributed.KilledWorker, CancelledError, OSError)
        try:
            self._client = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot reach a Dask scheduler at {address}. Start one with `dask scheduler`.") from error
        try:
            self._client.wait_for_workers(1, timeout=30)
        except TimeoutError as error:
            self.close()
            raise InputError(
                f"The scheduler at {address} has no workers. Start some with `dask worker {address}`."
            ) from error
        self.executor: Executor = self._client.get_executor(pure=False)

    def close(self) -> None:
        self._client.close()

    def keep(self, value: Any) -> Any:
        """As a task, which the scheduler remembers. Scattered data would be lost with the worker that held it."""
        with warnings.catch_warnings(action="ignore"):  # Dask advises scattering anything large
            return self._client.submit(_Constant(value), pure=False)

    def run(self, function: Callable[..., Any], *handles: Any) -> Any:
        return self._client.submit(function, *handles, pure=False)

    def fetch(self, handles: list[Any]) -> list[Any]:
        try:
            return list(self._client.gather(handles))
        except self._lost as error:
            raise HypergraphError(
                "The Dask cluster lost its scheduler, or one worker after another. Check their logs and memory."
            ) from error


class _Constant:
    """Hides a value from Dask, which would otherwise take a dataclass apart to look for futures."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __call__(self) -> Any:
        return self._value
