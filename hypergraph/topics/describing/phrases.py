"""A label for each cluster: a short phrase that its pages use and the others' do not."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from hypergraph.parsing.words import folder_for, tokenize

_TITLE_PARTS = re.compile(r"\s+[-|–—·»:]+\s+|\s*[|—·»]\s*")
_PHRASE_BREAK = re.compile(r"[^\w\s+#-]+|\s-+\s|\n")
_LENGTH_WORTH = (1.0, 2.0, 2.2)  # of phrases of one, two and three words
_TEXT_WORTH = 0.4  # of a page that has the phrase in its text, beside one that has it in its title
_HUB_WORTH = 0.6  # of the whole cluster, for the title of the page that links to its members
_MOST_CHARACTERS = 48

Phrase = tuple[str, ...]  # of stems


@dataclass(frozen=True)
class Excerpt:
    title: str
    text: str
    language: str


@dataclass(frozen=True)
class Topic:
    """What a cluster is labelled from: its best-fitting pages, its hub, and its keywords by stem with their scores."""

    pages: list[Excerpt]
    hub: Excerpt | None
    keywords: dict[str, tuple[str, float]]


def site_name(titles: Sequence[str]) -> set[str]:
    """The tokens that most titles end with, or begin with, after a separator."""
    titles = titles[:: len(titles) // 1000 + 1]
    for end in (-1, 0):
        parts = (parts[end] for title in titles if len(parts := _TITLE_PARTS.split(title)) > 1)
        counts = Counter(token for part in parts for token in set(tokenize(part)))
        if name := {token for token, count in counts.items() if count > max(0.6 * len(titles), 2)}:
            return name
    return set()


def label_topics(topics: Sequence[Topic], banned: set[str]) -> list[str]:
    """A different label for each topic. `banned` are stems and words that no label may hold."""
    spellings: dict[Phrase, Counter[str]] = {}
    shares = [_shares(topic, banned, spellings) for topic in topics]
    labels: list[str] = []
    for number, (topic, own) in enumerate(zip(topics, shares, strict=True), 1):
        strongest = max((score for _, score in topic.keywords.values()), default=1.0)
        scores = {}
        hub = set(_phrases(topic.hub.title, topic.hub.language, None, banned, spellings)) if topic.hub else set()
        share = own | {phrase: own.get(phrase, 0) + _HUB_WORTH for phrase in hub}
        for phrase, inside in share.items():
            weight = sum(topic.keywords.get(stem, ("", 0.0))[1] for stem in phrase) / len(phrase) / strongest
            weight = max(weight, _HUB_WORTH * (phrase in hub))
            elsewhere = [other.get(phrase, 0) for other in shares if other is not own]
            distinct = inside - sum(elsewhere) / max(len(elsewhere), 1) - max(elsewhere, default=0) / 2
            if distinct > 0 and weight > 0:
                scores[phrase] = distinct * weight**0.5 * _LENGTH_WORTH[len(phrase) - 1]
        ranked = sorted(scores, key=lambda phrase: (-scores[phrase], phrase))[:20]
        texts = [min(spellings[phrase], key=lambda text: (-spellings[phrase][text], text)) for phrase in ranked]
        options = [
            *_combined(ranked, texts, scores),
            *(word for stem, (word, _) in topic.keywords.items() if stem not in banned),
        ]
        taken = {label.lower() for label in labels}
        labels.append(next((text for text in options if text.lower() not in taken), f"Cluster {number}"))
    return labels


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
    fold = folder_for(language)
    for clause in _PHRASE_BREAK.split(text):
        tokens = tokenize(clause)
        stems = ["" if token in banned or fold(token) in banned else fold(token) for token in tokens]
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
