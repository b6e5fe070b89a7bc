"""Copying a run to another server, without words or texts, within the limits of Aura Free."""

from more_itertools import chunked
from msgspec import Struct

from hypergraph.errors import InputError
from hypergraph.graph import collections, deleting, runs
from hypergraph.graph.database import Database
from hypergraph.graph.pages import links_among
from hypergraph.graph.saving import NewCluster, NewRun, StoredMember, save_run
from hypergraph.model.details import RunDetails
from hypergraph.model.results import Copied
from hypergraph.model.stored import SetAside, StoredLink

_BATCH = 5_000


class _Totals(Struct):
    nodes: int
    relationships: int


def copy_run(source: Database, head: runs.RunHead, target: Database, nodes: int, relationships: int) -> Copied:
    """The target stays within `nodes` and `relationships`, what it already holds included.

    Each cluster keeps its best-fitting pages, and links in content come before those in menus.
    """
    origin = f"run {head.id} of {head.collection}, copied from another server"
    clusters = source.rows(NewCluster, "copy/run", run=head.id)
    nuggets = [nugget for cluster in clusters for nugget in cluster.nuggets]
    nodes -= 2 + len(clusters) + 2 * len(nuggets)
    relationships -= 1 + len(clusters) + 2 * len(nuggets)
    if min(nodes, relationships) > 3 * len(clusters):  # a copy that cannot fit must not cost the earlier one
        for earlier in collections.list_collections(target):
            if earlier.source == origin:
                deleting.delete_collection(target, earlier.name)
    (used,) = target.rows(_Totals, "copy/totals")
    nodes, relationships = nodes - used.nodes, relationships - used.relationships
    aside = runs.set_aside(source, head.id)
    total = sum(len(cluster.members) for cluster in clusters) + len(aside)
    # A page takes two relationships, and leaves one for a link.
    share = min(nodes / max(total, 1), relationships / max(3 * total, 1), 1)
    if share * total < len(clusters):
        raise InputError(
            f"The database at {target.uri} has no room for this run. Delete something there, or raise the limits."
        )
    for cluster in clusters:
        cluster.members.sort(key=lambda member: (-member.similarity, member.url))
        del cluster.members[int(share * len(cluster.members)) :]
    run = NewRun(head.weights, head.notes, RunDetails.from_json(head.details), clusters, aside if share == 1 else [])
    pages: list[StoredMember | SetAside] = [*(member for cluster in clusters for member in cluster.members), *run.aside]
    links = list(links_among(source, collections.find(source, head.collection), [page.key for page in pages]))
    links.sort(key=lambda pair: (not pair[1].in_content, -pair[1].count))
    kept = links[: relationships - 2 * len(pages)]

    name = collections.create(target, None, head.collection, origin)
    with collections.locked(target, name):
        _add_pages(target, name, pages, kept)
        run_id = save_run(target, name, run)
    return Copied(name, run_id, len(pages), total - len(pages), len(kept), len(links) - len(kept))


def _add_pages(
    target: Database, name: str, pages: list[StoredMember | SetAside], links: list[tuple[str, StoredLink]]
) -> None:
    for batch in chunked(pages, _BATCH):
        rows = [{"key": page.key, "url": page.url, "title": page.title} for page in batch]
        target.execute("copy/add_pages", name=name, rows=rows)
    for pairs in chunked(links, _BATCH):
        ties = [(source, link.key, link.count, link.in_content) for source, link in pairs]
        target.execute("copy/add_links", name=name, rows=ties)
