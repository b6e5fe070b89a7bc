"""The words of one page's text that can carry a link to another: a stretch of that page's title."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice, pairwise, takewhile
from typing import NamedTuple

from more_itertools import ilen, locate, takewhile_inclusive, unique_everseen

from hypergraph.parsing.words import sentences_of, spans_of

LEAST_SHARE = 0.5  # of a title's weight, which an anchor has more than

_JOINING = re.compile(r"[\w '’&/+#-]*|[:.,] ?")  # what may stand between two words of an anchor
_CODE = re.compile(r"\[ | \]|[{}=<>|\\$@]|\w\(\w|\w;(?:$| [A-Z])")
_TAGS = re.compile(r"(?:[a-z0-9-]+, )+[a-z0-9-]+")
_ATTACHED = (".", "/", "-", "::")  # between the parts of one name
_LEAST_PROSE = 5  # words beside the anchor. A shorter line may be a heading or a cell, and must have the whole title
_SENTENCE_CHARACTERS = 400
_LOOKED_AT = 20  # places in a text, for one title


class Title(NamedTuple):
    text: str
    tokens: tuple[str, ...]
    weights: tuple[float, ...]  # of each token: the fewer pages have it, the more


class Anchor(NamedTuple):
    words: str
    sentence: str
    share: float  # of the title's weight
    is_exact: bool  # it is the whole title, word for word
    is_name: bool  # it has the title's capitals, where a common word would have none
    is_in_prose: bool


def anchors_in(texts: Sequence[tuple[str, Sequence[Title]]]) -> list[list[Anchor | None]]:
    """For each text and each of its titles: the first of the heaviest stretches of that title in a sentence."""
    found = []
    for text, titles in texts:
        folded = text.replace("İ", "i").lower()  # no other letter changes its length
        found.append([_best_anchor(text, folded, title) for title in titles])
    return found


def _best_anchor(text: str, folded: str, title: Title) -> Anchor | None:
    places = (match.start() for match in _sign_of(title).finditer(folded) if not _within_a_word(folded, match.start()))
    sentences = unique_everseen(_sentence_at(text, place) for place in islice(places, _LOOKED_AT))
    anchors = filter(None, (anchor_in(sentence, title) for sentence in sentences))
    enough = takewhile_inclusive(lambda one: one.share < 1 or not one.is_in_prose, anchors)
    return max(enough, key=lambda one: (one.share, one.is_in_prose, one.is_name), default=None)


def _within_a_word(folded: str, place: int) -> bool:
    return place > 0 and "a" <= folded[place - 1] <= "z" and folded[place].isascii()


@lru_cache(maxsize=1 << 14)
def _sign_of(title: Title) -> re.Pattern[str]:
    """Finds quickly, in a text in lower case, the places where an anchor may be."""
    enough = LEAST_SHARE * sum(title.weights)
    stretches = []
    for start in locate(title.weights):
        totals = accumulate(title.weights[start:])
        if length := next((length for length, total in enumerate(totals, 1) if total > enough), None):
            tokens = title.tokens[start : start + length]
            stretches.append(r"s?\W{0,3}".join(re.escape(_singular(token)) for token in tokens))
    return re.compile(f"(?:{'|'.join(stretches) or '(?!)'})s?(?!(?<=[a-z])[a-z])")


def _sentence_at(text: str, place: int) -> str:
    """The one that has the character at that place."""
    before = text[max(place - _SENTENCE_CHARACTERS, 0) : place + 1].rpartition("\n")[2]
    after = text[place : place + _SENTENCE_CHARACTERS + 1].partition("\n")[0]
    return sentences_of(before)[-1][:-1] + sentences_of(after)[0]


def anchor_in(sentence: str, title: Title) -> Anchor | None:
    """The heaviest. A part of a title has two words or more: "Semantic" says nothing of "Semantic versioning"."""
    if len(sentence) > _SENTENCE_CHARACTERS or _CODE.search(sentence) or _TAGS.fullmatch(sentence):
        return None
    spans = spans_of(sentence)
    tokens = [token for token, _, _ in spans]
    gaps = [sentence[before[2] : after[1]] for before, after in pairwise(spans)]
    anchors = []
    for start, place, length in _stretches(list(map(_singular, tokens)), gaps, list(map(_singular, title.tokens))):
        while length < len(title.tokens) and length and not title.weights[place + length - 1]:
            length -= 1
        weights, end = title.weights[place : place + length], start + length
        is_whole, beside = length == len(title.tokens), len(tokens) - length
        is_enough = (is_whole and beside) or (ilen(filter(None, weights)) > 1 and weights[0] and beside >= _LEAST_PROSE)
        if is_enough and not _is_part_of_a_name(sentence, spans, gaps, start, end):
            words = sentence[spans[start][1] : spans[end - 1][2]]
            is_name = words in title.text and not (words[1:] if start == 0 else words).islower()
            share, is_exact = sum(weights) / sum(title.weights), tuple(tokens[start:end]) == title.tokens
            anchors.append(Anchor(words, sentence, share, is_exact, is_name, beside >= _LEAST_PROSE))
    return max(anchors, key=lambda anchor: anchor.share, default=None)


@lru_cache(maxsize=1 << 16)
def _singular(token: str) -> str:
    """A stem would take "diagonal" for "Diagonalization". An identifier has no plural."""
    return token if "_" in token else token.removesuffix("s") or token


def _is_part_of_a_name(sentence: str, spans: list[tuple[str, int, int]], gaps: list[str], start: int, end: int) -> bool:
    """As "DEALLOCATE" is of "DEALLOCATE DESCRIPTOR", and "django.core" of "django.core.mail"."""

    def are_one(place: int) -> bool:
        """This token and the next. A sentence's first word has a capital in any case."""
        if not 0 <= place < len(gaps):
            return False
        first, second = (sentence[begin:stop] for _, begin, stop in spans[place : place + 2])
        have_capitals = (first[0].isupper() if place or start == 0 else first.isupper()) and second[0].isupper()
        return gaps[place] in _ATTACHED or (gaps[place] == " " and have_capitals)

    return are_one(start - 1) or are_one(end - 1)


def _stretches(tokens: list[str], gaps: list[str], title: list[str]) -> Iterator[tuple[int, int, int]]:
    """Each run of tokens that the title has too: where it starts in each, and its length. `gaps` stand between tokens."""
    for start in locate(tokens, set(title).__contains__):
        for place in locate(title, tokens[start].__eq__):
            most = min(len(tokens) - start, len(title) - place)
            goes_on = (
                tokens[start + n] == title[place + n] and _JOINING.fullmatch(gaps[start + n - 1])
                for n in range(1, most)
            )
            yield start, place, 1 + ilen(takewhile(bool, goes_on))
