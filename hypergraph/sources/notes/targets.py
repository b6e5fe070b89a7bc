"""The URL that a note's link leads to, and the notes that are linked to but missing."""

import os
import posixpath
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import unquote

from hypergraph.parsing.markdown.body import NoteLink
from hypergraph.parsing.markdown.note import Note
from hypergraph.sources.notes.links import NoteIndex, is_attachment, is_note, without_suffix

_ABSOLUTE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


class Targets:
    """`url_of` takes a path under `root`. Only a folder that `is_whole` can be said to lack a note."""

    def __init__(self, root: Path, url_of: Callable[[str], str], *, is_whole: bool) -> None:
        self.missing: dict[str, str] = {}  # URLs, by path in lower case
        self.any_found = False
        self._root, self._url_of, self._is_whole = root, url_of, is_whole
        self._index = NoteIndex(root.name)
        self._urls: dict[str, str] = {}  # of the notes that are pages, by path

    def learn(self, notes: Sequence[Note]) -> None:
        for note in sorted(notes, key=lambda note: (not note.body, note.path.count("/"))):
            self._index.add(note.path, note.other_names)
        self._urls = {note.path: self._url_of(note.path) for note in notes if note.body}

    def url_for(self, link: NoteLink, source: str) -> str | None:
        """None if it leads to an attachment, or to a place in the same note."""
        if not link.is_wiki and _ABSOLUTE.match(link.target):
            return None if link.target.lower().startswith("file:") else link.target
        name = link.target if link.is_wiki else unquote(re.split("[#?]", link.target)[0])
        if not name:
            return None
        if path := self._index.find(name, source, is_wiki=link.is_wiki):
            self.any_found = True
            return self._urls.get(path)
        is_relative = not link.is_wiki or name.startswith(("./", "../"))
        path = posixpath.normpath(posixpath.join(posixpath.dirname(source) if is_relative else "", name)).lstrip("/")
        may_be_note = is_note(name) or (link.is_wiki and not is_attachment(name))
        if not (may_be_note and self._is_whole) or path.startswith("..") or os.path.lexists(self._root / path):
            return None
        url = self._url_of(path if is_note(path) else f"{path}.md")
        return self.missing.setdefault(without_suffix(path).lower(), url)
