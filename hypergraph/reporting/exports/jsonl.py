"""A collection as JSON Lines, in the form that `import` reads."""

import json
from dataclasses import asdict
from typing import TextIO

from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.pages import whole_pages
from hypergraph.model.records import CONTENT


def write_jsonl(database: Database, collection: Collection, file: TextIO) -> None:
    for page in whole_pages(database, collection):
        row = {"url": page.url, "title": page.title, "text": page.text, "links": [link.url for link in page.links]}
        may_be_zero = {"label": page.label, "rank": page.rank, "times_cited": page.metadata.times_cited}
        listing = {name: value for name, value in may_be_zero.items() if value is not None}
        optional = asdict(page.metadata) | {
            "kind": page.metadata.kind or CONTENT,
            "canonical": page.canonical,
            "fetched": page.fetched,
            "link_titles": {link.url: link.title for link in page.links if link.title},
            "link_counts": {link.url: link.count for link in page.links if link.count > 1},
            "navigation_links": [link.url for link in page.links if not link.in_content],
            "nofollow_links": [link.url for link in page.links if link.nofollow],
        }
        # Escaped, the line is the same in every locale, and no reader can split it at a Unicode line separator.
        file.write(json.dumps(row | listing | {name: value for name, value in optional.items() if value}) + "\n")
