"""Exports as tables: Scopus, Lens, Dimensions, OpenAlex, PubMed, Web of Science and Zotero differ only in their headings."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from more_itertools import seekable

from hypergraph import limits
from hypergraph.model.authors import is_initials
from hypergraph.sources.files.opening import TextLines
from hypergraph.sources.files.reader import Input
from hypergraph.sources.literature.formats.format import CUT_SHORT, ExportFormat, Found
from hypergraph.sources.literature.record import Damaged, Fields, Names

_NAMES = Names(
    title="title, titles, article title, document title, item title, display name, ti",
    abstract="abstract, abstract note, ab",
    keywords="author keywords, keywords, de, manual tags, index keywords, keywords plus, mesh terms, keywords display name",
    authors="author full names, authors, author s, author, authorships author display name, af, au",
    year="year, publication year, pubyear, py",
    date="publication date, date published, date, pd",
    venue="source title, primary location source display name, publication title, journal book, journal, so",
    volume="volume, journal volume, biblio volume, vl",
    issue="issue, issue number, biblio issue, is",
    pages="page start, start page, pagination, pages, biblio first page, bp, art no, ar",
    last_page="page end, end page, biblio last page, ep",
    type="document type, publication type, type, item type, content type, dt",
    doi="doi, item doi, di",
    times_cited="cited by, times cited, citing works count, cited by count, times cited wos core, article citation count, tc",
    references="references, cited references, referenced works, cr",
    pmid="pmid, pubmed id, pm",
    accession="eid, lens id, publication id, id, ut, ut unique wos id",
    url="url, link",
)
# A list of pages to fetch may have a title, an author and a date too, but not two of these.
_TELLING = frozenset(
    """doi, abstract, authors, author s, references, cited by, source title, publication year, pmid, eid, cited by count,
    ti, so, ut""".replace("\n    ", " ").split(", ")
)
_HEAD_LINES = 20
_SCOPUS_AUTHOR_ID = re.compile(r" \(\d+\)")


def _accepts(file: Input) -> bool:
    return not file.beginning.startswith(("{", "[{", "<")) and _header(file.beginning.splitlines()) is not None


def _header(lines: Sequence[str]) -> tuple[int, str, list[str]] | None:
    """Its place among the lines, its separator and its headings."""
    for place, line in enumerate(lines[:_HEAD_LINES]):
        for delimiter in ",;\t|":
            headings = list(
                map(_heading, next(csv.reader([line[:20_000]], delimiter=delimiter, skipinitialspace=True), []))
            )
            if len(_TELLING.intersection(headings)) > 1:
                return place, delimiter, headings
    return None


def _heading(cell: str) -> str:
    return " ".join(re.findall("[a-z0-9]+", cell.lower()))


def _records(lines: TextLines) -> Iterator[Found]:
    rest = seekable(lines, maxlen=_HEAD_LINES)
    if not (header := _header(list(islice(rest, _HEAD_LINES)))):
        return
    above, delimiter, headings = header
    rest.seek(above + 1)
    # Web of Science quotes nothing, and a title may begin with a quotation mark.
    rows = _rows(list(rest), delimiter, csv.QUOTE_NONE if "ut" in headings and delimiter == "\t" else csv.QUOTE_MINIMAL)
    for number, cells, ends in rows:
        place = f"line {above + 2 + number}"
        if cells is None:
            yield Found(place, Damaged("is cut short, or has a stray quotation mark"))
        elif (sum(map(bool, map(str.strip, cells))) <= 1 and ends) or list(map(_heading, cells[:3])) == headings[:3]:
            continue  # an empty row, a note, or the header of another batch
        elif any(map(str.strip, cells[len(headings) :])):
            yield Found(place, Damaged("has more cells than the header"))
        else:
            is_whole = ends or len(cells) >= len(headings)
            yield Found(place, _fields(dict(zip(headings, cells, strict=False))) if is_whole else Damaged(CUT_SHORT))


def _rows(lines: list[str], delimiter: str, quoting: int) -> Iterator[tuple[int, list[str] | None, bool]]:
    """The first line of each row, its cells, and whether a line break ends it. After a bad row, the next line begins one."""
    csv.field_size_limit(limits.LINE_BYTES)
    start = 0
    while start < len(lines):
        following = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(following, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
        try:
            cells = next(reader)
        except csv.Error:
            yield start, None, True
            start += 1
        else:
            yield start, cells, lines[start + reader.line_num - 1].endswith("\n")
            start += reader.line_num


def _fields(row: dict[str, str]) -> Fields | Damaged:
    year = next(filter(None, (row.get(name, "").strip() for name in _NAMES.year.split(", "))), "")
    if len(year) > len("1 September 2000"):
        return Damaged("has its cells under the wrong headings")
    fields = {heading: [cell] for heading, cell in row.items()}
    for heading in row.keys() & _NAMES.authors.split(", "):
        fields[heading] = _authors(_SCOPUS_AUTHOR_ID.sub("", row[heading]))
    return fields


def _authors(cell: str) -> list[str]:
    """Commas part authors only where each has initials after a name, as in "Li H, Roe J Jr"."""
    authors = []
    for group in re.split("[;|]", cell):
        names = [name.split() for name in group.split(", ")]
        is_list = all(len(words) > 1 and is_initials(words[-1]) for words in names[:2])
        authors += re.split(", (?!Jr)", group) if is_list else [group]
    return authors


TABLE = ExportFormat(
    "a table of literature", _accepts, _records, _NAMES, "Export them too, if the database offers that."
)
