"""A file that is one page, in any of the page formats."""

from hypergraph.parsing.formats import format_by_name
from hypergraph.parsing.formats.html.sniffing import begins_as_html
from hypergraph.sources.files.reader import Input, PageFile


def accepts(file: Input) -> bool:
    name = file.path.name.lower()
    return bool(format_by_name(name)) or (begins_as_html(file.beginning) and not name.endswith((".gz", ".md")))


def read(file: Input) -> list[PageFile]:
    return [PageFile(file.path)]
