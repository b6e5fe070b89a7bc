"""A folder of notes as pages. Their links are resolved here, as that needs all of their names."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Self
from urllib.parse import quote

from more_itertools import chunked, flatten

from hypergraph.model.records import Address, Document, Record, Redirect, Remark, Skip
from hypergraph.parallel.jobs import Jobs
from hypergraph.parsing.markdown.note import Note, read_notes
from hypergraph.parsing.urls import is_web
from hypergraph.sources.files.folder import Folder
from hypergraph.sources.notes.links import is_note, without_suffix
from hypergraph.sources.notes.targets import Targets

_MARKS = (".obsidian", ".foam")
_MANY_NOTES, _CHUNK = 1_000, 100  # which repay a process for each core; and in one job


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
        yield from self._unread
        every = []
        for read in self._notes():
            if isinstance(read, Skip):
                yield read
            else:
                every.append(read)
        notes = [note for note in every if note.body]
        self._targets.learn(every)
        for note in notes:
            content = note.content(partial(self._targets.url_for, source=note.path))
            yield Document(self._url(note.path), content, self._listing, root=self._link_root)
        yield from map(Remark, self._remarks(notes))

    def explain(self, targets: Iterable[Address]) -> Iterator[Redirect | Skip]:
        """Any other address under the base URL may well be a page of the site."""
        missing = set(self._targets.missing.values())
        return (
            Skip(target.url, "linked to, but there is no such note", 404) for target in targets if target.url in missing
        )

    def url_of(self, file: Path) -> str:
        return self._url(self._within(file))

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
    def _targets(self) -> Targets:
        return Targets(self.root, self._url, is_whole=not self._only)

    def _notes(self) -> Iterator[Note | Skip]:
        jobs = Jobs(are_many=len(self.files) >= _MANY_NOTES)
        files = ((self._within(file), self.url_of(file), self._read(file)) for file in self.files)
        return flatten(jobs.in_order(jobs.submit(read_notes, chunk) for chunk in chunked(files, _CHUNK)))

    def _remarks(self, notes: list[Note]) -> Iterator[str]:
        if len(notes) > 1 and not self._targets.any_found:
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
