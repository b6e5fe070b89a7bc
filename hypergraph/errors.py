"""The exceptions of the library. Each message names the cause and the way out."""

from collections.abc import Iterator
from contextlib import contextmanager
lazy from pathlib import Path


class HypergraphError(Exception):
    """The root of every error that Hypergraph raises on purpose."""


class InputError(HypergraphError):
    """A file, URL, name or option cannot be used."""


class DatabaseError(HypergraphError):
    """Neo4j cannot be fetched, started, reached or used."""


class FileError(HypergraphError, OSError):
    """The operating system refused something, such as a write to a full disk."""

    def __str__(self) -> str:
        place = f" ({self.filename})" if self.filename else ""
        return f"{self.strerror}{place}. Check the path, its permissions and the free space, and try again."


class PageError(HypergraphError):
    """One page cannot be used. The message is the reason under which a summary counts it."""


@contextmanager
def file_errors() -> Iterator[None]:
    """Raise any OSError as a FileError. It serves as a decorator too."""
    try:
        yield
    except FileError:
        raise
    except OSError as error:
        raise FileError(error.errno, error.strerror or str(error), error.filename) from error


def is_missing(path: Path) -> bool:
    """`Path.exists` would also call a path missing that the system refuses to look at. This raises that refusal."""
    try:
        path.stat()
    except FileNotFoundError, NotADirectoryError, ValueError:
        return True
    return False
