"""What sets up Neo4j Browser: a style, saved queries and settings."""

from typing import NamedTuple

from hypergraph.model.styles import STYLES
from hypergraph_cypher import load
from hypergraph_cypher.catalogue import browse_queries, filled_in
from hypergraph_cypher.saved import saved

# Left to "connect result nodes", Browser draws every menu link between the pages that it shows.
SETTINGS = {"autoComplete": False, "maxNeighbours": 40, "initCmd": ""}


class SavedQuery(NamedTuple):
    folder: str
    name: str
    answers: str
    text: str


def style() -> dict[str, dict[str, str]]:
    """The rules of a GRASS style sheet, by selector."""
    return {
        f"node.{label}": {
            "color": look.colour,
            "border-color": look.colour,
            "text-color-internal": "#ffffff",
            "diameter": f"{look.diameter}px",
            "font-size": f"{look.font_size}px",
            "caption": f"{{{look.caption}}}",
        }
        for label, look in STYLES.items()
    }


def saved_queries() -> list[SavedQuery]:
    """Each as a table, whose rows are short. Those that draw a shape are there as a picture too."""
    queries = browse_queries().values()
    tables = [SavedQuery("Hypergraph", one.name, one.answers, saved(one, is_drawn=False)) for one in queries]
    drawn = [one for one in queries if "MATCH path" in one.text]
    return tables + [
        SavedQuery("Hypergraph pictures", one.name, one.answers, saved(one, is_drawn=True)) for one in drawn
    ]


def neighbours_query(node: str, drawn: str, limit: str) -> str:
    """With those texts in place of its parameters."""
    return filled_in(load("browser/neighbours"), {"node": node, "drawn": drawn, "limit": limit})
