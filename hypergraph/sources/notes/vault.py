"""A folder of notes as pages. Their links are resolved here, as that needs all of their names."""

import json
import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Self
from urllib.parse import quote, unquote

from hypergraph import limits
from hypergraph.errors import PageError
from hypergraph.model.records import OWN_NOTE, Address, Document, Record, Redirect, Remark, Skip
from hypergraph.parsing.markdown.body import NoteLink
from hypergraph.parsing.markdown.note import Note
from hypergraph.parsing.urls import is_web
from hypergraph.sources.files.folder import Folder
from hypergraph.sources.notes.links import NoteIndex, is_attachment, is_note, without_suffix

_MARKS = (".obsidian", ".foam")
_NOT_PAGES = frozenset({OWN_NOTE, "excalidraw-plugin"})  # by their properties
_ABSOLUTE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


class Vault(Folder):
    """Under a base URL a note has its path without the suffix, as the generators publish it."""

    @classmethod
    def of_files(cls, files: Sequence[Path], base_url: str | None) -> list[Self]:
        """Notes that are named together may link to each other."""
        return [cls._in_one_folder(files, base_url)] if files else []

    @property
    def is_marked(self) -> bool:
        """Whether a program for notes keeps its settings here."""
        return any((self.root / mark).is_dir() for mark in _MARKS)

    def __iter__(self) -> Iterator[Document | Record]:
        read = list(map(self._note, self.files))
        yield from (skip for skip in [*self._unread, *read] if isinstance(skip, Skip))
        every = [note for note in read if isinstance(note, Note)]
        self._not_pages = {note.path for note in every if not _NOT_PAGES.isdisjoint(note.front.values)}
        notes = [note for note in every if note.path not in self._not_pages]
        for note in sorted(every, key=lambda note: (note.path in self._not_pages, note.path.count("/"))):
            self._index.add(note.path, note.other_names)
        self._has_links = False
        for note in notes:
            try:
                content = note.content(partial(self._target, source=note.path))
            except PageError as error:
                yield Skip(self._url(note.path), str(error))
            else:
                yield Document(self._url(note.path), content, self._listing, root=self._link_root)
        yield from map(Remark, self._remarks(notes))

    def explain(self, targets: Iterable[Address]) -> Iterator[Redirect | Skip]:
        """Any other address under the base URL may well be a page of the site."""
        missing = set(self._missing.values())
        return (
            Skip(target.url, "linked to, but there is no such note", 404) for target in targets if target.url in missing
        )

    def url_of(self, file: Path) -> str:
        return self._url(file.relative_to(self.root).as_posix())

    def _url(self, path: str) -> str:
        return self.base + quote(
            os.fsencode(without_suffix(path) if is_web(self.base) else path), safe="/!$&'()*+,;=:@"
        )

    def _own_base(self) -> str:
        return self.place.as_uri().removesuffix("/") + "/"

    def _is_page(self, file: Path) -> bool:
        return is_note(file.name) and (file.is_file() or not file.exists())

    def _is_read(self, subfolder: str) -> bool:
        return super()._is_read(subfolder) and subfolder != "node_modules"

    @cached_property
    def _index(self) -> NoteIndex:
        return NoteIndex(self.root.name)

    @cached_property
    def _missing(self) -> dict[str, str]:
        """The URL of each note that is linked to and not there, by its path in lower case."""
        return {}

    def _note(self, file: Path) -> Note | Skip:
        body = self._read(file)
        if isinstance(body, Skip):
            return body
        if len(body) > limits.PAGE_BYTES:
            return Skip(self.url_of(file), limits.TOO_LARGE)
        try:
            return Note.of(file.relative_to(self.root).as_posix(), body.decode(json.detect_encoding(body)))
        except UnicodeError:
            return Skip(self.url_of(file), "a note that is not UTF-8 text; save it as UTF-8")

    def _target(self, link: NoteLink, source: str) -> str | None:
        """Its URL. None if it leads to an attachment, or to a place in the same note."""
        if not link.is_wiki and _ABSOLUTE.match(link.target):
            return None if link.target.lower().startswith("file:") else link.target
        name = link.target if link.is_wiki else unquote(re.split("[#?]", link.target)[0])
        if not name:
            return None
        if path := self._index.find(name, source, is_wiki=link.is_wiki):
            self._has_links = True
            return None if path in self._not_pages else self._url(path)
        is_relative = not link.is_wiki or name.startswith(("./", "../"))
        path = posixpath.normpath(posixpath.join(posixpath.dirname(source) if is_relative else "", name)).lstrip("/")
        may_be_note = is_note(name) or (link.is_wiki and not is_attachment(name))
        if not may_be_note or path.startswith("..") or self._only or os.path.lexists(self.root / path):
            return None
        return self._missing.setdefault(
            without_suffix(path).lower(), self._url(path if is_note(path) else f"{path}.md")
        )

    def _remarks(self, notes: list[Note]) -> Iterator[str]:
        if len(notes) > 1 and not self._has_links:
            yield f"No note of {self.place.name} links to another, so their topics come from their words."
        faults = {
            "front matter that cannot be read, so its title, tags and date were left out": [
                note.path for note in notes if note.front.is_broken
            ],
            "a date that can be read two ways, so only its year was kept. Write it as 2024-02-01": [
                note.path for note in notes if note.has_ambiguous_date
            ],
        }
        for fault, paths in faults.items():
            if paths:
                others = f" So {'has 1 more note' if len(paths) == 2 else f'have {len(paths) - 1:,} more notes'}."
                yield f"{paths[0]} has {fault}.{others if len(paths) > 1 else ''}"
