"""Telling a host that was written without its scheme from the name of a file."""

import re
from functools import cache

from publicsuffixlist import PublicSuffixList

BARE_HOST = re.compile(r"(?P<host>(?:[\w-]+\.)+(?P<ending>[a-z]{2,}))(?P<rest>(?::\d+)?(?:/\S*)?)", re.IGNORECASE)

_RESERVED = ("test", "example")
# Top-level domains that end the names of files at least as often as those of hosts.
_FILE_ENDINGS = frozenset(
    "ac am cc in java la map md mk ml mm mo mov pl pm properties ps py rs sh so sv tf zip".split()
)


def is_plainly_a_host(text: str) -> bool:
    """`example.org` and `www.example.pl` are, with or without a path. `setup.py` and `notes.txt` are not."""
    found = BARE_HOST.fullmatch(text)
    if not found:
        return False
    ending = found["ending"].lower()
    if ending in _FILE_ENDINGS:
        return bool(found["rest"]) or text.lower().startswith("www.")
    return ending in _RESERVED or _suffixes().publicsuffix(found["host"]) is not None


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList(accept_unknown=False)
