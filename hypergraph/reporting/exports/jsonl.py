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
        listing = {name: value for name, value in (("label", page.label), ("rank", page.rank)) if value is not None}
        optional = asdict(page.metadata) | {
            "kind": page.metadata.kind or CONTENT,
            "canonical": page.canonical,
            "link_counts": {link.url: link.count for link in page.links if link.count > 1},
            "navigation_links": [link.url for link in page.links if not link.in_content],
            "nofollow_links": [link.url for link in page.links if link.nofollow],
        }
        # Escaped, the line is the same in every locale, and no reader can split it at a Unicode line separator.
        file.write(json.dumps(row | listing | {name: value for name, value in optional.items() if value}) + "\n")
