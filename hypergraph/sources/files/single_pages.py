"""A file that is one page, in any of the page formats, or one note."""

from hypergraph.parsing.formats import format_by_name
from hypergraph.parsing.formats.html.sniffing import begins_as_html
from hypergraph.sources.files.opening import COMPRESSED
from hypergraph.sources.files.reader import Input, PageFile
from hypergraph.sources.notes.links import is_note


def accepts(file: Input) -> bool:
    name = file.path.name.lower()
    is_html = begins_as_html(file.beginning) and not name.endswith(COMPRESSED)
    return bool(format_by_name(name)) or is_note(name) or is_html


def read(file: Input) -> list[PageFile]:
    return [PageFile(file.path)]
