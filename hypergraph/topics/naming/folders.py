"""What URLs say of a site's sections."""

import re
from urllib.parse import unquote

_INDEX = re.compile(r"(?:^|(?<=/))(?:_?index|readme|default)(?:\.\w+)?$", re.IGNORECASE)
_SUFFIX = re.compile(r"\.(?:x?html?|php|aspx?|mdx?)$", re.IGNORECASE)
_FOLDER_NOTE = re.compile(r"(/[^/]+)\1\.md$")
_PAGING = re.compile(r"/page/\d+/.*|\?.*|/[^/?]*=.*")  # the last is a query, as a mirror spells it
_TAG_QUERY = re.compile(r"[?&](?:tags?|category|topic|label)=([^&]+)", re.IGNORECASE)


def folder_headed_by(url: str) -> str:
    """`docs/index.html` and `docs.html` both head `docs/`, and so does the note `docs/docs.md`."""
    return _SUFFIX.sub("", _INDEX.sub("", _FOLDER_NOTE.sub(r"\1", url))).removesuffix("/") + "/"


def folders_of(url: str) -> list[str]:
    """Those that it is in, and the one that it heads, but not the root of its host."""
    parts = folder_headed_by(url).split("/")[:-1]
    return ["/".join(parts[:end]) + "/" for end in range(4, len(parts) + 1)]


def slug_of(url: str) -> str:
    """The words of the tag that its query names, or else of the last part of its path, if it has one."""
    tag = _TAG_QUERY.search(url)
    last = tag[1] if tag else "".join(folder_headed_by(_PAGING.sub("", url)).split("/")[3:-1][-1:])
    return " ".join(re.split(r"[-_\s]+", unquote(last))).strip()
