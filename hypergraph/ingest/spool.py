"""Records kept on disk until they may be written."""

import pickle
import tempfile
from collections.abc import Iterator

from hypergraph.model.records import Record


class Spool:
    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (closed by `close`)
        self._count = 0

    def put(self, record: Record) -> None:
        pickle.dump(record, self._file)
        self._count += 1

    def __iter__(self) -> Iterator[Record]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))

    def close(self) -> None:
        self._file.close()
