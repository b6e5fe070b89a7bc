"""How well each page fits its cluster, and why."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hypergraph.clustering.fit import contributions
from hypergraph.clustering.matrices import without_self_loops
from hypergraph.graph.saving import StoredMember, SubtopicFit
from hypergraph.model.arrays import Ints, Matrix
from hypergraph.model.features import LinkView
from hypergraph.model.views import Views
from hypergraph.topics.describing.family import Family

_WORD_REASONS, _LINK_REASONS = 8, 3


class _Reasons(NamedTuple):
    """For each page, the features that count most for its cluster, and by how much."""

    names: list[list[str]]
    amounts: list[list[float]]


def members_of(family: Family) -> list[list[StoredMember]]:
    """A list for each cluster. Their subtopics are yet to be added."""
    fit = family.fit
    similarity, runner_up_similarity, disagreement = (
        values.astype(float).round(5).tolist()
        for values in (fit.similarity, fit.runner_up_similarity, fit.disagreement)
    )
    reasons = _reasons(family, fit.runner_up)
    mixture = family.clustering.mixture
    members: list[list[StoredMember]] = [[] for _ in range(family.labels.max() + 1)]
    for row in family.clustered:
        page, place = family.features.pages[row], family.place[row]
        original = family.pages[place]
        member = StoredMember(
            key=page.key,
            url=page.url,
            title=page.title,
            digest=page.text_digest,
            rank=page.rank,
            date=page.date,
            authors=page.authors,
            path=page.path,
            is_review=bool(family.is_review[place]),
            similarity=similarity[place],
            poor_fit=bool(fit.poor[place]),
            runner_up=_number(fit.runner_up[place]),
            runner_up_similarity=runner_up_similarity[place],
            by_words=_number(fit.by_words[place]),
            by_links=_number(fit.by_links[place]),
            disagreement=disagreement[place],
            duplicate_of=None if original is page else original.url,
            memberships=mixture.memberships[row].tolist() if mixture else None,
            words=reasons.words.names[place],
            words_pull=reasons.words.amounts[place],
            out_links=reasons.out_links.names[place],
            out_links_pull=reasons.out_links.amounts[place],
            in_links=reasons.in_links.names[place],
            in_links_pull=reasons.in_links.amounts[place],
        )
        members[family.labels[place]].append(member)
    return members


def add_subtopics(members: Mapping[str, StoredMember], family: Family) -> None:
    """Tell each of the `members`, which are by key, how it fits among a family of subtopics."""
    similarities = family.fit.similarity.astype(float).round(5).tolist()
    fits = [
        SubtopicFit(family.paths[label], similarity, is_poor)
        for label, similarity, is_poor in zip(
            family.labels.tolist(), similarities, family.fit.poor.tolist(), strict=True
        )
    ]
    for row in family.clustered:
        members[family.features.pages[row].key].subtopics.append(fits[family.place[row]])


def _reasons(family: Family, runner_up: Ints) -> Views[_Reasons]:
    """What `explain` says of each page, kept with the run so that it still holds after the pages change."""
    features, views, weights = family.features, family.torus.views, family.clustering.weights

    def largest(view: Matrix, evidence: Matrix, weight: float, names: list[str], count: int) -> _Reasons:
        top = contributions(view, evidence * np.float32(weight), family.labels, runner_up, count)
        found = [names[column] for column in top.indices.tolist()]
        amounts = top.data.astype(float).round(4).tolist()
        spans = [slice(start, stop) for start, stop in pairwise(top.indptr.tolist())]
        return _Reasons([found[span] for span in spans], [amounts[span] for span in spans])

    def largest_links(view: Matrix, links: LinkView, weight: float) -> _Reasons:
        evidence = without_self_loops(view, family.place[links.rows])
        return largest(view, evidence, weight, [page.url for page in links.pages], _LINK_REASONS)

    return Views(
        words=largest(views.words, views.words, weights.words, features.words.words, _WORD_REASONS),
        out_links=largest_links(views.out_links, features.out_links, weights.out_links),
        in_links=largest_links(views.in_links, features.in_links, weights.in_links),
    )


def _number(cluster: int) -> int | None:
    """Clusters are numbered from 1 outside the clustering layer, where -1 stands for none."""
    return None if cluster < 0 else int(cluster) + 1
