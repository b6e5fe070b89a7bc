"""A query for browsing as Neo4j Browser saves it: whole without parameters, and with the values to change at its top."""

import json
import re
import textwrap
from collections.abc import Mapping

from hypergraph_cypher import load
from hypergraph_cypher.catalogue import BrowseQuery, filled_in

_TYPED = ("collection", "url", "word")  # each has an expression in typed/ that forgives how it is spelt
_NESTED = re.compile(r"\([^()]*\)")


def saved(query: BrowseQuery, values: Mapping[str, object] | None = None, *, is_drawn: bool) -> str:
    """`values` stand in for the defaults. A limit stays in its place, as Cypher takes no variable there."""
    text = query.text if is_drawn else query.for_tables
    given = dict.fromkeys(query.required, "") | query.defaults | dict(values or {})
    names = [name for name in query.meanings if name != "limit"]
    top = [
        f"WITH {'*, ' * bool(place)}{_literal(name, given[name])} AS my_{name}  // {query.meanings[name]}"
        for place, name in enumerate(names)
    ]
    meant = ",\n".join(
        f"{filled_in(load(f'typed/{name}'), {'typed': f'my_{name}'}) if name in _TYPED else f'my_{name}'} AS the_{name}"
        for name in names
    )
    variables = {name: f"the_{name}" for name in names}
    body = textwrap.indent(filled_in(text, variables | {"limit": json.dumps(given.get("limit"))}), "  ")
    call = f"CALL ({', '.join(variables.values())}) {{\n{body}\n}}"
    return "\n".join(
        [
            f"// {query.answers}",
            *top,
            "",
            "// Nothing below needs changing.",
            f"WITH {meant}",
            call,
            f"RETURN {', '.join(_columns(text))}",
            "",
        ]
    )


def _literal(name: str, value: object) -> str:
    """A cluster is a text, so that 3.10 is not taken for 3.1."""
    return json.dumps(str(value) if name == "cluster" else value)


def _columns(text: str) -> list[str]:
    returned = text.rpartition("\nRETURN ")[2].partition("\nORDER BY")[0]
    while _NESTED.search(returned):
        returned = _NESTED.sub("", returned)
    return [column.split()[-1] for column in returned.split(",")]
