"""How each kind of node looks in Browser and Bloom."""

from typing import NamedTuple


class Style(NamedTuple):
    colour: str
    size: float
    caption: str
    properties: dict[str, str]  # those worth showing, with Bloom's names for their types


STYLES = {
    "Collection": Style("#475569", 2, "name", {"name": "string", "source": "string"}),
    "Run": Style("#64748b", 1, "name", {"name": "string", "id": "bigint", "method": "string", "k": "bigint"}),
    "Cluster": Style("#ea580c", 2, "label", {"label": "string", "number": "bigint", "size": "bigint", "run": "bigint"}),
    "Subtopic": Style(
        "#fb923c", 1.5, "label", {"label": "string", "path": "string", "size": "bigint", "run": "bigint"}
    ),
    "Nugget": Style("#ca8a04", 1, "kind", {"kind": "string", "rank": "bigint", "score": "number", "text": "string"}),
    "Page": Style(
        "#2563eb", 1, "title", {"title": "string", "url": "string", "language": "string", "status": "bigint"}
    ),
    "Word": Style("#059669", 0.5, "text", {"text": "string"}),
}
