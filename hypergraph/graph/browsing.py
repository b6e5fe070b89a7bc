"""Running the queries for browsing, and the user's own Cypher."""

import logging
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

import neo4j
import neo4j.graph

from hypergraph.errors import InputError
from hypergraph.graph import collections, runs
from hypergraph.graph.database import Database
from hypergraph.graph.pages import find_page
from hypergraph.model.results import NamedQuery, Table
from hypergraph_cypher.catalogue import browse_queries
from hypergraph_cypher.saved import saved

_log = logging.getLogger("hypergraph")


def named_queries() -> list[NamedQuery]:
    return [
        NamedQuery(found.name, found.answers, [*found.required, *found.defaults]) for found in browse_queries().values()
    ]


def query(database: Database, name_or_cypher: str, parameters: Mapping[str, Any], *, write: bool = False) -> Table:
    if not re.fullmatch(r"[\w-]*", name_or_cypher):
        for name, value in parameters.items():
            if value is not None and f"${name}" not in name_or_cypher:
                _log.warning("%s has no effect, as the query does not use $%s.", name, name)
        return _table(database, name_or_cypher, parameters, write)
    known = browse_queries()
    if (found := known.get(name_or_cypher.replace("-", "_"))) is None:
        raise InputError(f"There is no query named {name_or_cypher!r}. There are: {', '.join(known)}.")
    if write:
        _log.warning("--write has no effect, as the named queries only read.")
    given: dict[str, Any] = found.defaults | dict(parameters)
    takes = [*found.required, *found.defaults]
    if wrong := (given.keys() - {*takes, "collection", "run"}) | (set(takes) - given.keys()):
        raise InputError(f"{found.name} takes {', '.join(takes)}. Check {min(wrong)}, which is given as -p NAME=VALUE.")
    if not isinstance(given.get("run") or 0, int) or not isinstance(given.get("collection") or "", str):
        raise InputError("run is a run's number, and collection a collection's name.")
    if "run" in takes or given.get("run") is not None:  # so that a wrong name is an error, and not an empty answer
        run = runs.find_run(database, given.get("collection"), given.get("run"))
        given |= {"run": run.id, "collection": run.collection}
    elif given.get("collection") is not None:
        collections.find(database, given["collection"])
    if "url" in takes:
        page = find_page(database, str(given["url"]), given["collection"])[0]
        given |= {"url": page.url, "collection": page.collection}
    if "word" in takes:
        given["word"] = str(given["word"])
    return _table(database, found.for_tables, given, write=False)


def _table(database: Database, text: str, parameters: Mapping[str, Any], write: bool) -> Table:
    # The server itself refuses a write in a read session. `run` does not retry, as the user's query may not be idempotent.
    with database.session(default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
        try:
            result = session.run(text, dict(parameters))
        except (OverflowError, TypeError, ValueError) as error:
            raise InputError(f"Neo4j cannot take that query or its parameters: {error}") from error
        return Table(list(result.keys()), [_as_builtins(list(record)) for record in result])


def _as_builtins(value: Any) -> Any:
    """As `Record.data` has it, but a relationship keeps its properties, after its ends and type."""
    if isinstance(value, neo4j.graph.Relationship):
        return _as_builtins(value.start_node), value.type, _as_builtins(value.end_node), dict(value)
    if isinstance(value, neo4j.graph.Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return [dict(value.start_node), *(part for tie, node in steps for part in (tie.type, dict(node)))]
    if isinstance(value, dict | neo4j.graph.Node):
        return {name: _as_builtins(item) for name, item in value.items()}
    return [_as_builtins(item) for item in value] if isinstance(value, list) else value


def browser_url(database: Database, collection: str | None, run: int | None, place: str | None) -> str:
    """Neo4j Browser at `place`, or else on its usual port, with the connection and a query but no password filled in."""
    found = runs.find_run(database, collection, run)
    address = urlsplit(database.uri)
    place = place or f"http://{address.netloc.rpartition(':')[0] or address.netloc}:7474/browser/"
    parameters = {
        "dbms": f"{address.scheme}://{quote(database.username)}@{address.netloc}",
        "cmd": "edit",
        "arg": saved(browse_queries()["overview"], {"run": found.id}, is_drawn=True),
    }
    return f"{place}?{urlencode(parameters, quote_via=quote)}"
