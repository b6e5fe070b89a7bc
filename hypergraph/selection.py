"""Which pages of a collection a clustering sees, and with which features."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from hypergraph.clustering import Clustering, cluster
from hypergraph.clustering.views import Ints
from hypergraph.clustering.workers import THREADS, Workers
from hypergraph.errors import InputError
from hypergraph.graph import runs
from hypergraph.graph.database import Database
from hypergraph.graph.features import Features, StoredPage, Vocabulary, collection_pages, read_features
from hypergraph.options import ClusterOptions, EmOptions, Subset
from hypergraph.parsing.language import code_of, stemmer
from hypergraph.parsing.words import folder_for, is_word, tokenize

_WEB_WORDS = "browse click contact email home homepage link links online page site visit web website welcome www"


@dataclass(frozen=True)
class Selection:
    collection: str
    subset: Subset
    features: Features
    left_out: list[tuple[StoredPage, str]]  # with the reason
    ignored: set[str]  # stems

    def cluster(self, options: ClusterOptions, workers: Workers = THREADS) -> Clustering:
        """Only counts, and which texts are the same, reach the clustering: no URL and no label."""
        counts = self.features.counts
        return cluster(*counts.views, counts.links, options=options, copies=self.copies(), workers=workers)

    def copies(self) -> Ints:
        """For each page, the row of the first that has its text."""
        first: dict[object, int] = {}
        return np.array(
            [first.setdefault(page.text_digest or row, row) for row, page in enumerate(self.features.pages)]
        )


def select(database: Database, collection: str, subset: Subset, em: EmOptions) -> Selection:
    everything = collection_pages(database, collection)
    if not everything:
        raise InputError(f"The collection {collection!r} has no pages. Import or crawl some first.")
    reasons: dict[str, str] = {}
    if (within := subset.within) is not None:
        parent = runs.load_run(database, collection, subset.run)
        subset = replace(subset, run=parent.id)
        inside = set(parent.cluster(within).pages)
        reason = f"outside cluster {within} of run {parent.id}"
        reasons |= {page.key: reason for page in everything if page.url not in inside}
    if subset.language:
        reasons |= {page.key: f"in {page.language}" for page in everything if page.language != code_of(subset.language)}
    pages = sorted((page for page in everything if page.key not in reasons), key=lambda page: page.url)
    if not pages:
        languages = ", ".join(sorted({page.language for page in everything}))
        raise InputError(f"No page is left to cluster. The pages of {collection!r} are in: {languages}.")
    query = database.read("results/query", name=collection)[0]["query"]
    subset = replace(subset, ignore_words=f"{query or ''} {subset.ignore_words}".strip())
    ignored = stems_of(tokenize(subset.ignore_words), pages)
    features = read_features(database, pages, ignored=ignored, outside_links=subset.outside_links)
    if em.recounts:
        features = _recounted(database, features, ignored, em)
    return Selection(
        collection, subset, features, [(p, reasons[p.key]) for p in everything if p.key in reasons], ignored
    )


def stems_of(tokens: Iterable[str], pages: Sequence[StoredPage]) -> set[str]:
    languages = {page.language for page in pages}
    return {stemmer(language)(token) for token in tokens for language in languages}


def _recounted(database: Database, features: Features, ignored: set[str], em: EmOptions) -> Features:
    """The word view from the pages' stored text, for the EM options that the graph's counts cannot serve."""
    ignored = ignored | (stems_of(_WEB_WORDS.split(), features.pages) if em.stop_words == "web" else set())
    texts = database.read("features/texts", keys=[page.key for page in features.pages], characters=2**30)
    forms: dict[str, Counter[str]] = {}
    entries: Counter[tuple[int, str]] = Counter()
    for row, (page, text) in enumerate(zip(features.pages, texts, strict=True)):
        if sum(map(len, text.values())) < em.min_characters:
            continue
        fold = stemmer(page.language) if em.stop_words == "none" else folder_for(page.language)
        for part, times in (("text", 1), ("title", em.title_weight), ("keywords", em.keywords_weight)):
            for token, count in Counter(tokenize(text[part]) if times else ()).items():
                if len(token) >= em.min_length and is_word(token) and (stem := fold(token)) and stem not in ignored:
                    entries[row, stem] += count * times
                    forms.setdefault(stem, Counter())[token] += count
    spread = Counter(stem for _, stem in entries)
    stems = sorted(stem for stem in spread if em.keep_singletons or spread[stem] > 1)
    column = {stem: position for position, stem in enumerate(stems)}
    kept = np.array(
        [(row, column[stem], count) for (row, stem), count in entries.items() if stem in column], int
    ).reshape(-1, 3)
    words = sparse.csr_array((kept[:, 2].astype(np.float32), (kept[:, 0], kept[:, 1])), shape=(len(texts), len(stems)))
    vocabulary = Vocabulary(stems, [forms[stem].most_common(1)[0][0] for stem in stems])
    return replace(features, vocabulary=vocabulary, counts=replace(features.counts, words=words))
