"""Telling whether a file in a folder is a page."""

import os
import re
from pathlib import Path

HTML_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")

_DYNAMIC = re.compile(r"[^.]*|.*\?.*|.*\.(?:php|aspx?|jsp|cgi|cfm)", re.IGNORECASE)
_LOOKS_LIKE_HTML = re.compile(rb"<(?:!doctype html|html|head|body)\b", re.IGNORECASE)


def is_html_file(file: Path) -> bool:
    if file.name.lower().endswith(HTML_SUFFIXES):
        return file.is_file() or not file.exists()  # a dangling link is reported; a pipe would block
    if not (_DYNAMIC.fullmatch(file.name) and file.is_file() and os.access(file, os.R_OK)):
        return False
    with file.open("rb") as stream:
        return bool(_LOOKS_LIKE_HTML.search(stream.read(512)))
