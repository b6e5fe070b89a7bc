"""Finding and ranking the stored pages that match a query."""

import math
import re

from more_itertools import longest_common_prefix

from hypergraph import limits
from hypergraph.errors import InputError
from hypergraph.graph import search
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.parsing.words import stemmer_for, tokenize

_TERMS = re.compile(r'"([^"]*)"|(\S+)')
_SATURATION, _LENGTH_SHARE = 1.2, 0.75  # BM25's usual k1 and b


def best_pages(database: Database, among: list[Collection], query: str, limit: int) -> list[search.Match]:
    """By BM25 within these collections alone. Of a page that several have, the first one's counts."""
    terms = [phrase or word for phrase, word in _TERMS.findall(query)]
    if len(terms) > limits.QUERY_TERMS:
        raise InputError(f"The query has more than {limits.QUERY_TERMS} words. Shorten it.")
    order = {collection.id: place for place, collection in enumerate(among)}
    found = sorted(search.matches(database, among, terms), key=lambda match: -order[match.collection])
    matches = list({match.key: match for match in found}.values())
    if not matches:
        return []
    languages = search.languages(database, among)
    mean_length = sum(match.words for match in matches) / len(matches) or 1
    titles = {match: tokenize(match.title) for match in matches}
    scores = dict.fromkeys(matches, 0.0)
    for token in sorted(set(tokenize(query))):
        stemmers = [stemmer_for(language) for language in languages]
        if not (stems := {stem_of(token) for stem_of in stemmers} - {""}):
            continue
        beginning = "".join(longest_common_prefix([token, *stems]))
        uses = search.uses(database, among, beginning, stems)
        rarity = math.log(1 + (sum(languages.values()) - len(uses) + 0.5) / (len(uses) + 0.5))
        for match in matches:
            count = uses.get((match.collection, match.key), 0)
            damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * match.words / mean_length)
            scores[match] += rarity * count / (count + damping)
            if any(stem_of(word) in stems for word in titles[match] for stem_of in stemmers):
                scores[match] += 2 * rarity / len(titles[match]) ** 0.5
    return sorted(matches, key=lambda match: (-scores[match], match.key))[:limit]
