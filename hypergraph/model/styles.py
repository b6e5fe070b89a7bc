"""How each kind of node looks in Browser and Bloom."""

from typing import NamedTuple


class Style(NamedTuple):
    colour: str
    size: float  # as Bloom has it
    diameter: int  # in Browser, with room for its caption
    font_size: int
    caption: str
    properties: dict[str, str]  # those worth showing, with Bloom's names for their types


STYLES = {
    "Collection": Style("#475569", 2, 100, 14, "name", {"name": "string", "source": "string"}),
    "Run": Style("#64748b", 1, 90, 14, "name", {"name": "string", "id": "bigint", "method": "string", "k": "bigint"}),
    "Cluster": Style(
        "#c2410c", 2, 140, 20, "label", {"label": "string", "number": "bigint", "size": "bigint", "run": "bigint"}
    ),
    "Subtopic": Style(
        "#d9631b", 1.5, 120, 16, "label", {"label": "string", "path": "string", "size": "bigint", "run": "bigint"}
    ),
    "Nugget": Style(
        "#a16207", 1, 110, 13, "text", {"kind": "string", "rank": "bigint", "score": "number", "text": "string"}
    ),
    "Page": Style(
        "#2563eb", 1, 120, 13, "title", {"title": "string", "url": "string", "language": "string", "status": "bigint"}
    ),
    "Word": Style("#047857", 1, 100, 13, "text", {"text": "string"}),
}
