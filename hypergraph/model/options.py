"""What a user can ask of a clustering. Light to import, as the CLI's help needs it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, get_args

from hypergraph.errors import InputError

Method = Literal["toric", "paper", "em", "agglomerative"]
Linkage = Literal["ward", "average", "complete"]
SearchSource = Literal["graph", "wikipedia", "mediawiki", "searxng"]
Format = Literal["jsonl", "csv", "gexf", "graphml", "bloom", "browser"]
CsvTable = Literal["pages", "clusters", "nuggets"]
Network = Literal["links", "cocitation", "coupling"]
FindingKind = Literal[
    "misfiled", "conflicts", "missing-links", "broken-links", "orphans", "duplicates", "poor-fits", "robots"
]
FINDING_KINDS: dict[FindingKind, str] = {
    "misfiled": "Pages in another topic's folder",
    "conflicts": "Pages whose words and links disagree",
    "missing-links": "Links to add",
    "broken-links": "Broken links",
    "orphans": "Orphans",
    "duplicates": "Duplicates",
    "poor-fits": "Pages that fit no topic well",
    "robots": "Pages with noindex or nofollow",
}
Extractor = Literal["auto", "trafilatura"]
EmStep = Literal["cosine", "bayes", "hard"]
EmStart = Literal["random", "uniform"]
StopWords = Literal["language", "web", "none"]
EmStop = Literal["settled", "elbow"]

STRONGEST = 10  # co-citation or coupling pairs that a page keeps by default


def check_choice(name: str, value: str, allowed: object) -> None:
    if value not in get_args(allowed):
        raise InputError(f"There is no {name} {value!r}. Choose from: {', '.join(get_args(allowed))}.")


def check_export(kind: Format, table: CsvTable, ties: Network, strongest: int) -> None:
    if table != "pages" and kind != "csv":
        raise InputError(f"--table chooses the rows of a CSV file, and this is {kind}. Add --format csv.")
    if ties != "links" and kind not in ("gexf", "graphml"):
        raise InputError(f"--ties chooses the edges of a network, and this is {kind}. Add --format gexf or graphml.")
    if strongest != STRONGEST and ties == "links":
        raise InputError("--strongest limits co-citation or coupling pairs. Add --ties cocitation or coupling.")


@dataclass(frozen=True, kw_only=True)
class EmOptions:
    step: EmStep = "cosine"
    start: EmStart = "random"
    stop: EmStop = "settled"
    keep_words: int = 50
    """The words of highest information gain that each cluster keeps. 0 keeps all."""
    smooth: bool = False
    """Pull memberships towards equality after each step."""
    sharpen: float = 2.0
    """The power to which memberships are raised in the M step. Above 1, a cluster's many slight members count for less."""
    drop_count: int = 0
    """Drop from each page the words that it has this often or less."""
    page_words: int = 0
    """Keep only this many of each page's most frequent words."""
    nominate: int = 0
    """Let each page name this many of its most widespread words, and use only the named ones."""
    title_weight: int = 1
    keywords_weight: int = 0
    """How many times the META keywords count."""
    stop_words: StopWords = "language"
    """Which to drop. `web` adds words such as click and visit to the language's own."""
    min_length: int = 0
    keep_singletons: bool = False
    """Keep the words that only one page has."""
    min_characters: int = 0
    """Set aside shorter pages, counting title, META keywords and description too."""

    def __post_init__(self) -> None:
        numbers = [value for value in vars(self).values() if isinstance(value, int | float)]
        if not all(0 <= value < 1e9 for value in numbers) or not 0 < self.sharpen <= 20:
            raise InputError("The counts in the EM options must be 0 or more, and sharpen above 0 and at most 20.")
        check_choice("EM step", self.step, EmStep)
        check_choice("EM start", self.start, EmStart)
        check_choice("EM stopping rule", self.stop, EmStop)
        check_choice("stop-word list", self.stop_words, StopWords)

    @property
    def recounts(self) -> bool:
        """Whether the words must be counted again from the pages' text, as the graph does not hold them so."""
        names = ("title_weight", "keywords_weight", "stop_words", "min_length", "keep_singletons", "min_characters")
        return any(getattr(self, name) != getattr(EmOptions, name) for name in names)


@dataclass(frozen=True, kw_only=True)
class ClusterOptions:
    k: int | None = None
    """The number of clusters. By default it is chosen."""
    method: Method = "toric"
    weights: tuple[float, float, float] | None = None
    """Of words, out-links and in-links. By default they are chosen. A view with no weight is not used at any stage."""
    seed: int = 0
    climb: bool = False
    """Hill-climb on the weights, by the paper's figure of merit."""
    linkage: Linkage = "ward"
    em: EmOptions = EmOptions()

    def __post_init__(self) -> None:
        check_choice("method", self.method, Method)
        check_choice("linkage", self.linkage, Linkage)
        if self.k is not None and self.k < 1:
            raise InputError(f"k must be 1 or more, not {self.k}. Leave it out to have it chosen.")
        if not 0 <= self.seed < 2**63:
            raise InputError("The seed must be a whole number from 0 to 2^63 - 1.")
        if self.weights is not None:
            if len(self.weights) != 3 or min(self.weights) < 0 or not 0 < sum(self.weights) < math.inf:
                raise InputError("The weights are three numbers, none negative and not all 0, such as 0.6,0.2,0.2.")
            if self.method == "em" and any(self.weights[1:]):
                raise InputError("EM uses words only. Leave the weights out, or choose another method.")
        if self.climb and self.method not in ("toric", "paper"):
            raise InputError("Only the toric and paper methods can hill-climb on the weights.")
        if (self.em != EmOptions() and self.method != "em") or (
            self.linkage != "ward" and self.method != "agglomerative"
        ):
            raise InputError("The EM options need the method em, and a linkage needs the method agglomerative.")


@dataclass(frozen=True, kw_only=True)
class Subset:
    """Which of a collection's pages, words and links a clustering sees."""

    ignore_words: str = ""
    """Words to keep out of the features and labels, besides the query of the search that made the collection."""
    language: str | None = None
    within: int | None = None
    """Only the pages of this cluster, to drill down."""
    run: int | None = None
    """The run that `within` refers to, by default the latest."""
    outside_links: bool = True
    """Whether in-links from pages outside the set count: those of a search's results, or of a drill-down's."""
    links_from: Sequence[str] = ()
    """Other collections whose links to these pages count as in-links."""

    def __post_init__(self) -> None:
        if isinstance(self.links_from, str):
            raise InputError(f"links_from is a list of names, such as [{self.links_from!r}].")
        if self.links_from and not self.outside_links:
            raise InputError("--links-from adds links from outside, and --no-outside-links leaves them out. Give one.")


@dataclass(frozen=True, kw_only=True)
class SearchOptions:
    source: SearchSource = "graph"
    endpoint: str | None = field(default=None, repr=False)
    """A MediaWiki's api.php, or a SearXNG instance."""
    results: int = 200
    in_links: int = 20
    """To ask a wiki for, for each result."""
    within: str | None = None
    """The collection to search, for the source `graph`. By default all but the results of other searches."""
    language: str | None = None
    """Which Wikipedia, or the language to ask SearXNG for."""
    fetch: bool = True
    """Fetch SearXNG's results. Otherwise only their snippets are clustered."""
    delay: float | None = None
    private_hosts: Sequence[str] = ()

    def __post_init__(self) -> None:
        check_choice("source", self.source, SearchSource)
        if not 1 <= self.results <= 10_000 or self.in_links < 0:
            raise InputError("A search takes 1 to 10,000 results, and 0 or more in-links for each.")
        if self.source in ("mediawiki", "searxng") and not self.endpoint:
            raise InputError(f"The source {self.source} needs its URL in --endpoint.")
        if self.source == "graph" and self.endpoint:
            raise InputError("An endpoint needs its kind: add --source mediawiki or --source searxng.")
        if self.within and self.source != "graph":
            raise InputError(
                f"--in chooses among the stored collections, and the source {self.source} is elsewhere. "
                "To count a collection's links to the results, name it with --links-from."
            )

    def unused(self) -> list[str]:
        """The command line's names for the options that were given, and that this source has no use for."""
        is_wiki = self.source in ("wikipedia", "mediawiki")
        idle = {
            "--in-links": self.in_links != SearchOptions.in_links and not is_wiki,
            "--no-fetch": not self.fetch and self.source != "searxng",
            "--delay": self.delay is not None and self.source == "graph",
            "--private-host": bool(self.private_hosts) and self.source == "graph",
        }
        return [option for option, is_idle in idle.items() if is_idle]


RENAMED_OPTIONS: dict[str, str] = {}
"""Runs are stored with their options by name. Whoever renames an option adds its earlier name here, with the new one."""


def options_of(details: dict[str, Any]) -> tuple[ClusterOptions, Subset]:
    """The options that a run was made with, from its `details`. One that it does not name has its default."""
    stored = _by_present_names(details["options"], ClusterOptions)
    stored["em"] = EmOptions(**_by_present_names(stored.get("em", {}), EmOptions))
    if stored.get("weights"):
        stored["weights"] = tuple(stored["weights"])
    return ClusterOptions(**stored), Subset(**_by_present_names(details["subset"], Subset))


def _by_present_names(stored: dict[str, Any], kind: type[ClusterOptions | EmOptions | Subset]) -> dict[str, Any]:
    """Without the options that no longer exist."""
    known = {option.name for option in fields(kind)}
    renamed = {name if name in known else RENAMED_OPTIONS.get(name, name): value for name, value in stored.items()}
    return {name: value for name, value in renamed.items() if name in known}
