"""Text to words, and the stem under which each word's forms fold into one feature."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import compress

lazy from icu4py.breakers import WordBreaker

from hypergraph import limits
from hypergraph.model.records import WordCounts
from hypergraph.parsing.language import snowball_stemmer, stop_words

# Scripts that have no spaces between words, or whose vowels are combining marks, which `\w` does not match.
_COMPLEX = re.compile("([\u0590-\u1cff\u3005\u3040-\u30fa\u30fc-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+)")
_WORD = re.compile(r"\w+(?:\+\+(?!\w)|(?<=\b[cf])#)?")
_TERM = re.compile(r"(?:[A-Z]{1,3}/)?\w+(?:[-'’&]\w+|\.(?i:js|net|io)\b)*(?:\+\+|#)?|\S|\n")
_SPACELESS = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u9fff]"
_NO_SPACE = re.compile(f"(?<={_SPACELESS}) (?={_SPACELESS})")
_SENTENCE_END = re.compile(r"[.!?]\s+(?=[^a-z])|[。！？]")
_HIRAGANA = re.compile("[\u3040-\u309f]+")


def tokenize(text: str) -> list[str]:
    """Every token of `text` in order, in lower case, stop words included."""
    if text.isascii():
        return _WORD.findall(text.lower())
    text = unicodedata.normalize("NFKC", text.replace("\u00ad", "").replace("™", " ")).replace("İ", "i").lower()
    tokens: list[str] = []
    for position, run in enumerate(_COMPLEX.split(text)):
        tokens += _segment(run) if position % 2 else _WORD.findall(run)
    return tokens


def sentences_of(text: str) -> list[str]:
    return [one for line in text.splitlines() for one in _SENTENCE_END.sub(_ended, line).split("\n")]


def _ended(end: re.Match[str]) -> str:
    return f"{end[0][0]}\n"


def spans_of(text: str) -> list[tuple[str, int, int]]:
    """Each token in lower case, with where it starts and ends in `text`."""
    if not _COMPLEX.search(text):
        return [(found[0].lower(), *found.span()) for found in _WORD.finditer(text)]
    spans, start = [], 0
    for position, run in enumerate(_COMPLEX.split(text)):
        at = 0
        for token in _segment(run) if position % 2 else _WORD.findall(run):
            at = run.index(token, at) + len(token)
            spans.append((token.lower(), start + at - len(token), start + at))
        start += len(run)
    return spans


def terms_of(text: str) -> list[str]:
    """The words of `text` as they are written, hyphens and all, with its punctuation and line ends between them."""
    terms: list[str] = []
    for position, run in enumerate([text] if text.isascii() else _COMPLEX.split(text)):
        terms += _segment(run) if position % 2 else _TERM.findall(run)
    return terms


def written(terms: Iterable[str]) -> str:
    """The terms as a text again."""
    return _NO_SPACE.sub("", " ".join(terms))


def count_tokens(title: str, text: str) -> Counter[str]:
    return Counter(tokenize(f"{title}\n{text}"))


def words_of(tokens: Counter[str], language: str) -> WordCounts:
    entries = list(map(_entries_in(language), tokens))
    return WordCounts("\n".join(filter(None, entries)), list(compress(tokens.values(), entries)))


@lru_cache(maxsize=16)
def _entries_in(language: str) -> Callable[[str], str]:
    """A function from a token to its line of a WordCounts, or to "" if it is no word."""
    stem_of = stemmer_for(language)
    return lru_cache(maxsize=1 << 18)(lambda token: (stem := stem_of(token)) and f"{token}\t{stem}")


def _segment(run: str) -> list[str]:
    return list(WordBreaker(run, "und"))


@lru_cache(maxsize=16)
def stemmer_for(language: str) -> Callable[[str], str]:
    """A function from a token to its stem, or to "" if it is a stop word, a number or a single letter."""
    # English turns up in pages of every language, and Chinese and Japanese are known by their script.
    stop = stop_words(language) | stop_words("en") | stop_words("ja" if language == "ja" else "zh")
    stem = snowball_stemmer(language)

    @lru_cache(maxsize=1 << 18)
    def stem_of(token: str) -> str:
        return stem(token) if is_word(token) and token not in stop else ""

    return stem_of


def is_word(token: str) -> bool:
    if len(token) == 1:
        return "\u4e00" <= token <= "\u9fff"
    # Japanese writes its grammar in hiragana, far more of it than any stop list holds.
    return len(token) <= limits.WORD_CHARACTERS and any(map(str.isalpha, token)) and not _HIRAGANA.fullmatch(token)
