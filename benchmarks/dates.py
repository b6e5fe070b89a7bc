"""How many of a site's labelled articles get the date that their page shows.

    uv run --group bench benchmarks/dates.py DATA NAME=SELECTOR=FORMAT ...

The date that a page shows is read from the text of the first element that the CSS SELECTOR finds, by that strptime FORMAT.
"""

import csv
import re
import sys
from datetime import date
from pathlib import Path
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from harness import header, hypergraph, row, source_of, throwaway_server


def shown(file, selector, form):
    words = LexborHTMLParser(file.read_bytes()).css_first(selector).text().split()
    pattern = re.sub(r"%[a-zA-Z]", r"\\w+", re.escape(form))
    return date.strptime(re.search(pattern, " ".join(words))[0], form).isoformat()


if __name__ == "__main__":
    header("Site", "Labelled articles", "With the date shown", "With another", "With none")
    with throwaway_server():
        for name, selector, form in (argument.split("=") for argument in sys.argv[2:]):
            folder, _, base = source = source_of(Path(sys.argv[1], name))
            hypergraph("import", *source, "-c", name)
            query = "MATCH (p:Page)-[:IN_COLLECTION]->(:Collection {name: $name}) RETURN p.url AS url, p.date AS date"
            dates = {unquote(page["url"]): page["date"] for page in hypergraph("query", query, "-p", f"name={name}")}
            with Path(sys.argv[1], name, "labels.csv").open(encoding="utf-8") as file:
                urls = [unquote(line["url"]) for line in csv.DictReader(file)]
            right = sum(dates.get(url) == shown(folder / url.removeprefix(base), selector, form) for url in urls)
            none = sum(not dates.get(url) for url in urls)
            row(name, len(urls), f"{right / len(urls):.1%}", len(urls) - right - none, none)
