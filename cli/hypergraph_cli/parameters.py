"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hypergraph import InputError
from hypergraph.model.options import NO_LIMIT, Extractor, Method

Collection = Annotated[str | None, Option("--collection", "-c", help="The collection. By default the latest.")]
NewCollection = Annotated[
    str | None, Option("--collection", "-c", help="The collection to add to. By default it is named after the source.")
]
PageName = Annotated[str, Argument(metavar="PAGE", help="Its URL, DOI or title, or the path of a note.")]
RunId = Annotated[int | None, Option("--run", "-r", help="The run. By default the collection's latest.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Force = Annotated[
    bool, Option("--force", help="Take every answer at its word, even if that loses much of the collection.")
]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask.")]
ReportPath = Annotated[
    Path | None, Option("--output", "-o", help="The report's file. By default hypergraph-COLLECTION.html.")
]
Csv = Annotated[bool, Option("--csv", help="Print CSV.")]
Limit = Annotated[int, Option("--limit", "-n", min=1, max=NO_LIMIT, help="The most rows in a list.")]

K = Annotated[int | None, Option("-k", "--k", help="The number of clusters at the top level. By default it is chosen.")]
MethodName = Annotated[Method, Option("--method", help="How to cluster.")]
WeightList = Annotated[
    str | None,
    Option("--weights", metavar="D,F,B", help="Of words, out-links and in-links. 1,0,0 clusters on words alone."),
]
Seed = Annotated[int, Option("--seed", help="The same seed and pages give the same clusters from scratch.")]

Scheduler = Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")]
BaseUrl = Annotated[str | None, Option("--base-url", help="The URL under which a folder is published.")]
ExtractorName = Annotated[
    Extractor,
    Option("--extractor", help="auto learns each site's template, and uses trafilatura where it has too few pages."),
]


def parse_weights(text: str | None) -> tuple[float, float, float] | None:
    if text is None:
        return None
    try:
        words, out_links, in_links = map(float, text.split(","))
    except ValueError:
        raise InputError(
            f"--weights takes three numbers with commas between them, such as 0.6,0.2,0.2, not {text!r}."
        ) from None
    return words, out_links, in_links
