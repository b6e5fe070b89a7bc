"""A name for each cluster: a short phrase that its pages use and the others' do not."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hypergraph.parsing.words import stemmer_for, tokenize

_PHRASE_BREAK = re.compile(r"[^\w\s+#-]+|\s-+\s|\n")
_LENGTH_WORTH = (1.0, 2.0, 2.2)  # of phrases of one, two and three words
_TEXT_WORTH = 0.4  # of a page that has the phrase in its text, beside one that has it in its title
_CANDIDATES = 20
_INDEX_WORTH = 0.6  # of the whole cluster, for the title of the page that links to its members
_MOST_CHARACTERS = 48

Phrase = tuple[str, ...]  # of stems


@dataclass(frozen=True)
class Excerpt:
    title: str
    text: str
    language: str


class Keyword(NamedTuple):
    word: str
    score: float


@dataclass(frozen=True)
class Topic:
    """What a cluster is named from."""

    pages: list[Excerpt]
    index: Excerpt | None  # the page that links to its members
    keywords: dict[str, Keyword]  # by stem


def name_topics(topics: Sequence[Topic], banned: set[str]) -> list[str]:
    """A different name for each topic. `banned` are stems and words that no name may hold."""
    spellings: dict[Phrase, Counter[str]] = {}
    shares = [_shares(topic, banned, spellings) for topic in topics]
    names: list[str] = []
    for number, (topic, own) in enumerate(zip(topics, shares, strict=True), 1):
        index = topic.index
        in_index = set(_phrases(index.title, index.language, None, banned, spellings)) if index else set()
        scores = _scores(topic, own, [other for other in shares if other is not own], in_index)
        ranked = sorted(scores, key=lambda phrase: (-scores[phrase], phrase))[:_CANDIDATES]
        texts = [min(spellings[phrase], key=lambda text: (-spellings[phrase][text], text)) for phrase in ranked]
        keywords = [keyword.word for stem, keyword in topic.keywords.items() if stem not in banned]
        taken = {name.lower() for name in names}
        free = (text for text in (*_combined(ranked, texts, scores), *keywords) if text.lower() not in taken)
        names.append(next(free, f"Cluster {number}"))
    return names


def _scores(
    topic: Topic, own: dict[Phrase, float], others: list[dict[Phrase, float]], in_index: set[Phrase]
) -> dict[Phrase, float]:
    """A phrase scores by how much more the topic uses it than the `others` do, by its keywords, and by its length."""
    strongest = max((keyword.score for keyword in topic.keywords.values()), default=1.0)
    scores = {}
    for phrase in own.keys() | in_index:
        bonus = _INDEX_WORTH if phrase in in_index else 0.0
        keyness = sum(topic.keywords[stem].score for stem in phrase if stem in topic.keywords) / len(phrase) / strongest
        weight = max(keyness, bonus)
        elsewhere = [other.get(phrase, 0) for other in others]
        distinct = own.get(phrase, 0) + bonus - sum(elsewhere) / max(len(elsewhere), 1) - max(elsewhere, default=0) / 2
        if distinct > 0 and weight > 0:
            scores[phrase] = distinct * weight**0.5 * _LENGTH_WORTH[len(phrase) - 1]
    return scores


def _combined(ranked: list[Phrase], texts: list[str], scores: dict[Phrase, float]) -> Iterator[str]:
    """Each phrase in turn, joined by a second one where that says nearly as much."""
    for place, (phrase, text) in enumerate(zip(ranked, texts, strict=True)):
        for other, more in zip(ranked[place + 1 :], texts[place + 1 :], strict=True):
            fits = len(text) + len(more) < _MOST_CHARACTERS and len(phrase) + len(other) <= 4
            if fits and scores[other] >= 0.6 * scores[phrase] and not set(phrase) & set(other):
                yield f"{text}, {more}"
                break
        yield text


def _shares(topic: Topic, banned: set[str], spellings: dict[Phrase, Counter[str]]) -> dict[Phrase, float]:
    """How much of the topic uses each phrase. One page's turn of phrase is not a topic's."""
    worth: dict[Phrase, float] = {}
    users: Counter[Phrase] = Counter()
    for page in topic.pages:
        found = dict.fromkeys(_phrases(page.text, page.language, topic.keywords, banned, spellings), _TEXT_WORTH)
        found |= dict.fromkeys(_phrases(page.title, page.language, topic.keywords, banned, spellings), 1.0)
        users.update(found.keys())
        for phrase, value in found.items():
            worth[phrase] = worth.get(phrase, 0) + value / len(topic.pages)
    return {phrase: value for phrase, value in worth.items() if users[phrase] >= min(2, len(topic.pages))}


def _phrases(
    text: str, language: str, keywords: Container[str] | None, banned: set[str], spellings: dict[Phrase, Counter[str]]
) -> Iterator[Phrase]:
    """The runs of up to three words without a stop word, and with one of `keywords` if given. `spellings` learns them."""
    stem_of = stemmer_for(language)
    for clause in _PHRASE_BREAK.split(text):
        tokens = tokenize(clause)
        stems = ["" if token in banned or stem_of(token) in banned else stem_of(token) for token in tokens]
        if keywords is not None and not any(stem in keywords for stem in stems):
            continue
        spans = _spans(clause, tokens)
        for start in range(len(stems)):
            for end in range(start + 1, min(start + len(_LENGTH_WORTH), len(stems)) + 1):
                phrase = tuple(stems[start:end])
                if not phrase[-1] or phrase[-1] in phrase[:-1]:
                    break
                written = clause[spans[start][0] : spans[end - 1][1]] if spans else " ".join(tokens[start:end])
                if len(written) <= _MOST_CHARACTERS and (keywords is None or any(stem in keywords for stem in phrase)):
                    spellings.setdefault(phrase, Counter())[" ".join(written.split())] += 1
                    yield phrase


def _spans(clause: str, tokens: list[str]) -> list[tuple[int, int]]:
    """Where each token stands in `clause`; empty if normalising the text changed it."""
    lowered = clause.lower()
    spans, end = [], 0
    for token in tokens:
        start = lowered.find(token, end)
        if start < 0 or len(lowered) != len(clause):
            return []
        spans.append((start, end := start + len(token)))
    return spans
