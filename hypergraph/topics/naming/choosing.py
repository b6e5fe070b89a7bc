"""Putting one topic's name together from up to three options."""

from dataclasses import dataclass, replace

import numpy as np

from hypergraph.model.arrays import Floats
from hypergraph.topics.naming.wording import MOST_CHARACTERS

MOST_PARTS = 3
_PRECISION_POWER = 0.35  # higher prefers narrow names
_LEAST_GAIN, _LEAST_FACTOR = 0.05, 1.25  # by which another part must raise the score of a name
_LEAST_LIFT = 2  # how many times as much of the topic as of its siblings a name must cover
_BORNE_OUT = 0.35  # of a topic's pages. Only their titles and openings are read, so more of them have the name
_ROOT_LETTERS = 5
_WHOLE_SHARE = 0.6  # a phrase is only half of a longer one that this share of its pages have


@dataclass(frozen=True, eq=False)
class Option:
    text: str
    stems: frozenset[str]
    cover: Floats  # for each page of the family, how far it is true of it
    worth: float
    is_titled: bool  # a title of the topic has it, or the authors gave it
    written_on: float | None  # for a phrase, how many of the topic's pages have it in their title or opening


@dataclass(frozen=True)
class Name:
    parts: list[str]
    is_borne_out: bool = False

    def __str__(self) -> str:
        return ", ".join(self.parts)


def fit_scores(inside: Floats, everywhere: Floats, size: float, total: float) -> Floats:
    """For names that cover so much of a topic of `size` pages, and of its family of `total`.

    That is how much more of the topic they cover than of its siblings (Youden's J), times a root of their precision.
    """
    recall, elsewhere = inside / size, (everywhere - inside) / max(total - size, 1)
    precision = inside / np.maximum(everywhere, 1e-9)
    scores: Floats = (recall - elsewhere) * precision**_PRECISION_POWER
    return np.where(recall >= _LEAST_LIFT * elsewhere, scores, 0)


def best_name(options: list[Option], own: Floats, weights: Floats, taken: set[frozenset[str]]) -> Name:
    """The best option, joined by those that cover enough of the rest. It has no parts if none is any good.

    `weights` say for how many pages each of the family's stands, and `own` are the same but 0 outside the topic.
    `taken` are the stems of the names that it may not have.
    """
    options = _whole(options)
    parts: list[Option] = []
    score = 0.0
    while len(parts) < MOST_PARTS and (options := [option for option in options if _may_join(parts, option, taken)]):
        scores = _scores(parts, options, own, weights)
        if scores.max() < max(score + _LEAST_GAIN, score * _LEAST_FACTOR):
            break
        parts, score = [*parts, options[scores.argmax()]], float(scores.max())
    covered = own @ np.any([part.cover for part in parts], axis=0) if parts else 0
    return Name([part.text for part in parts], bool(covered >= _BORNE_OUT * own.sum()))


def _whole(options: list[Option]) -> list[Option]:
    """Without the phrases that are mostly part of a longer one, which takes over their pages."""
    longer = [option for option in options if option.written_on and len(option.stems) > 1]
    kept = {option: option for option in options}
    for half in options:
        enough = _WHOLE_SHARE * (half.written_on or np.inf)
        for whole in longer:
            if half.stems < whole.stems and (whole.written_on or 0) >= enough and whole.is_titled >= half.is_titled:
                kept.pop(half, None)
                if whole in kept:
                    kept[whole] = replace(whole, cover=np.maximum(kept[whole].cover, half.cover))
    return list(kept.values())


def _may_join(parts: list[Option], option: Option, taken: set[frozenset[str]]) -> bool:
    repeats = any(_is_within(option.stems, part.stems) or _is_within(part.stems, option.stems) for part in parts)
    length = sum(len(part.text) + 2 for part in parts) + len(option.text)
    return not repeats and length <= MOST_CHARACTERS and option.stems not in taken


def _is_within(stems: frozenset[str], others: frozenset[str]) -> bool:
    """Painter is within Painting, though their stems differ."""
    return {stem[:_ROOT_LETTERS] for stem in stems} <= {stem[:_ROOT_LETTERS] for stem in others}


def _scores(parts: list[Option], options: list[Option], own: Floats, weights: Floats) -> Floats:
    """Of the name with each option as its next part. Each page counts at the worth of the best part that covers it."""
    covers = np.array([option.cover for option in options])
    valued = covers * np.array([[option.worth] for option in options])
    for part in parts:
        covers, valued = np.maximum(covers, part.cover), np.maximum(valued, part.cover * part.worth)
    inside = covers @ own
    fits = fit_scores(inside, covers @ weights, float(own.sum()), float(weights.sum()))
    return np.asarray(fits * (valued @ own) / inside).round(6)
