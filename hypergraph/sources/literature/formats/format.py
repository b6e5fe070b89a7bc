"""What a format of exports declares, and how a file of any of them is read."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hypergraph.errors import InputError
from hypergraph.model.records import Record, Remark, Skip
from hypergraph.parsing.counting import digest_of
from hypergraph.sources.files.opening import TextLines
from hypergraph.sources.files.reader import Input
from hypergraph.sources.literature.record import Damaged, Entry, Export, Fields, Names, Reading

CUT_SHORT = "is cut short"
WHO_HAS_REFERENCES = "Web of Science, Scopus, Lens and OpenAlex can export them."

_NAMED = 10  # damaged records; any more are only counted
_NOT_UTF8 = "is not UTF-8 text"
_UNDECODED = re.compile("[\udc80-\udcff]")


class Found(NamedTuple):
    place: str  # such as "line 12"
    fields: Fields | Damaged


@dataclass(frozen=True)
class ExportFormat:
    name: str
    accepts: Callable[[Input], bool]
    records: Callable[[TextLines], Iterator[Found]]
    names: Names
    for_references: str  # how to get an export that has them

    def read(self, file: Input) -> list[Export]:
        lines, name = TextLines(file.path), file.path.name
        origin = digest_of(str(file.shown.resolve()))[:8]
        entries, damaged, ambiguous = [], [], []
        for place, fields in self.records(lines):
            try:
                reading = Reading(_sound(fields), self.names)
                entries.append(reading.entry(origin))
                ambiguous += [place] * reading.has_ambiguous_date
            except Damaged as damage:
                damaged.append(f"{name}, {place}: a record that {damage}")
        if len(undecoded := [reason for reason in damaged if reason.endswith(_NOT_UTF8)]) > 1:
            raise InputError(f"{undecoded[0]}. Save the file as UTF-8.")
        if not entries:
            cause = f" ({damaged[0]})" if damaged else ""
            raise InputError(f"{file.shown} looks like {self.name}, but has no whole record{cause}. Export it again.")
        messages: list[Record] = [Skip("", reason) for reason in damaged[:_NAMED]]
        messages += [Skip("", f"{name}: a further damaged record")] * len(damaged[_NAMED:])
        remarks = list(self._lacks(entries))
        if lines.is_cut:
            remarks.append("is cut short, and was read up to that point. Export or download it again for the rest.")
        if ambiguous:
            remarks.append(f"has dates that can be read two ways, first at {ambiguous[0]}. Only their years were kept.")
        return [Export(entries, [*messages, *(Remark(f"{name} {remark}") for remark in remarks)])]

    def _lacks(self, entries: list[Entry]) -> Iterator[str]:
        if not any(entry.abstract for entry in entries):
            yield "has no abstracts, so its words are those of titles and keywords. Export them too, for better topics."
        if not any(entry.references for entry in entries):
            yield f"has no references, so its papers cite nothing here. {self.for_references}"


def _sound(fields: Fields | Damaged) -> Fields:
    if isinstance(fields, Damaged):
        raise fields
    if any(not value.isascii() and _UNDECODED.search(value) for values in fields.values() for value in values):
        raise Damaged(_NOT_UTF8)
    return fields
