"""Pages for the tests."""

import io
import json
import random
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from hypergraph import CrawlOptions
from hypergraph.model.records import Document, Page, Remark, Skip
from hypergraph.parsing.pages import parse
from hypergraph.sources.archives.choosing import BestCaptures
from hypergraph.sources.literature.papers import Papers
from hypergraph.sources.plan import plan

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "mercury"
SITE = "https://site.test/"
TOPICS = {
    "garden": "tulip compost seedling orchard pruning trellis blossom mulch greenhouse hedge",
    "sailing": "anchor harbour rudder mast keel regatta tide buoy galley compass",
    "baking": "flour yeast oven dough pastry butter crust knead sugar whisk",
}


def html(title="", text="", links=(), head=""):
    anchors = "".join(f'<a href="{link}"></a>' for link in links)
    return f"<!doctype html><html><head><title>{title}</title>{head}</head><body><p>{text}</p>{anchors}</body></html>"


def page(name, text="", links=(), **more):
    return {"url": SITE + name, "title": "", "text": text, "links": [SITE + link for link in links], **more}


def planted(sizes=(10, 10, 10), seed=0):
    """Pages of clear topics, each using its topic's words and linking within it."""
    rng = random.Random(seed)
    pages = []
    for (topic, words), size in zip(TOPICS.items(), sizes, strict=False):
        for number in range(size):
            links = [f"{topic}/{other}" for other in rng.sample(range(size), min(3, size)) if other != number]
            text = " ".join([*rng.choices(words.split(), k=25), "common", "shared"])
            pages.append(page(f"{topic}/{number}", text, links, title=f"{topic} {number}", label=topic))
    return pages


SUBTOPICS = {
    "garden": {"roses": "rose thorn petal aphid rambler", "ponds": "pond lily newt algae liner"},
    "sailing": {"knots": "knot bowline hitch splice cleat", "charts": "chart bearing sextant beacon fathom"},
    "baking": {"bread": "bread loaf starter rye crumb", "cakes": "cake icing sponge ganache tier"},
}


def nested(each=10, seed=0, topics=SUBTOPICS, first=0):
    """Pages of two subtopics in each of three topics, with no links. The numbers in their URLs begin at `first`."""
    rng = random.Random(seed)
    return [
        page(
            f"{name}-{number}",
            " ".join(rng.choices(TOPICS.get(topic, words).split(), k=40) + rng.choices(words.split(), k=6)),
            title=f"{topic} {name} {number}",
            label=name,
        )
        for topic, subtopics in topics.items()
        for name, words in subtopics.items()
        for number in range(first, first + each)
    ]


def exported(graph, collection=None):
    """A collection's pages by URL."""
    file = io.StringIO()
    graph.export("jsonl", file, collection)
    return {row["url"]: row for row in map(json.loads, file.getvalue().splitlines())}


def write_jsonl(path, pages):
    path.write_text("".join(json.dumps(page) + "\n" for page in pages))
    return path


def write_site(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def groups(run):
    return [sorted(cluster.pages) for cluster in run.clusters]


def snapshot(cypher):
    """The whole graph, but for times and the marks of single imports."""
    passing = {"created", "updated", "visit", "crawl", "lastRun", "lastCollection"}

    def steady(properties):
        return sorted((name, value) for name, value in properties.items() if name not in passing)

    nodes = cypher("MATCH (n) RETURN labels(n), properties(n)")
    ties = cypher("MATCH (a)-[r]->(b) RETURN [a.key, a.number, type(r), b.key, b.number], properties(r)")
    return sorted(repr((name, steady(properties))) for name, properties in nodes + ties)


def hub(*paths):
    return {"/": html("Home", "home", paths)} | {path: html(path, "text") for path in paths}


def moved(location, status=301):
    return status, {"Location": location}, ""


class Read(NamedTuple):
    pages: dict  # by URL
    skips: list  # their reasons
    remarks: list
    others: list


def read(*paths, base_url=None):
    """What an import would store of these files, without a database."""
    with ExitStack() as scratch:
        planned = plan(paths, base_url, CrawlOptions(), scratch)
        items = [*chain(*planned.files), *BestCaptures(planned.archives, {}), *Papers(planned.exports, {})]
    records = [parse(item) if isinstance(item, Document) else item for item in items]
    return Read(
        {record.address.url: record for record in records if isinstance(record, Page)},
        [record.reason for record in records if isinstance(record, Skip)],
        [record.text for record in records if isinstance(record, Remark)],
        [record for record in records if not isinstance(record, Page | Skip | Remark)],
    )


def links_of(parsed):
    return [link[0] for link in parsed.links.values()]
