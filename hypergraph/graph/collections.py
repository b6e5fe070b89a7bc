"""Naming, listing and deleting collections."""

from itertools import count

from hypergraph import limits
from hypergraph.errors import InputError
from hypergraph.graph.database import Database, Transaction
from hypergraph.results import CollectionInfo

_SWEEP_PAGES = 200


def list_collections(database: Database) -> list[CollectionInfo]:
    """The latest first."""
    return [CollectionInfo(**row) for row in database.read("results/collections")]


def existing(database: Database, name: str | None) -> str:
    """Check that `name` is a collection, or find the latest."""
    names = [row["name"] for row in database.read("results/collection_names")]
    if not names:
        missing = (
            "There are no collections yet" if name is None else f"There is no collection named {name!r}, or any other"
        )
        raise InputError(f"{missing}. Make one with `hypergraph import PATH` or `hypergraph crawl URL`.")
    if name is not None and name not in names:
        raise InputError(f"There is no collection named {name!r}. There are: {', '.join(names[:20])}.")
    return name or str(names[0])


def open_collection(
    database: Database, name: str | None, suggested: str, source: str, query: str | None
) -> tuple[str, bool]:
    """Create or reopen a collection, and say whether it is new.

    Without a `name` it takes `suggested`, numbered if another source has that name.
    """
    if name is not None and not (name.strip() and name.isprintable() and len(name) <= limits.NAME_CHARACTERS):
        raise InputError(f"A collection's name is 1 to {limits.NAME_CHARACTERS} printable characters.")
    sweep(database)
    suggested = "".join(filter(str.isprintable, suggested))[:100] or "pages"

    def work(run: Transaction) -> tuple[str, bool]:
        sources = {row["name"]: row["source"] for row in run("results/collection_names")}
        candidates = (suggested if number == 1 else f"{suggested}-{number}" for number in count(1))
        chosen = name or next(candidate for candidate in candidates if sources.get(candidate, source) == source)
        run("ingest/open_collection", name=chosen, source=source, query=query)
        return chosen, chosen not in sources

    return database.writing(work)


def delete_collection(database: Database, name: str) -> None:
    """Hide the collection and its runs in one step, then remove what nothing else needs, in batches."""
    if name not in [row["name"] for row in database.read("ingest/discarded")]:
        database.write("ingest/discard", name=existing(database, name))
    sweep(database)


def sweep(database: Database) -> None:
    """Finish every deletion, one that was interrupted too."""
    if not database.read("ingest/discarded"):
        return
    while database.writing(_sweep_some):
        pass


def _sweep_some(run: Transaction) -> bool:
    keys = [row["key"] for row in run("ingest/release", limit=_SWEEP_PAGES)]
    if not keys:
        run("ingest/drop_discarded")
        return False
    unwanted = [row["key"] for row in run("ingest/uncollected", keys=keys)]
    run("ingest/strip", keys=unwanted)
    run("ingest/forget", keys=unwanted)
    return True
