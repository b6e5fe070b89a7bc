"""The folders in pages' keys, and their last names."""

import posixpath
import re
from urllib.parse import unquote

_SLUG_LETTERS = 12


def slug_of(key: str) -> str:
    """The letters of its last name, which a page keeps when it moves. Empty if they are too few to tell it by."""
    slug = re.sub(r"\.\w{2,4}$|[\W_]", "", posixpath.basename(unquote(key).rstrip("/")).lower())
    return slug if len(slug) >= _SLUG_LETTERS else ""


def folders_above(key: str) -> list[str]:
    """From its host down. A name that is no URL has none."""
    parts = key.partition("?")[0].split("/")[:-1]
    return ["/".join(parts[:depth]) + "/" for depth in range(3, len(parts) + 1)] if key.startswith("//") else []


def shown_folder(folder: str) -> str:
    """Without its host. One on this machine is a URL."""
    return f"file:{folder}" if folder.startswith("///") else "/" + folder.split("/", 3)[3]
