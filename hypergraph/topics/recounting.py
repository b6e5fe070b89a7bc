"""Counting words again from the pages' stored text, for the EM options that the graph's counts cannot serve."""

from collections import Counter
from dataclasses import replace

import numpy as np
from scipy import sparse

from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.features import Features, Vocabulary, texts_of
from hypergraph.model.options import EmOptions
from hypergraph.parsing.language import stemmer, stems_of
from hypergraph.parsing.words import folder_for, is_word, tokenize

_WEB_WORDS = "browse click contact email home homepage link links online page site visit web website welcome www"


def recounted(
    database: Database, collection: Collection, features: Features, ignored: set[str], em: EmOptions
) -> Features:
    if em.stop_words == "web":
        ignored = ignored | stems_of(_WEB_WORDS.split(), {page.language for page in features.pages})
    texts = texts_of(database, collection, [page.key for page in features.pages], 2**30)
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
