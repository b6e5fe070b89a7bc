"""BibTeX, as people keep it and as Web of Science and Scopus write it."""

import logging
import re
from collections.abc import Iterator, Mapping

from bibtexparser import model
from bibtexparser.splitter import Splitter
lazy from pylatexenc.latex2text import LatexNodes2Text

from hypergraph.sources.files.opening import TextLines
from hypergraph.sources.files.reader import Input
from hypergraph.sources.literature.formats.format import WHO_HAS_REFERENCES, ExportFormat, Found
from hypergraph.sources.literature.record import Damaged, Fields, Names

_NAMES = Names(
    title="title", abstract="abstract", keywords="author_keywords, keywords, keywords-plus", authors="author, editor",
    year="year", date="date, month, early access date, earlyaccessdate",
    venue="journal, journaltitle, booktitle, school, institution, publisher",
    volume="volume", issue="number, issue", pages="pages, art_number, article-number", type="document_type, type, @",
    doi="doi", times_cited="times-cited, cited", references="cited-references, references", pmid="pmid, pubmed_id",
    accession="unique-id", url="url",
)  # fmt: skip
_VERBATIM = frozenset({"doi", "url"})
_WANTED = frozenset(name for names in _NAMES for name in names.split(", ")) | {"note"}
_ESCAPED = re.compile(r"\\([&%_#$])")
_COMMAND = re.compile(r"\\(?![&%_#$])")
_BARE = re.compile(r"(?<!\\)([&%#])")  # vendors do not escape these

# It logs each damaged entry, which is reported here.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def _accepts(file: Input) -> bool:
    return file.name.endswith(".bib") or bool(re.match(r"(?:.*\n){0,20}?\s*@[A-Za-z]+\s*\{", file.beginning))


def _records(lines: TextLines) -> Iterator[Found]:
    strings: dict[str, str] = {}
    for block in Splitter("".join(lines)).split().blocks:
        place = f"line {(block.start_line or 0) + 1}"
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:  # a key or a field is repeated
            block = block.ignore_error_block
        if isinstance(block, model.String):
            strings[block.key.lower()] = _unquoted(block.value, strings)
        elif isinstance(block, model.Entry):
            yield Found(place, _fields(block, strings))
        elif isinstance(block, model.ParsingFailedBlock):
            yield Found(place, Damaged("is cut short, or lacks a brace or a comma"))


def _fields(entry: model.Entry, strings: Mapping[str, str]) -> Fields:
    raw = {name: _unquoted(field.value, strings) for field in entry.fields if (name := field.key.lower()) in _WANTED}
    values = {name: _ESCAPED.sub(r"\1", value) if name in _VERBATIM else _text(value) for name, value in raw.items()}
    fields = {name: [value] for name, value in values.items()}
    for name in values.keys() & {"author", "editor"}:
        fields[name] = [author for author in re.split(r"\s+and\s+", values[name]) if author != "others"]
    if ";" not in values.get("keywords", ";"):
        fields["keywords"] = values["keywords"].split(",")
    return fields | {
        "@": [entry.entry_type],
        "cited": re.findall(r"cited by:? (\d+)", values.get("note", ""), re.IGNORECASE),
        "cited-references": [line.strip().removesuffix(".") for line in values.get("cited-references", "").split("\n")],
    }


def _unquoted(value: str, strings: Mapping[str, str]) -> str:
    value = value.strip()
    return value[1:-1] if value[:1] in '{"' else strings.get(value.lower(), value)


def _text(latex: str) -> str:
    if _COMMAND.search(latex):  # which is slow, and seldom needed
        return str(LatexNodes2Text().latex_to_text(_BARE.sub(r"\\\1", latex)))
    return _ESCAPED.sub(r"\1", latex).replace("{", "").replace("}", "")


BIBTEX = ExportFormat("a BibTeX file", _accepts, _records, _NAMES, WHO_HAS_REFERENCES)
