"""Copying a run to another server, without words or texts, within the limits of Aura Free."""

import logging

import msgspec
from more_itertools import chunked, flatten
from msgspec import Struct

from hypergraph.errors import InputError
from hypergraph.graph import collections, deleting, runs
from hypergraph.graph.database import Database
from hypergraph.graph.pages import links_among
from hypergraph.graph.saving import NewRun, NewTopic, StoredMember, save_run
from hypergraph.model.details import RunDetails
from hypergraph.model.results import Copied
from hypergraph.model.runs import parent_of
from hypergraph.model.stored import SetAside, StoredLink

_BATCH = 5_000

_log = logging.getLogger("hypergraph")


class _Totals(Struct):
    nodes: int
    relationships: int


def copy_run(source: Database, head: runs.RunHead, target: Database, nodes: int, relationships: int) -> Copied:
    """The target stays within `nodes` and `relationships`, what it already holds included.

    Each cluster keeps its best-fitting pages, and links in content come before those in menus. Subtopics are
    left out if their cards would take over half of the room.
    """
    origin = f"run {head.id} of {head.collection}, copied from another server"
    topics = source.rows(NewTopic, "copy/run", run=head.id)
    clusters = source.values(list[StoredMember], "copy/members", run=head.id)
    if 2 * _room_for(topics) > min(nodes, relationships):
        if len(topics) > len(clusters):
            _log.warning("The subtopics are left out, as they would take too much of the room at %s.", target.uri)
        topics = [topic for topic in topics if not parent_of(topic.path)]
        for member in flatten(clusters):
            member.subtopics.clear()
    nodes -= 2 + _room_for(topics)
    relationships -= 1 + _room_for(topics)
    if min(nodes, relationships) > 3 * len(clusters):  # a copy that cannot fit must not cost the earlier one
        for earlier in collections.list_collections(target):
            if earlier.source == origin:
                with collections.locked(target, earlier.name):
                    deleting.hide_collection(target, earlier.name)
                deleting.sweep(target)
    (used,) = target.rows(_Totals, "copy/totals")
    nodes, relationships = nodes - used.nodes, relationships - used.relationships
    aside = runs.set_aside(source, head.id)
    total = sum(map(len, clusters)) + len(aside)
    # Besides those to its subtopics, a page takes two relationships, and leaves one for a link.
    share = min(nodes / max(total, 1), relationships / max(3 * total + _in_subtopics(clusters), 1), 1)
    if share * total < len(clusters):
        raise InputError(
            f"The database at {target.uri} has no room for this run. Delete something there, or raise the limits."
        )
    starts = {topic.start.key for topic in topics if topic.start}
    for members in clusters:
        members.sort(key=lambda member: (member.key not in starts, -member.similarity, member.url))
        del members[int(share * len(members)) :]
    details = msgspec.structs.replace(RunDetails.from_json(head.details), continues=None)
    run = NewRun(head.weights, head.notes, details, topics, clusters, aside if share == 1 else [])
    pages: list[StoredMember | SetAside] = [*flatten(clusters), *run.aside]
    links = list(links_among(source, collections.find(source, head.collection), [page.key for page in pages]))
    links.sort(key=lambda pair: (not pair[1].in_content, -pair[1].count))
    kept = links[: max(relationships - 2 * len(pages) - _in_subtopics(clusters), 0)]

    name = collections.create(target, None, head.collection, origin)
    with collections.locked(target, name):
        _add_pages(target, name, pages, kept)
        run_id = save_run(target, collections.find(target, name), run)
    return Copied(name, run_id, len(pages), total - len(pages), len(kept), len(links) - len(kept))


def _room_for(topics: list[NewTopic]) -> int:
    """The most nodes, and the most relationships, that their cards take."""
    return sum(2 + 2 * len(topic.nuggets) for topic in topics)


def _in_subtopics(clusters: list[list[StoredMember]]) -> int:
    return sum(len(member.subtopics) for member in flatten(clusters))


def _add_pages(
    target: Database, name: str, pages: list[StoredMember | SetAside], links: list[tuple[str, StoredLink]]
) -> None:
    for batch in chunked(pages, _BATCH):
        rows = [{"key": page.key, "url": page.url, "title": page.title} for page in batch]
        target.execute("copy/add_pages", name=name, rows=rows)
    for pairs in chunked(links, _BATCH):
        ties = [(source, link.key, link.count, link.in_content) for source, link in pairs]
        target.execute("copy/add_links", name=name, rows=ties)
