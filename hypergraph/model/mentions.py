"""Topics in sentences that are stored. Each is given its name when it is shown, as the user may have renamed it since."""

import re
from collections.abc import Mapping

_MENTION = re.compile("\x1f([0-9.]+)\x1f")  # a kind of white space that no title is left with


def mention(path: str | int) -> str:
    return f"\x1f{path}\x1f"


def with_names(text: str, labels: Mapping[str, str]) -> str:
    """`labels` are by path."""
    return _MENTION.sub(lambda found: f"“{labels.get(found[1], found[1])}”", text)
