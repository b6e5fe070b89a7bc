"""The formats that have a tag at the start of each line: Web of Science, RIS, and PubMed's MEDLINE."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from more_itertools import flatten, split_before
from rispy import RisParser, WokParser

from hypergraph.sources.files.opening import TextLines
from hypergraph.sources.files.reader import Input
from hypergraph.sources.literature.formats.format import CUT_SHORT, WHO_HAS_REFERENCES, ExportFormat, Found
from hypergraph.sources.literature.record import Damaged, Names

_WOS = Names(
    title="TI", abstract="AB", keywords="DE, ID", authors="AF, AU, CA", year="PY, EY", date="PD, EA", venue="SO",
    volume="VL", issue="IS", pages="BP, AR", last_page="EP", type="DT", doi="DI", times_cited="TC", references="CR",
    pmid="PM", accession="UT",
)  # fmt: skip
_RIS = Names(
    title="TI, T1, BT", abstract="AB, N2", keywords="KW", authors="AU, A1", year="PY, Y1", date="DA, Y1",
    venue="T2, JF, JO, JA, J2", volume="VL", issue="IS", pages="SP, C7", last_page="EP", type="M3, TY", doi="DO, DI, L3",
    times_cited="cited", references="CR, references", accession="AN", url="UR",
)  # fmt: skip
_MEDLINE = Names(
    title="TI, BTI, TT", abstract="AB", keywords="OT, MH", authors="FAU, AU, CN", year="DP", date="DP", venue="JT, TA",
    volume="VI", issue="IP", pages="PG", type="PT", doi="doi", pmid="PMID",
)  # fmt: skip
_WOS_LINE = re.compile(r"  |[A-Z][A-Z0-9]\s|\s*$")
_TIMES_CITED = re.compile(r"(?:Cited By|Times Cited[^:]*) ?: *(\d+)", re.IGNORECASE)


class _Ris(RisParser):  # type: ignore[misc]
    """Some programs write only one space before the dash."""

    TAG = re.compile(r"([A-Z][A-Z0-9]) {1,2}-(?:\s|$)(.*)")

    def parse_line(self, line: str) -> tuple[str | None, str]:
        found = self.TAG.match(line)
        return (found[1], found[2].strip()) if found else (None, line.strip())


class _Medline(_Ris):
    START_TAG = "PMID"
    TAG = re.compile(r"([A-Z]{2,4}) {0,2}-(?:\s|$)(.*)")


type _Tags = dict[str, list[str]]  # the lines of each


def _chunks(lines: TextLines, start: str) -> Iterator[tuple[str, list[str]]]:
    """The place and the lines of each record. It is parsed alone, so that one without an end costs no other."""
    number = 1
    for chunk in split_before(lines, lambda line: line.startswith(start)):
        if chunk[0].startswith(start):
            yield f"line {number}", chunk
        number += len(chunk)


def _parser(kind: type[RisParser], names: Names, *others: str) -> Callable[[Iterable[str]], _Tags | None]:
    """It gives None for a record that does not end."""
    start, tags = kind.START_TAG, {*others, *flatten(name.split(", ") for name in names)}
    parser = kind(mapping={tag: tag for tag in {start, *tags}}, list_tags=tags - {start}, skip_unknown_tags=True)
    parser.delimiter_map = {}

    def parse(lines: Iterable[str]) -> _Tags | None:
        found = parser.parse_lines(iter(lines))
        return found[0] | {start: [found[0][start]]} if found else None

    return parse


def _web_of_science(lines: TextLines) -> Iterator[Found]:
    parse = _parser(WokParser, _WOS)
    for place, chunk in _chunks(lines, "PT "):
        if not (tags := parse(chunk)):
            yield Found(place, Damaged(CUT_SHORT))
        elif not all(map(_WOS_LINE.match, takewhile(lambda line: not line.startswith("ER"), chunk))):
            yield Found(place, Damaged("has a line with neither a tag nor an indent"))
        else:
            yield Found(place, tags | {tag: [" ".join(tags[tag])] for tag in ("DE", "ID", "DT") if tag in tags})


def _ris(lines: TextLines) -> Iterator[Found]:
    """Scopus and Web of Science put the count of citations in a note, and Scopus the references too."""
    parse = _parser(_Ris, _RIS, "N1")
    for place, chunk in _chunks(lines, "TY "):
        if tags := parse(chunk):
            notes = " ".join(tags.get("N1", []))
            tags["cited"] = _TIMES_CITED.findall(notes)[:1]
            tags["references"] = notes.split("References: ", 1)[1:]
        yield Found(place, tags or Damaged(CUT_SHORT))


def _medline(lines: TextLines) -> Iterator[Found]:
    """A record has no end tag, so one that is cut short is kept as far as it goes. Its source (SO) comes last."""
    parse = _parser(_Medline, _MEDLINE, "AID", "LID", "SO")
    for place, chunk in _chunks(lines, "PMID-"):
        tags = parse([*"".join(chunk).replace("\n      ", " ").split("\n"), "ER  -"]) or {}
        tags["doi"] = [value for value in [*tags.get("AID", []), *tags.get("LID", [])] if value.endswith("[doi]")][:1]
        lines.is_cut |= "SO" not in tags and not chunk[-1].endswith("\n")
        yield Found(place, tags)


def _begins(pattern: str, *suffixes: str) -> Callable[[Input], bool]:
    """Within its first lines."""
    return lambda file: file.name.endswith(suffixes) or bool(re.match(rf"(?:.*\n){{0,10}}?{pattern}", file.beginning))


WEB_OF_SCIENCE = ExportFormat(
    "a Web of Science export",
    _begins(r"(?:FN .*\s+VR |PT [A-Z]\s*\n)"),
    _web_of_science,
    _WOS,
    'Export "Full Record and Cited References".',
)
RIS = ExportFormat("an RIS file", _begins("TY {1,2}- ", ".ris"), _ris, _RIS, WHO_HAS_REFERENCES)
PUBMED = ExportFormat("a PubMed export", _begins("PMID- ", ".nbib"), _medline, _MEDLINE, WHO_HAS_REFERENCES)
