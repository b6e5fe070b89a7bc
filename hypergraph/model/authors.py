"""The names of authors, in the orders that exports have them in."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

PARTICLES = frozenset("al da das de del della den der di do dos du el la le ten ter van von".split())
_INITIALS = re.compile(r"(?:[^\W\da-z]\.?-?){1,4}|(?:Jr|2nd|3rd)\.?")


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


def papers_by_author(papers: Iterable[Sequence[str]]) -> Counter[str]:
    """From each paper's authors. "Li, H" counts for "Li, Hao", unless there is a "Li, Hui" too."""
    counts = Counter(name for authors in papers for name in sorted(set(authors)))
    namesakes: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for name, _ in counts.most_common():
        namesakes[surname_of(name).lower(), _given_name(name)[:1]].append(name)
    joined: Counter[str] = Counter()
    for names in namesakes.values():
        spelt_out = [name for name in names if not is_initials(_given_name(name))]
        is_one = len(set(map(_given_name, spelt_out))) <= 1
        for name in names:
            joined[(spelt_out or names)[0] if is_one else name] += counts[name]
    return joined


def _given_name(author: str) -> str:
    return next(iter(author.replace(surname_of(author), "", 1).replace(",", " ").split()), "")
