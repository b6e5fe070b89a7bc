"""How long work reports on itself. The library never prints; notices go to the `hypergraph` logger."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, stage: str, done: int = 0, total: int | None = None, /) -> None:
        """Hear that `done` units of `stage` are finished, out of `total` if that is known."""


def silent(stage: str, done: int = 0, total: int | None = None, /) -> None:
    """Ignore progress."""
