"""Naming local files by their place in the site, and not by where the site happens to be kept."""

import re
from collections import defaultdict
from collections.abc import Iterable

from more_itertools import longest_common_prefix

_FILE_URL = re.compile(r"file://\S*(?<!,)")


class LocalNames:
    """`urls` are those of a site's pages. The deepest folder that holds their files stands for the site."""

    def __init__(self, urls: Iterable[str]) -> None:
        by_top: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)  # what shares only the root is two sites
        for url in urls:
            if url.startswith("file://"):
                folders = tuple(url.split("/")[:-1])
                by_top["/".join(folders[:4])].add(folders)
        roots = ("/".join(longest_common_prefix(group)) + "/" for group in by_top.values())
        self._roots = sorted(roots, key=len, reverse=True)

    def relative(self, text: str) -> str:
        """With each `file:` URL in it replaced. Of one outside the site, only the last name is left."""
        return _FILE_URL.sub(lambda found: self._name(found[0]), text)

    def _name(self, url: str) -> str:
        for root in self._roots:
            if f"{url}/".startswith(root):
                return url[len(root) :] or "./"
        return "…" if url.endswith("/") else f"…/{url.rpartition('/')[2]}"
