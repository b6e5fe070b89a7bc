"""What URLs say of a site's sections."""

import re
from urllib.parse import unquote

_INDEX = re.compile(r"(?:^|(?<=/))(?:_?index|readme|default)(?:\.\w+)?$", re.IGNORECASE)
_SUFFIX = re.compile(r"\.(?:x?html?|php|aspx?|mdx?)$", re.IGNORECASE)
_PAGING = re.compile(r"/page/\d+/.*|/[^/]*[?=].*")


def folder_headed_by(url: str) -> str:
    """`docs/index.html` and `docs.html` both head `docs/`."""
    return _SUFFIX.sub("", _INDEX.sub("", url)).removesuffix("/") + "/"


def folders_of(url: str) -> list[str]:
    """Those that it is in, and the one that it heads, but not the root of its host."""
    parts = folder_headed_by(url).split("/")[:-1]
    return ["/".join(parts[:end]) + "/" for end in range(4, len(parts) + 1)]


def slug_of(url: str) -> str:
    """The words of the last part of its path, if it has one."""
    last = "".join(_PAGING.sub("/", folder_headed_by(url)).split("/")[3:-1][-1:])
    return " ".join(re.split(r"[-_\s]+", unquote(last))).strip()
