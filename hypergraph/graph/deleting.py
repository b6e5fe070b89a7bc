"""Deleting collections and runs: hidden in one step, and then swept away in batches."""

from msgspec import Struct

from hypergraph.graph import collections
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database, Transaction
from hypergraph.graph.properties import NO_CONTENT

_PAGES, _TIES = 200, 10_000  # in a transaction


class _Hidden(Struct):
    """Both are None for anything but a collection."""

    name: str | None
    id: int | None


def hide_collection(database: Database, name: str) -> None:
    """The caller holds its lock. One whose deletion was interrupted is hidden already."""
    is_hidden = name in [hidden.name for hidden in database.rows(_Hidden, "delete/hidden")]
    if not is_hidden or name in [collection.name for collection in collections.every(database)]:
        collection = collections.find(database, name)
        database.execute("delete/hide_drafts", collection=collection.id)
        database.execute("delete/hide_collection", name=collection.name)


def delete_run(database: Database, run_id: int) -> None:
    database.execute("delete/hide_run", run=run_id)
    sweep(database)


def delete_drafts(database: Database, collection: Collection) -> None:
    """Of runs whose commands were killed. The caller holds the collection's lock."""
    hidden = database.writing(
        lambda transaction: transaction.values(int, "delete/hide_drafts", collection=collection.id)
    )
    if hidden != [0]:
        sweep(database)


def sweep(database: Database) -> None:
    """Finish every deletion, one that was interrupted too."""
    if not database.rows(_Hidden, "delete/hidden"):
        return
    while database.writing(_sweep_some):
        pass


def _sweep_some(transaction: Transaction) -> bool:
    """Says whether there may be more."""

    def deletes_any(query: str, **parameters: object) -> bool:
        return transaction.values(int, query, **parameters) != [0]

    if deletes_any("delete/ties", limit=_TIES):
        return True
    for collection in [hidden.id for hidden in transaction.rows(_Hidden, "delete/hidden") if hidden.id]:
        if deletes_any("delete/aliases", collection=collection, limit=_TIES):
            return True
        if deletes_any("delete/pages", collection=collection, limit=_PAGES, noContent=NO_CONTENT):
            return True
    transaction.execute("delete/remains")
    return False
