"""Every query that Hypergraph runs, one to a file, under a comment that says what it does."""

import re
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parent


def source(name: str) -> str:
    """The text of a query such as `features/words`."""
    return (_ROOT / f"{name}.cypher").read_text(encoding="utf-8")


@cache
def load(name: str) -> str:
    """A query without its last column, if that is the `path` for Browser and Bloom to draw: it carries whole texts."""
    return re.sub(r", (?:\w+ AS )?path$", "", source(name), flags=re.MULTILINE)


def statements(name: str) -> list[str]:
    """The statements of a file that holds several."""
    return [statement for statement in load(name).split(";\n") if statement.strip()]
