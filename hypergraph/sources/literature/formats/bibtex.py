"""BibTeX, as people keep it and as Web of Science and Scopus write it."""

import logging
import re
from collections.abc import Iterator, Mapping

from bibtexparser import model
from bibtexparser.splitter import Splitter

from hypergraph.sources.files.opening import TextLines
from hypergraph.sources.files.reader import Input
from hypergraph.sources.literature.formats.format import WHO_HAS_REFERENCES, ExportFormat, Found
from hypergraph.sources.literature.formats.latex import text_of
from hypergraph.sources.literature.record import Damaged, Fields, Names

_NAMES = Names(
    title="title", abstract="abstract", keywords="author_keywords, keywords, keywords-plus", authors="author, editor",
    year="year", date="date, month, early access date, earlyaccessdate",
    venue="journal, journaltitle, booktitle, school, institution, publisher",
    volume="volume", issue="number, issue", pages="pages, art_number, article-number", type="document_type, type, @",
    doi="doi", times_cited="times-cited, cited", references="cited-references, references", pmid="pmid, pubmed_id",
    accession="unique-id", url="url",
)  # fmt: skip
_WANTED = frozenset(name for names in _NAMES for name in names.split(", ")) | {"note", "crossref"}
_INHERITED = ("year", "month", "date", "booktitle", "journal", "publisher")
_ESCAPED = re.compile(r"\\([&%_#$])")

# It logs each damaged entry, which is reported here.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def _accepts(file: Input) -> bool:
    return file.name.endswith(".bib") or bool(re.match(r"(?:.*\n){0,20}?\s*@[A-Za-z]+\s*\{", file.beginning))


def _records(lines: TextLines) -> Iterator[Found]:
    strings: dict[str, str] = {}
    entries: list[tuple[str, dict[str, str] | Damaged]] = []
    by_key: dict[str, dict[str, str]] = {}
    for block in Splitter("".join("\n" if re.match(r"\s*%\s*@", line) else line for line in lines)).split().blocks:
        place = f"line {(block.start_line or 0) + 1}"
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:  # a key or a field is repeated
            block = block.ignore_error_block
        if isinstance(block, model.String):
            strings[block.key.lower()] = _unquoted(block.value, strings)
        elif isinstance(block, model.Entry):
            by_key[block.key.lower()] = values = _values(block, strings)
            entries.append((place, values))
        elif isinstance(block, model.ParsingFailedBlock):
            entries.append((place, Damaged("is cut short, or lacks a brace or a comma")))
    for place, entry in entries:
        yield Found(place, entry if isinstance(entry, Damaged) else _fields(_inherited(entry, by_key) | entry))


def _values(entry: model.Entry, strings: Mapping[str, str]) -> dict[str, str]:
    given = ((field.key.lower(), field.value) for field in entry.fields)
    return {name: _unquoted(value, strings) for name, value in given if name in _WANTED} | {"@": entry.entry_type}


def _inherited(entry: Mapping[str, str], by_key: Mapping[str, Mapping[str, str]]) -> dict[str, str]:
    """From the book that its `crossref` names."""
    parent = by_key.get(entry.get("crossref", "").lower()) if "crossref" in entry else None
    return (
        {"booktitle": parent.get("title", "")} | {name: parent[name] for name in _INHERITED if name in parent}
        if parent
        else {}
    )


def _fields(values: Mapping[str, str]) -> Fields:
    fields = {name: [text_of(value)] for name, value in values.items()}
    for name in values.keys() & {"doi", "url"}:
        fields[name] = [_ESCAPED.sub(r"\1", values[name])]
    for name in values.keys() & {"author", "editor"}:
        fields[name] = [text_of(author) for author in _outside_braces(values[name], r"\s+and\s+") if author != "others"]
    if ";" not in values.get("keywords", ";"):
        fields["keywords"] = fields["keywords"][0].split(",")
    references = fields.get("cited-references", [""])[0].split("\n")
    return fields | {
        "cited": re.findall(r"cited by:? (\d+)", values.get("note", ""), re.IGNORECASE),
        "cited-references": [line.strip().removesuffix(".") for line in references],
    }


def _unquoted(value: str, strings: Mapping[str, str]) -> str:
    """Its parts between # signs are joined, and those without quotes are the names of `strings`."""
    parts = map(str.strip, _outside_braces(value, "#") if re.search(r'["}\s]#\s*["{\w]', value) else [value])
    return "".join(part[1:-1] if part.startswith(("{", '"')) else strings.get(part.lower(), part) for part in parts)


def _outside_braces(text: str, separator: str) -> list[str]:
    """Split where the separator is neither between braces nor between quotes."""
    parts, depth, is_quoted = [""], 0, False
    for piece in re.split(rf'(\\.|[{{}}"]|{separator})', text, flags=re.IGNORECASE):
        depth += {"{": 1, "}": -1}.get(piece, 0)
        is_quoted ^= piece == '"' and not depth
        if not (depth or is_quoted) and re.fullmatch(separator, piece, re.IGNORECASE):
            parts.append("")
        else:
            parts[-1] += piece
    return parts


BIBTEX = ExportFormat("a BibTeX file", _accepts, _records, _NAMES, WHO_HAS_REFERENCES)
