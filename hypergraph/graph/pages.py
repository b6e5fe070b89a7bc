"""Reading single pages, and a collection's pages for export."""

from collections.abc import Iterator

from hypergraph.errors import InputError
from hypergraph.graph.database import Database, Row
from hypergraph.graph.runs import find_run
from hypergraph.parsing.urls import address_of, without_credentials
from hypergraph.results import Explanation, Neighbour, PageRef, Similar

_BATCH = 500


def find_page(database: Database, url: str) -> tuple[str, PageRef]:
    """The page's key and name, from any spelling of its URL."""
    try:
        rows = database.read("features/find_page", key=address_of(url).key)
    except ValueError:
        rows = []
    if not rows:
        raise InputError(
            f"The graph has no page {without_credentials(url)[:200]}. Give a whole URL, as `hypergraph show` does."
        )
    return rows[0]["key"], PageRef(rows[0]["url"], rows[0]["title"])


def similar_pages(database: Database, url: str, limit: int) -> Similar:
    _, page = find_page(database, url)
    lists = (database.read(f"browse/{kind}", url=page.url, limit=limit) for kind in ("cocited", "coupled"))
    cocited, coupled = ([Neighbour(row["url"], row["title"], row["count"]) for row in rows] for rows in lists)
    return Similar(page, cocited, coupled)


def explain_page(database: Database, url: str, collection: str | None, run: int | None) -> Explanation:
    key, page = find_page(database, url)
    if collection is None and run is None:
        run = database.read("results/latest_run_of", key=key)[0]["id"]
    head = find_run(database, collection, run)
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


def links_among(database: Database, keys: list[str]) -> Iterator[tuple[str, str, int, bool]]:
    """Source, target, count and whether in content, once for each pair however many aliases it went through."""
    wanted = set(keys)
    for start in range(0, len(keys), _BATCH):
        batch = keys[start : start + _BATCH]
        for source, row in zip(batch, database.read("results/links_among", keys=batch), strict=True):
            merged: dict[str, tuple[int, bool]] = {}
            for target, count, in_content in row["links"] or ():
                before = merged.get(target, (0, False))
                merged[target] = before[0] + count, before[1] or in_content
            yield from ((source, target, *merged[target]) for target in sorted(wanted & merged.keys()))


def whole_pages(database: Database, collection: str) -> Iterator[Row]:
    """Each page with its text and links, a batch at a time."""
    keys = [row["key"] for row in database.read("features/pages", name=collection)]
    for start in range(0, len(keys), _BATCH):
        yield from database.read("results/whole_pages", name=collection, keys=keys[start : start + _BATCH])
