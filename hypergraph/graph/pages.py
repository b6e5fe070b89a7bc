"""Reading single pages, and a collection's pages for export."""

from collections.abc import Iterator
from typing import NamedTuple

from more_itertools import chunked

from hypergraph.errors import InputError
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database, Row
from hypergraph.graph.runs import find_run
from hypergraph.model.results import Explanation, Neighbour, PageRef, Similar
from hypergraph.parsing.urls import address_of, without_credentials

_BATCH = 500


class Found(NamedTuple):
    collection: str
    key: str
    url: str
    title: str
    run: int | None  # the latest that has it


def find_page(database: Database, url: str, collection: str | None) -> list[Found]:
    """The page at any spelling of `url`, in the collection or else in each that has it, the likeliest to be meant first."""
    try:
        rows = database.read("features/find_page", name=collection, key=address_of(url).key)
    except ValueError:
        rows = []
    if not rows:
        place = "The graph" if collection is None else f"The collection {collection!r}"
        raise InputError(
            f"{place} has no page {without_credentials(url)[:200]}. Give a whole URL, as `hypergraph show` does."
        )
    return [Found(**row) for row in rows]


def similar_pages(database: Database, url: str, collection: str | None, limit: int) -> Similar:
    page = find_page(database, url, collection)[0]
    asked = {"url": page.url, "collection": page.collection, "limit": limit}
    lists = (database.read(f"browse/{kind}", **asked) for kind in ("cocited", "coupled"))
    cocited, coupled = ([Neighbour(row["url"], row["title"], row["count"]) for row in rows] for rows in lists)
    return Similar(PageRef(page.url, page.title), cocited, coupled)


def explain_page(database: Database, url: str, collection: str | None, run: int | None) -> Explanation:
    if collection is None and run is None:
        likeliest = max(find_page(database, url, None), key=lambda found: found.run or 0)
        collection, run = likeliest.collection, likeliest.run
    head = find_run(database, collection, run)
    _, key, own_url, title, _ = find_page(database, url, head["collection"])[0]
    page = PageRef(own_url, title)
    (row,) = database.read("results/explain", key=key, run=head["id"])
    if (fit := row["fit"]) is None:
        if row["reason"] is None:
            raise InputError(
                f"{page.url} is not in run {head['id']} of {head['collection']}. Add it to that with `hypergraph assign`."
            )
        return Explanation(page, None, row["reason"])
    runner_up = fit.get("runnerUp")
    return Explanation(
        PageRef(fit["url"], fit["title"], fit.get("rank")),
        row["number"],
        row["labels"][row["number"] - 1],
        fit["similarity"],
        fit["poorFit"],
        fit.get("duplicateOf"),
        runner_up,
        runner_up and row["labels"][runner_up - 1],
        runner_up and fit["runnerUpSimilarity"],
        *(dict(zip(fit[view], fit[f"{view}Pull"], strict=True)) for view in ("words", "outLinks", "inLinks")),
    )


def links_among(database: Database, collection: Collection, keys: list[str]) -> Iterator[tuple[str, str, int, bool]]:
    """Source, target, count and whether in content, once for each pair however many aliases it went through."""
    wanted = set(keys)
    for batch in chunked(keys, _BATCH):
        rows = database.read("results/links_among", collection=collection.id, keys=batch)
        for source, row in zip(batch, rows, strict=True):
            merged: dict[str, tuple[int, bool]] = {}
            for target, count, in_content in row["links"] or ():
                before = merged.get(target, (0, False))
                merged[target] = before[0] + count, before[1] or in_content
            yield from ((source, target, *merged[target]) for target in sorted(wanted & merged.keys()))


def whole_pages(database: Database, collection: Collection, keys: list[str] | None = None) -> Iterator[Row]:
    """The pages with `keys`, or else all, each with its text and links."""
    if keys is None:
        keys = [row["key"] for row in database.read("features/pages", name=collection.name)]
    for batch in chunked(keys, _BATCH):
        yield from database.read("results/whole_pages", collection=collection.id, keys=batch)
