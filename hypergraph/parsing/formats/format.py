"""What a page format declares."""

from collections.abc import Callable
from dataclasses import dataclass

from hypergraph.model.options import Extractor
from hypergraph.model.records import Content, Document


@dataclass(frozen=True)
class PageFormat:
    name: str
    media_types: tuple[str, ...]  # the first is the usual one
    suffixes: tuple[str, ...]  # of its files, in lower case and with the dot
    read: Callable[[Document, Extractor], Content]  # raises PageError for a page that cannot be used
