"""Naming every topic of a tree. A name should be true of a topic's pages, and not of its siblings'."""

from collections.abc import Sequence

from hypergraph.clustering.tree.branches import Branch
from hypergraph.topics.naming.choosing import MOST_PARTS, Name, best_name
from hypergraph.topics.naming.options import Keywords, Options
from hypergraph.topics.naming.wording import MOST_CHARACTERS, Wording

_MOST_OF_IT = 2 / 3


class Namer:
    """`keywords` are by path."""

    def __init__(self, options: Options, wording: Wording, keywords: dict[str, Keywords]) -> None:
        self._options, self._wording, self._keywords = options, wording, keywords

    def names(self, topics: Sequence[Branch]) -> dict[str, str]:
        """By path. No topic has the name of a sibling or an ancestor."""
        return {path: str(name) for path, name in self._of_family(topics, "", []).items()}

    def _of_family(self, topics: Sequence[Branch], prefix: str, ancestors: list[Name]) -> dict[str, Name]:
        """And of all beneath it."""
        paths = [f"{prefix}{number}" for number in range(1, len(topics) + 1)]
        names: dict[str, Name] = {}
        taken = set(map(self._identity, ancestors))
        choices = self._options.of_family(topics, [self._keywords[path] for path in paths])
        for path, topic, (options, own, weights) in zip(paths, topics, choices, strict=True):
            name = best_name(options, own, weights, taken)
            if not name.is_borne_out and topic is topics[0] and ancestors and 2 * own.sum() >= weights.sum():
                name = _as_the_rest(ancestors[-1]) or name
            if topic.children:
                names |= self._of_family(topic.children, f"{path}.", [*ancestors, name])
            proposals = [name, *self._from_keywords(path)]
            if not name.is_borne_out and topic.children:
                children = [names[f"{path}.{number}"] for number in range(1, len(topic.children) + 1)]
                proposals.insert(0, _from_children(children, topic))
            barred = taken | {self._identity(other) for its, other in names.items() if its.startswith(f"{path}.")}
            free = (one for one in proposals if one.parts and self._identity(one) not in barred)
            names[path] = next(free, Name([f"Cluster {path}"]))
            taken.add(self._identity(names[path]))
        return names

    def _identity(self, name: Name) -> frozenset[str]:
        return self._wording.identity(str(name))

    def _from_keywords(self, path: str) -> list[Name]:
        usable = [self._options.terms.capitalised(word) for word in self._keywords[path] if self._wording.is_name(word)]
        return [Name(usable[first : first + MOST_PARTS]) for first in range(len(usable))]


def _as_the_rest(parent: Name) -> Name | None:
    """For what is left of a well-named topic when its special subjects are taken out."""
    return Name([f"{parent} in general"]) if parent.is_borne_out and len(parent.parts) == 1 else None


def _from_children(children: list[Name], topic: Branch) -> Name:
    """After the largest of those whose name is borne out and has one part. No parts if too few are so."""
    parts: list[str] = []
    covered = 0
    for name, child in zip(children, topic.children, strict=True):
        fits = len(", ".join([*parts, str(name)])) <= MOST_CHARACTERS - len(" and more")
        if name.is_borne_out and len(name.parts) == 1 and len(parts) < MOST_PARTS and fits:
            parts += name.parts
            covered += len(child.rows)
    if covered >= _MOST_OF_IT * len(topic.rows) and len(parts) > 1:
        return Name(parts)
    return Name([*parts[:-1], f"{parts[-1]} and more"] if len(parts) == MOST_PARTS else [])
