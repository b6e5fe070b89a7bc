"""Deleting a collection. If it is large and all that the managed database has, a new store is far quicker than a sweep."""

from contextlib import ExitStack
from functools import partial

from hypergraph.graph import collections, deleting
from hypergraph.graph.tables import Tables, counters_if_all_is_deleted
from hypergraph.ingest import offline
from hypergraph.ingest.store import Store
from hypergraph.server import filling


def delete_collection(store: Store, name: str) -> None:
    with collections.locked(store.as_it_is, name):
        deleting.hide_collection(store.as_it_is, name)
    if not _made_anew(store):
        deleting.sweep(store.as_it_is)


def _made_anew(store: Store) -> bool:
    if not (server := store.managed):
        return False
    store.close()  # the server may be stopped, even if its store is then kept
    with filling.reserved(server, partial(counters_if_all_is_deleted, least=offline.LEAST_RELATIONSHIPS)) as counters:
        if counters:
            Tables(server.tables, counters).close()
            with ExitStack() as held, filling.filled(server, held):
                pass
        return bool(counters)
