"""Copying a run to another server, without words or texts, within the limits of Aura Free."""

from typing import Any

from more_itertools import chunked

from hypergraph.errors import InputError
from hypergraph.graph import collections, deleting, runs
from hypergraph.graph.database import Database
from hypergraph.graph.pages import links_among
from hypergraph.model.results import Copied

_BATCH = 5_000


def copy_run(source: Database, head: dict[str, Any], target: Database, nodes: int, relationships: int) -> Copied:
    """The target stays within `nodes` and `relationships`, what it already holds included.

    Each cluster keeps its best-fitting pages, and links in content come before those in menus.
    """
    origin = f"run {head['id']} of {head['collection']}, copied from another server"
    whole = source.read("results/whole_run", run=head["id"])[0]
    clusters = [
        runs.NewCluster(row["label"], row["members"], [runs.Nugget(**n) for n in row["nuggets"]])
        for row in whole["clusters"]
    ]
    nuggets = [nugget for cluster in clusters for nugget in cluster.nuggets]
    nodes -= 2 + len(clusters) + 2 * len(nuggets)
    relationships -= 1 + len(clusters) + 2 * len(nuggets)
    if min(nodes, relationships) > 3 * len(clusters):  # a copy that cannot fit must not cost the earlier one
        for earlier in collections.list_collections(target):
            if earlier.source == origin:
                deleting.delete_collection(target, earlier.name)
    used = target.read("results/totals")[0]
    nodes, relationships = nodes - used["nodes"], relationships - used["relationships"]
    aside = runs.set_aside(source, head["id"])
    total = sum(len(cluster.members) for cluster in clusters) + len(aside)
    # A page takes two relationships, and leaves one for a link.
    share = min(nodes / max(total, 1), relationships / max(3 * total, 1), 1)
    if share * total < len(clusters):
        raise InputError(
            f"The database at {target.uri} has no room for this run. Delete something there, or raise the limits."
        )
    for cluster in clusters:
        cluster.members.sort(key=lambda member: (-member["similarity"], member["url"]))
        del cluster.members[int(share * len(cluster.members)) :]
    aside = aside if share == 1 else []
    members = [member for cluster in clusters for member in cluster.members] + [page._asdict() for page in aside]
    among = links_among(source, collections.find(source, head["collection"]), [member["key"] for member in members])
    links = sorted(among, key=lambda link: (not link[3], -link[2]))
    kept_links = links[: relationships - 2 * len(members)]

    pages = [{"key": page["key"], "url": page["url"], "title": page["title"]} for page in members]
    name = collections.create(target, None, head["collection"], origin)
    with collections.locked(target, name):
        for batch in chunked(pages, _BATCH):
            target.write("copy/pages", name=name, rows=batch)
        for ties in chunked(kept_links, _BATCH):
            target.write("copy/links", name=name, rows=ties)
        run = runs.save_run(target, name, whole["properties"] | {"details": head["details"]}, clusters, aside)
    return Copied(name, run, len(members), total - len(members), len(kept_links), len(links) - len(kept_links))
