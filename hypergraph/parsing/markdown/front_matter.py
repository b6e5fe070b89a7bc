"""The properties at the top of a note."""

import re
import tomllib
from dataclasses import dataclass, field
from typing import Any

import yaml

from hypergraph import limits

_BLOCK = re.compile(r"\s*(---|\+\+\+)[ \t]*\n((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)")
_PROPERTY = re.compile(r"^[^\W\d][\w -]* ?[:=]", re.MULTILINE)


@dataclass(frozen=True)
class FrontMatter:
    source: str = ""
    values: dict[str, Any] = field(default_factory=dict)  # by names in lower case
    is_broken: bool = False

    def text(self, *names: str) -> str:
        """The first of these properties that has one."""
        return ", ".join(self._items(names))

    def items(self, *names: str) -> list[str]:
        """Of a list, or of a text that has commas between them."""
        items = self._items(names)
        is_text = any(items == [self.values.get(name)] for name in names)
        return [item.strip() for item in (items[0].split(",") if is_text else items) if item.strip()]

    def _items(self, names: tuple[str, ...]) -> list[str]:
        for name in names:
            value = self.values.get(name)
            entries = [
                entry.get("name") or entry.get("created") if isinstance(entry, dict) else entry
                for entry in (value if isinstance(value, list) else [value])
            ]
            if found := [str(entry) for entry in entries if entry and not isinstance(entry, list | dict)]:
                return found
        return []


def split_note(text: str) -> tuple[FrontMatter, str]:
    """Its front matter, in YAML or TOML, and its body. Prose between two rules is none."""
    block = _BLOCK.match(text[: limits.FRONT_MATTER_CHARACTERS])
    if not block or (block[2].strip() and not _PROPERTY.search(block[2])):
        return FrontMatter(), text
    try:
        # This loader makes nothing but texts, so that a title such as No or 1.10 stays as it is.
        values = (
            yaml.load(block[2].replace("\t", "  "), yaml.CBaseLoader) if block[1] == "---" else tomllib.loads(block[2])
        )
    except yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError:
        return FrontMatter(block[2], is_broken=True), text[block.end() :]
    named = {str(name).lower(): value for name, value in values.items()} if isinstance(values, dict) else {}
    return FrontMatter(block[2], named), text[block.end() :]
