"""The user's --include and --exclude."""

import re
from collections.abc import Iterable
from fnmatch import translate


class Patterns:
    """A URL matches a pattern that it contains. Only `*` is special: `?` and `[` are too common in URLs."""

    def __init__(self, include: Iterable[str], exclude: Iterable[str]) -> None:
        self._include, self._exclude = any_of(include), any_of(exclude)

    def admit(self, url: str) -> bool:
        if self._exclude and self._exclude.match(url):
            return False
        return not self._include or bool(self._include.match(url))


def any_of(patterns: Iterable[str]) -> re.Pattern[str] | None:
    either = "|".join(translate("*" + re.sub(r"([?\[])", r"[\1]", pattern) + "*") for pattern in patterns)
    return re.compile(either) if either else None
