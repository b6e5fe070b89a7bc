"""A page's language, and the stop words and stemmer that go with it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import Stemmer
import stopwordsiso

DEFAULT = "en"

# The English list also holds nouns that name topics, and every two-letter country code.
_TOPICAL = frozenset(
    """area areas bill computer copy face faces fire goods group groups information interest line man member members
    men microsoft mill mine move net novel null number numbers order ordering research ring room rooms shell state
    states system test text tip value web width world""".split()
)
_SHORT = frozenset(
    "ah am an as at be by cf co do eg et ex go he ie if in is it ll me mr my no of oh ok on or re so to up us "
    "ve vs we".split()
)
# Languages that are told apart by their stop words. Any other is recognised when a page declares it.
_VOTED = "en de fr es it pt nl sv da no fi pl cs hu ro tr ca id vi ru uk bg el ar fa he hi ko th".split()
_KANA = re.compile("[\u3040-\u30ff]")
_HAN = re.compile("[\u4e00-\u9fff]")


@cache
def stop_words(language: str) -> frozenset[str]:
    listed = frozenset(stopwordsiso.stopwords(language))
    if language == "en":
        return (frozenset(word for word in listed if len(word) > 2) - _TOPICAL) | _SHORT | {"https"}
    return listed


@lru_cache(maxsize=64)
def snowball_stemmer(language: str) -> Callable[[str], str]:
    try:
        stem: Callable[[str], str] = Stemmer.Stemmer(language, 0).stemWord
    except KeyError:
        return str
    return stem


def code_of(tag: str) -> str:
    """The language of a tag such as `pt-BR`, or "" if it is not one."""
    code = re.split("[-_,]", tag.strip().lower())[0]
    return {"nb": "no", "nn": "no"}.get(code, code) if re.fullmatch("[a-z]{2,3}", code) else ""


def language_of(tokens: Counter[str], text: str, declared: str) -> str:
    """Believe the page, unless its text plainly says otherwise: templates often declare `en` for everything."""
    sample = text[:4000]
    if not sample.isascii():
        kana, han = len(_KANA.findall(sample)), len(_HAN.findall(sample))
        if 10 * (kana + han) > len(sample):
            return "ja" if 10 * kana > han or declared == "ja" else "zh"
    votes: Counter[str] = Counter()
    voters = _voters()
    for word in tokens.keys() & voters.keys():
        for language in voters[word]:
            votes[language] += min(tokens[word], 3)  # an identifier that happens to be a stop word decides nothing
    expected = declared or DEFAULT
    best = max(_VOTED, key=votes.__getitem__)
    # Running text is a quarter stop words or more; a list of names, with a few chance hits, is not.
    is_prose = votes[best] >= 3 and 10 * votes[best] >= len(tokens)
    return best if is_prose and votes[best] > 1.5 * votes[expected] and expected in (*_VOTED, "ja", "zh") else expected


@cache
def _voters() -> dict[str, list[str]]:
    voters: dict[str, list[str]] = {}
    for language in _VOTED:
        for word in stop_words(language):
            if len(word) > 1 or not word.isascii():
                voters.setdefault(word, []).append(language)
    return voters


def stems_of(tokens: Iterable[str], languages: set[str]) -> set[str]:
    return {snowball_stemmer(language)(token) for token in tokens for language in languages}
