"""The names of authors, in the orders that exports have them in."""

import re
from collections.abc import Sequence

PARTICLES = frozenset("al da das de del della den der di do dos du el la le ten ter van von".split())
_INITIALS = re.compile(r"(?:[^\W\da-z]\.?-?){1,4}|Jr\.?")


def is_initials(word: str) -> bool:
    return bool(_INITIALS.fullmatch(word))


def surname_of(author: str) -> str:
    """Of "van Dam, Ann", "van Dam A.B." or "Ann van Dam"."""
    words = author.partition(",")[0].split()
    if len(words) > 1 and is_initials(words[-1]):
        while len(words) > 1 and is_initials(words[-1]):
            words.pop()
    elif "," not in author:
        start = next((place for place, word in enumerate(words) if place and word.lower() in PARTICLES), -1)
        words = words[start:]
    return " ".join(words)


def cited_as(authors: Sequence[str], date: str | None) -> str:
    """As in "Li et al. (2019)". Empty if neither is known."""
    surnames = [surname_of(author) for author in authors[:3]]
    names = f"{surnames[0]} et al." if len(surnames) > 2 else " and ".join(surnames)
    return f"{names} ({date[:4]})".strip() if date else names
