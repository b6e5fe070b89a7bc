"""Deleting collections and runs: hidden in one step, and then swept away in batches."""

from hypergraph.graph import collections
from hypergraph.graph.database import Database, Transaction

_PAGES, _TIES = 200, 10_000  # in a transaction


def delete_collection(database: Database, name: str) -> None:
    with collections.locked(database, name):
        discard_collection(database, name)


def discard_collection(database: Database, name: str) -> None:
    """The caller holds the collection's lock. One whose deletion was interrupted is finished."""
    is_hidden = name in [row["name"] for row in database.read("delete/hidden")]
    if not is_hidden or name in [collection.name for collection in collections.every(database)]:
        database.write("delete/hide_collection", name=collections.find(database, name).name)
    sweep(database)


def delete_run(database: Database, run_id: int) -> None:
    database.write("delete/hide_run", run=run_id)
    sweep(database)


def sweep(database: Database) -> None:
    """Finish every deletion, one that was interrupted too."""
    if not database.read("delete/hidden"):
        return
    while database.writing(_sweep_some):
        pass


def _sweep_some(run: Transaction) -> bool:
    """Says whether there may be more."""
    if run("delete/ties", limit=_TIES)[0]["done"]:
        return True
    for collection in filter(None, [row["id"] for row in run("delete/hidden")]):
        for query, limit in (("delete/aliases", _TIES), ("delete/pages", _PAGES)):
            if run(query, collection=collection, limit=limit)[0]["done"]:
                return True
    run("delete/remains")
    return False
