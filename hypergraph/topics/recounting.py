"""Counting words again from the pages' stored text, for the EM options that the graph's counts cannot serve."""

from collections import Counter

import numpy as np
from scipy import sparse

from hypergraph import limits
from hypergraph.clustering.weighting import shared_columns
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.pages import PageText, texts_of
from hypergraph.model.features import WordView
from hypergraph.model.options import EmOptions
from hypergraph.model.stored import StoredPage
from hypergraph.parsing.language import snowball_stemmer, stems_of
from hypergraph.parsing.words import is_word, stemmer_for, tokenize

_WEB_WORDS = "browse click contact email home homepage link links online page site visit web website welcome www"


def recounted(
    database: Database, collection: Collection, pages: list[StoredPage], ignored: set[str], em: EmOptions
) -> WordView:
    if em.stop_words == "web":
        ignored = ignored | stems_of(_WEB_WORDS.split(), {page.language for page in pages})
    texts = texts_of(database, collection, [page.key for page in pages], limits.PAGE_BYTES)
    forms: dict[tuple[str, str], int] = {}  # the column of each stem and token
    rows, columns, counts = [], [], []
    for row, (page, text) in enumerate(zip(pages, texts, strict=True)):
        stem_of = snowball_stemmer(page.language) if em.stop_words == "none" else stemmer_for(page.language)
        for token, count in _tokens(text, em).items():
            if len(token) >= em.min_length and is_word(token) and (stem := stem_of(token)) and stem not in ignored:
                rows.append(row)
                columns.append(forms.setdefault((stem, token), len(forms)))
                counts.append(count)
    entries = (np.array(counts, np.float32), (np.array(rows, np.int32), np.array(columns, np.int32)))
    by_form = sparse.csr_array(entries, shape=(len(pages), len(forms)))
    words = WordView.of_forms(by_form, [stem for stem, _ in forms], [token for _, token in forms])
    if em.keep_singletons:
        return words
    kept = shared_columns(words.counts)
    return WordView(words.counts[:, kept], [words.stems[i] for i in kept], [words.words[i] for i in kept])


def _tokens(page: PageText, em: EmOptions) -> Counter[str]:
    tokens: Counter[str] = Counter()
    if len(page.title + page.text + page.keywords + page.description) >= em.min_characters:
        for text, weight in ((page.text, 1), (page.title, em.title_weight), (page.keywords, em.keywords_weight)):
            tokens += Counter({token: count * weight for token, count in Counter(tokenize(text)).items()})
    return tokens
