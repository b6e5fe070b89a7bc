"""How well references are matched without their DOIs, and whether the most cited works are metaknowledge's.

    uv run --group bench benchmarks/citations.py EXPORT ...

Each EXPORT is a plain Web of Science text file.
"""

import re
import sys
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path

import metaknowledge
import msgspec

from harness import header, hypergraph, row, throwaway_server
from hypergraph import CrawlOptions
from hypergraph.parsing.dois import dois_in
from hypergraph.sources.literature.matching import Work
from hypergraph.sources.literature.papers import Papers
from hypergraph.sources.literature.record import Export
from hypergraph.sources.literature.references import Mention
from hypergraph.sources.plan import plan


def without_doi(reference):
    return re.sub(r", DOI .*", "", reference)


def unmatched():
    """For a reference that says too little without its DOI."""
    return Work(Mention(), [], "", has_record=False)


def print_matching(files):
    entries = [entry for export in plan(files, None, CrawlOptions(), ExitStack()).exports for entry in export.entries]
    hidden = [msgspec.structs.replace(entry, references=tuple(map(without_doi, entry.references))) for entry in entries]
    works, _ = Papers([Export(hidden, [])], {}).cited_works()
    own = {name for entry in entries for name in entry.identifiers}
    proven = [
        (max((f"doi:{doi}" for doi in dois), key=own.__contains__), works.get(without_doi(text)) or unmatched())
        for entry in entries
        for text in entry.references
        if (dois := dois_in(text))
    ]

    header("Citations of", "That DOIs prove", "Still matched", "Matches", "False")
    matches = [
        doi in work.identifiers for doi, work in proven if work.has_record and "doi:" in str(work.identifiers)
    ]  # a paper without a DOI proves nothing
    inside = sum(doi in own for doi, _ in proven)
    row(
        "papers in the export",
        inside,
        f"{sum(matches) / inside:.1%}",
        len(matches),
        f"{1 - sum(matches) / len(matches):.2%}",
    )

    # Outside it, a citation is matched if it is with most of its DOI's, and false if most of that node's have another.
    outside = [(doi, work) for doi, work in proven if doi not in own]
    by_doi, by_work = defaultdict(Counter), defaultdict(Counter)
    for doi, work in outside:
        by_doi[doi][work] += 1
        by_work[work][doi] += 1
    repeated, joined = ([uses for uses in groups.values() if uses.total() > 1] for groups in (by_doi, by_work))
    found, right = (sum(max(uses.values()) - 1 for uses in groups) for groups in (repeated, joined))
    possible, made = (sum(uses.total() - 1 for uses in groups) for groups in (repeated, joined))
    row("works outside it, after the first", possible, f"{found / possible:.1%}", made, f"{1 - right / made:.2%}")


def print_most_cited(files):
    records = metaknowledge.RecordCollection(set())
    for file in files:
        records |= metaknowledge.RecordCollection(str(file))
    theirs = Counter(name for record in records for name in {citation.ID() for citation in record.get("citations", [])})
    with throwaway_server():
        hypergraph("import", *files)
        ours = hypergraph("query", "authorities", "-p", "limit=10")
    header("Hypergraph", "Citations", "metaknowledge", "Citations")
    for work, (name, count) in zip(ours, theirs.most_common(10), strict=True):
        row(work["title"], work["links"], name, count)


if __name__ == "__main__":
    exports = [Path(name) for name in sys.argv[1:]]
    print_matching(exports)
    print_most_cited(exports)
