"""The titles, keywords and openings of some pages, as one row of terms."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from itertools import chain, takewhile

import numpy as np

from hypergraph.graph.pages import PageText
from hypergraph.model.arrays import Flags, Ints
from hypergraph.parsing.words import terms_of, tokenize, written
from hypergraph.topics.naming.wording import Wording

READ_CHARACTERS = 1_500  # of a text, in which its opening is looked for
_OPENING_CHARACTERS = 500
_SENTENCE_END = re.compile(r"\w\w[.!?:](?:\s*$|\s+[A-Z]\w* [a-z])|[。！？]")
# Bylines, addresses and the ends of excerpts
_NO_SUBJECT = re.compile(r"[Bb](?<!\w.)y:?(?: [A-Z][\w.'’-]*){1,3}|://\S*|@\S*|Continue reading|Read more")
_DEFINITION = re.compile(
    r"(?:[^.\n]|\.(?! [A-Z]\w)){1,200}? (?:(?:is|was) (?:an?|the)|ist eine?|est une?|es una?) ([\w -]+)"
)
_JOINERS = frozenset("of and & de du des del di der und von et y".split())
_ARTICLES = frozenset("a an the this that these your its their you how to".split())


class Role(IntEnum):
    NOUN = 0  # or at least not known to be anything else
    MODIFIER = 1  # it ends no phrase
    JOINER = 2  # it neither begins nor ends one
    ARTICLE = 3  # it is in no phrase, and tends to follow a verb
    BREAK = 4


class Terms:
    """Each array has an entry for each term. What a page is defined as counts as a part of its title."""

    def __init__(self, texts: Sequence[PageText], wording: Wording) -> None:
        pieces = []
        for text in texts:
            opening = _opening(text.text)
            head = [wording.site_name.removed_from(text.title), text.keywords, _defined_as(opening, wording), ""]
            pieces += [terms_of("\n".join(head)), terms_of(f"{opening}\n")]
        self._terms = list(chain.from_iterable(pieces))
        piece_numbers = np.repeat(np.arange(len(pieces)), [len(piece) for piece in pieces])
        self.pages: Ints = piece_numbers // 2
        self.in_title: Flags = piece_numbers % 2 == 0
        uses = Counter(self._terms)
        distinct = {term: place for place, term in enumerate(uses)}
        places = np.fromiter(map(distinct.__getitem__, self._terms), np.intp, len(self._terms))
        stems, roles = zip(*(_read(term, wording) for term in distinct), strict=True)
        self.stem_numbers: dict[str, int] = {}
        self.stems: Ints = np.array([self.stem_numbers.setdefault(stem, len(self.stem_numbers)) for stem in stems])[
            places
        ]
        self.roles: Ints = np.array(roles)[places]
        self._stop_words = wording.stop_words
        self._spellings = {term.lower(): term for term in sorted(uses, key=lambda term: uses[term] * _claim(term))}

    def text(self, start: int, length: int) -> str:
        return written(self._terms[start : start + length])

    def capitalised(self, name: str) -> str:
        """With the capitals that the pages give its words, as in MySQL, and with one at its start."""
        words = name.split(" ")
        for place, word in enumerate(words):
            usual = self._spellings.get(word.lower(), word)
            if _has_inner_capital(usual) and not _has_inner_capital(word) and word.lower() not in self._stop_words:
                words[place] = usual
        first = words[0]
        is_word = re.sub("[-'’]", "", first).isalpha() and (len(first) == 1 or not set(first).isdisjoint("aeiouy"))
        if first.islower() and is_word:  # but not such as npm or i2c
            words[0] = first.capitalize()
        return " ".join(words)


def _has_inner_capital(term: str) -> bool:
    return term[1:] != term[1:].lower()


def _claim(term: str) -> int:
    """Of one use of a spelling. Tags and addresses write an acronym in lower case too."""
    return 5 if len(term) <= 3 and term.isupper() else 1


def _opening(text: str) -> str:
    """Its first sentences, without the tables and captions before them, and without a word that was cut."""
    prose = "\n".join(filter(_SENTENCE_END.search, text.splitlines())) or text
    if len(prose) > _OPENING_CHARACTERS:
        prose = prose[:_OPENING_CHARACTERS].rpartition(" ")[0] or prose[:_OPENING_CHARACTERS]
    return _NO_SUBJECT.sub(".", prose)


def _defined_as(opening: str, wording: Wording) -> str:
    """The words after "is a" in its first sentence."""
    found = _DEFINITION.match(opening)
    return " ".join(takewhile(wording.stem_of, found[1].split())) if found else ""


def _read(term: str, wording: Wording) -> tuple[str, Role]:
    """What the spellings of a term share, and its role."""
    lower, tokens = term.lower(), tokenize(term)
    if lower in _JOINERS:
        return "and" if lower == "&" else lower, Role.JOINER
    if term in _ARTICLES:  # with a capital it begins a sentence
        return lower, Role.ARTICLE
    stems = ["" if token in wording.stop_words else wording.stem_of(token) for token in tokens]
    if not any(stems) or any(map(wording.is_barred, tokens, stems, strict=True)):
        return "", Role.BREAK
    is_inflected = lower.endswith(("ed", "ly")) and len(stems[-1]) < len(tokens[-1])
    shared = "-".join(stem or token for stem, token in zip(stems, tokens, strict=True))
    return shared, Role.MODIFIER if is_inflected or lower.endswith(("'s", "’s")) else Role.NOUN
