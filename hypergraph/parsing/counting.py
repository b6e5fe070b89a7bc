"""From a page's title and text to its language, its words, and the digest by which its duplicates are known."""

import hashlib
from typing import NamedTuple

from hypergraph.model.records import WordCounts
from hypergraph.parsing.language import language_of
from hypergraph.parsing.words import count_tokens, tokenize, words_of

_DISTINCTIVE_TOKENS = 20  # shorter texts are the same by chance, so their titles must match too


class Counted(NamedTuple):
    language: str
    words: WordCounts
    text_digest: str | None


def count_words(title: str, text: str, declared_language: str) -> Counted:
    tokens = count_tokens(title, text)
    language = language_of(tokens, text or title, declared_language)
    return Counted(language, words_of(tokens, language), text_digest_of(title, text))


def text_digest_of(title: str, text: str) -> str | None:
    text = " ".join(text.split())
    if not text:
        return None
    is_distinctive = len(text) > 2_000 or len(tokenize(f"{title}\n{text}")) >= _DISTINCTIVE_TOKENS
    return digest_of(text if is_distinctive else f"{title}\n{text}")


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
