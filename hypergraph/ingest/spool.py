"""Values kept on disk until they may be written."""

import pickle
import tempfile
from collections.abc import Iterator

_BATCH = 50  # values, which are pickled together in half the time


class Spool[T]:
    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (closed by `close`)
        self._batches = 0
        self._last: list[T] = []

    def put(self, value: T) -> None:
        self._last.append(value)
        if len(self._last) == _BATCH:
            pickle.dump(self._last, self._file)
            self._batches, self._last = self._batches + 1, []

    def __iter__(self) -> Iterator[T]:
        """Nothing can be put afterwards."""
        self._file.seek(0)
        for _ in range(self._batches):
            yield from pickle.load(self._file)
        yield from self._last

    def close(self) -> None:
        self._file.close()
