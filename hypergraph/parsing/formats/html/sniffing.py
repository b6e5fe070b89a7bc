"""Knowing HTML where a file's name does not say so."""

import os
import re
from pathlib import Path

_DYNAMIC_NAME = re.compile(r"[^.]*|.*\?.*|.*\.(?:php|aspx?|jsp|cgi|cfm)", re.IGNORECASE)
_FIRST_TAG = r"<(?:!doctype html|html|head|body)\b"
_BEGINNING = re.compile(rf"(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*{_FIRST_TAG}", re.IGNORECASE | re.DOTALL)


def begins_as_html(text: str) -> bool:
    return bool(_BEGINNING.match(text))


def is_served_html(file: Path) -> bool:
    """Whether it is what a mirror saved of a dynamic page, which may have stray output before its first tag."""
    if not (_DYNAMIC_NAME.fullmatch(file.name) and file.is_file() and os.access(file, os.R_OK)):
        return False
    with file.open("rb") as stream:
        return bool(re.search(_FIRST_TAG.encode(), stream.read(512), re.IGNORECASE))
