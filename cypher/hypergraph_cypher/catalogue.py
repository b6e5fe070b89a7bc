"""The queries for browsing, and what their headers say.

A header's first line says what the query answers. `$name = JSON: text` declares a parameter, which is required if it
has no default. `@phrase` and `@action Label: name` offer the query in Bloom. A last column `path` is what to draw.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from hypergraph_cypher import load

_PARAMETER = re.compile(r"\$(\w+)(?: = (\S+))?: (.*)")
_ACTION = re.compile(r"@action ([\w|]+): (.+)")


@dataclass(frozen=True)
class BrowseQuery:
    name: str
    answers: str
    text: str
    required: list[str]
    defaults: dict[str, object]
    meanings: dict[str, str]  # of all parameters
    phrase: str | None
    action: tuple[str, str] | None  # the labels of the selected nodes, with | between them, and the action's name

    @property
    def for_tables(self) -> str:
        """The query without its `path`, whose nodes carry whole texts."""
        return re.sub(r", (?:\w+ AS )?path$", "", self.text, flags=re.MULTILINE)

    def inlined(self, expressions: Mapping[str, str] | None = None) -> str:
        """The query without its header, and with its defaults written in, or these Cypher `expressions` instead."""
        values = {name: json.dumps(value) for name, value in self.defaults.items()} | dict(expressions or {})
        return filled_in(self.text, values)


def filled_in(text: str, expressions: Mapping[str, str]) -> str:
    """A query without its comments, and with these Cypher expressions in place of its parameters."""
    body = "\n".join(line for line in text.splitlines() if not line.startswith("//"))
    return re.sub(r"\$(\w+)", lambda found: expressions.get(found[1], found[0]), body)


def parse(name: str, text: str) -> BrowseQuery:
    """Raises ValueError for a header that is missing or malformed."""
    answers, *header = [line[2:].strip() for line in text.splitlines() if line.startswith("//")]
    parameters = [found for line in header if (found := _PARAMETER.fullmatch(line))]
    return BrowseQuery(
        name,
        answers,
        text,
        required=[found[1] for found in parameters if found[2] is None],
        defaults={found[1]: json.loads(found[2]) for found in parameters if found[2] is not None},
        meanings={found[1]: found[3] for found in parameters},
        phrase=next((line.removeprefix("@phrase ") for line in header if line.startswith("@phrase ")), None),
        action=next(((found[1], found[2]) for line in header if (found := _ACTION.fullmatch(line))), None),
    )


def browse_query(name: str) -> BrowseQuery:
    return parse(name, load(f"browse/{name}"))


def browse_queries() -> dict[str, BrowseQuery]:
    names = sorted(path.stem for path in Path(__file__).with_name("browse").glob("*.cypher"))
    return {name: browse_query(name) for name in names}
