"""What a user can ask of a clustering, a search or an export. Light to import, as the CLI's help needs it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from hypergraph.errors import InputError
from hypergraph.model.dates import is_between, iso_date
from hypergraph.model.flags import check_types, option
from hypergraph.model.views import WORDS_ONLY, Views, Weights

Method = Literal["toric", "paper", "em", "agglomerative"]
Linkage = Literal["ward", "average", "complete"]
SearchSource = Literal["graph", "wikipedia", "mediawiki", "searxng"]
Format = Literal["jsonl", "csv", "gexf", "graphml", "ris", "bibtex", "notes", "bloom", "browser"]
CsvTable = Literal["pages", "clusters", "topics", "nuggets"]
Network = Literal["links", "cocitation", "coupling"]
Extractor = Literal["auto", "trafilatura"]
Example = Literal["site", "papers", "notes"]
EmStep = Literal["cosine", "bayes", "hard"]
EmStart = Literal["random", "uniform"]
StopWords = Literal["language", "web", "none"]
EmStop = Literal["settled", "elbow"]

EXAMPLE_FOLDERS = {"site": "mercury", "papers": "papers", "notes": "notes"}
NO_LIMIT = 10**9  # rows
STRONGEST = 10  # co-citation or coupling pairs that a page keeps by default


def check_choice(name: str, value: str, allowed: object) -> None:
    if value not in get_args(allowed):
        raise InputError(f"There is no {name} {value!r}. Choose from: {', '.join(get_args(allowed))}.")


def check_count(name: str, value: int, least: int = 1) -> None:
    if not least <= value <= NO_LIMIT:
        raise InputError(f"{name} must be from {least} to {NO_LIMIT:,}, not {value}.")


@dataclass(frozen=True, kw_only=True)
class EmOptions:
    step: EmStep = option("cosine", "The E step.")
    start: EmStart = option("random", "One random cluster each, or nearly equal memberships.")
    stop: EmStop = option("settled", "When no membership moves by 1e-4, or at the elbow.")
    keep_words: int = option(50, "Words of highest information gain a cluster; 0 for all.")
    smooth: bool = option(False, "Pull memberships towards equality after each step.")
    sharpen: float = option(2.0, "The power of memberships in the M step. Above 1, slight members count for less.")
    drop_count: int = option(0, "Drop words seen this often or less in a page.")
    page_words: int = option(0, "Keep only each page's N most frequent words.")
    nominate: int = option(0, "Use only words that are among some page's N most widespread.")
    title_weight: int = option(1, "How often the title counts.")
    keywords_weight: int = option(0, "How often the META keywords count.")
    stop_words: StopWords = option("language", "Which stop words to drop. web adds such words as click and visit.")
    min_length: int = option(0, "Drop shorter words.")
    keep_singletons: bool = option(False, "Keep words that one page has.")
    min_characters: int = option(0, "Set shorter pages aside, counting the title and META fields too.")

    def __post_init__(self) -> None:
        check_types(self)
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
    """Of words, out-links and in-links. By default they are chosen. A view with no weight has no say in the clusters."""
    seed: int = 0
    climb: bool = False
    """Hill-climb on the weights, by the paper's figure of merit."""
    flat: bool = False
    """Look for no subtopics. Only the default method has any."""
    fresh: bool = False
    """Start from scratch, where a run would otherwise carry on the topics of the last one with the same options."""
    linkage: Linkage = "ward"
    em: EmOptions = EmOptions()

    def __post_init__(self) -> None:
        check_types(self)
        check_choice("method", self.method, Method)
        check_choice("linkage", self.linkage, Linkage)
        if self.k is not None and self.k < 1:
            raise InputError(f"k must be 1 or more, not {self.k}. Leave it out to have it chosen.")
        if not 0 <= self.seed < 2**63:
            raise InputError("The seed must be a whole number from 0 to 2^63 - 1.")
        if self.weights is not None:
            if len(self.weights) != 3 or min(self.weights) < 0 or not 0 < sum(self.weights) < math.inf:
                raise InputError("The weights are three numbers, none negative and not all 0, such as 0.6,0.2,0.2.")
            if self.method == "em" and any(Views(*self.weights).link_views):
                raise InputError("EM uses words only. Leave the weights out, or choose another method.")
        if self.climb and self.method not in ("toric", "paper"):
            raise InputError("Only the toric and paper methods can hill-climb on the weights.")
        if (self.em != EmOptions() and self.method != "em") or (
            self.linkage != "ward" and self.method != "agglomerative"
        ):
            raise InputError("The EM options need the method em, and a linkage needs the method agglomerative.")

    @property
    def view_weights(self) -> Weights | None:
        return None if self.weights is None else Views(*map(float, self.weights))

    @property
    def used_views(self) -> Views[bool]:
        weights = WORDS_ONLY if self.method == "em" else self.view_weights
        return weights.map(bool) if weights else Views(words=True, out_links=True, in_links=True)

    @property
    def weighs_links(self) -> bool:
        """Whether every link gets a trust. Those of a view that takes no part get none."""
        return self.method == "toric" and all(self.used_views.link_views)


@dataclass(frozen=True, kw_only=True)
class Subset:
    """Which of a collection's pages, words and links a clustering sees."""

    ignore_words: str = option("", 'Keep "WORD WORD" out of the features and labels.')
    language: str | None = option(None, "Cluster only the pages in this language, such as de.")
    since: str | None = option(
        None, "Cluster only the pages published then or later: 2020, 2020-06 or 2020-06-15.", metavar="DATE"
    )
    until: str | None = option(None, "Cluster only the pages published then or earlier.", metavar="DATE")
    within: int | str | None = None
    """Only the pages of this cluster, or of a subtopic such as "3.2", to drill down."""
    run: int | None = None
    """The run that `within` refers to, by default the latest."""
    outside_links: bool = option(True, "Count in-links from pages outside a search's results, or a drill-down.")
    links_from: Sequence[str] = option((), "Count this collection's links as in-links too.", metavar="COLLECTION")
    content: Sequence[str] = option(
        (), "Take the URLs that contain this for content, whatever they look like; * is anything."
    )
    listings: Sequence[str] = option(
        (), "Take the URLs that contain this for listings, and set them aside.", flag="--listing"
    )

    def __post_init__(self) -> None:
        check_types(self)
        for name, date in (("since", self.since), ("until", self.until)):
            if date is not None and (not date or iso_date(str(date)) != date):
                raise InputError(f"--{name} takes a year, a month or a day, written as 2020, 2020-06 or 2020-06-15.")
        if self.since and self.until and not is_between(self.since, None, self.until):
            raise InputError("--since is later than --until. Swap them.")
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
        check_types(self)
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
