"""Every query that Hypergraph runs, one to a file, under a comment that says what it does."""

from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parent


@cache
def load(name: str) -> str:
    """The text of a query such as `features/words`."""
    return (_ROOT / f"{name}.cypher").read_text(encoding="utf-8")


def statements(name: str) -> list[str]:
    """The statements of a file that holds several."""
    return [statement for statement in load(name).split(";\n") if statement.strip()]
