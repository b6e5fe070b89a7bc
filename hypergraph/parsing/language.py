"""A page's language, and the stop words and stemmer that go with it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import Stemmer
import stopwordsiso
from stop_words import LANGUAGE_MAPPING, get_stop_words

DEFAULT = "en"

# Only words that carry grammar or fill a sentence. The published lists also hold `join`, `index` and `open`.
_ENGLISH = frozenset(
    """a about above across actually after again against ago all almost along already also although always am among an
    and another any anyone anything anyway are aren around as at away be became because become been before being
    below between both but by came can cannot cf could couldn did didn do does doesn doing don done down during each
    eg either else enough especially et etc even ever every everyone everything few for from further get gets getting
    goes going got had hadn has hasn have haven having he her here hers herself him himself his how however http https
    i ie if in instead into is isn it its itself just least less let like ll lot lots made make makes many may maybe
    me might more most mr mrs much must my myself neither never no nor not nothing now of off often oh ok on once one
    ones only onto or other others otherwise our ours out over own per perhaps please probably quite rather re really
    said same say says see seem seemed seems several shall she should shouldn since so some someone something
    sometimes still such than that the their theirs them themselves then there therefore these they thing things this
    those though through thus to too towards two under until up upon us use used uses using usually ve very via vs
    want was wasn way we well went were weren what whatever when where whether which while who whom whose why will
    with within without won would wouldn www yes yet you your yours yourself""".split()
)
# Languages that are told apart by their stop words. Any other is recognised when a page declares it.
_VOTED = "en de fr es it pt nl sv da no fi pl cs hu ro tr ca id vi ru uk bg el ar fa he hi ko th".split()
_KANA = re.compile("[\u3040-\u30ff]")
_HAN = re.compile("[\u4e00-\u9fff]")


@cache
def stop_words(language: str) -> frozenset[str]:
    """A short list: what two published ones agree on. Weighting takes care of the other common words."""
    if language == "en":
        return _ENGLISH
    listed = frozenset(stopwordsiso.stopwords(language))
    if language in ("zh", "ja") or language not in LANGUAGE_MAPPING:  # the second list for those two has only a few
        return listed
    return listed.intersection(get_stop_words(language))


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
        for word in _ENGLISH if language == "en" else stopwordsiso.stopwords(language):
            if len(word) > 1 or not word.isascii():
                voters.setdefault(word, []).append(language)
    return voters


def stems_of(tokens: Iterable[str], languages: set[str]) -> set[str]:
    return {snowball_stemmer(language)(token) for token in tokens for language in languages}
