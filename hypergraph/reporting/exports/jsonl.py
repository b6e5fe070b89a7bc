"""A collection as JSON Lines, in the form that `import` reads."""

import json
from collections.abc import Iterable
from typing import Any, TextIO

_OPTIONAL = ("label", "rank", "description", "keywords", "language", "noindex", "canonical")


def write_jsonl(pages: Iterable[dict[str, Any]], file: TextIO) -> None:
    for page in pages:
        links = page["links"]
        extras = {
            "link_counts": {url: count for url, count, _, _ in links if count > 1},
            "navigation_links": [url for url, _, in_content, _ in links if not in_content],
            "nofollow_links": [url for url, _, _, nofollow in links if nofollow],
        }
        row = {"url": page["url"], "title": page["title"], "text": page["text"], "links": [link[0] for link in links]}
        row |= {name: page[name] for name in _OPTIONAL if page[name] is not None}
        # Escaped, the line is the same in every locale, and no reader can split it at a Unicode line separator.
        file.write(json.dumps(row | {name: value for name, value in extras.items() if value}) + "\n")
