"""How well each page fits its cluster, and why."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hypergraph.clustering.fit import contributions, fit_of
from hypergraph.clustering.matrices import without_self_loops
from hypergraph.graph.saving import StoredMember
from hypergraph.model.arrays import Ints, Matrix
from hypergraph.model.features import LinkView
from hypergraph.model.views import Views
from hypergraph.topics.describing.deduplicated import Deduplicated

_WORD_REASONS, _LINK_REASONS = 8, 3


class _Reasons(NamedTuple):
    """For each page, the features that count most for its cluster, and by how much."""

    names: list[list[str]]
    amounts: list[list[float]]


def members_of(unique: Deduplicated) -> list[list[StoredMember]]:
    """A list for each cluster."""
    fit = fit_of(unique.torus, unique.labels, unique.clustering.weights)
    similarity, runner_up_similarity, disagreement = (
        values.astype(float).round(5).tolist()
        for values in (fit.similarity, fit.runner_up_similarity, fit.disagreement)
    )
    reasons = _reasons(unique, fit.runner_up)
    mixture = unique.clustering.mixture
    members: list[list[StoredMember]] = [[] for _ in range(unique.labels.max() + 1)]
    for row in unique.clustered:
        page, place = unique.features.pages[row], unique.place[row]
        original = unique.pages[place]
        member = StoredMember(
            key=page.key,
            url=page.url,
            title=page.title,
            rank=page.rank,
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
        members[unique.labels[place]].append(member)
    return members


def _reasons(unique: Deduplicated, runner_up: Ints) -> Views[_Reasons]:
    """What `explain` says of each page, kept with the run so that it still holds after the pages change."""
    features, views, weights = unique.features, unique.torus.views, unique.clustering.weights

    def largest(view: Matrix, evidence: Matrix, weight: float, names: list[str], count: int) -> _Reasons:
        top = contributions(view, evidence * np.float32(weight), unique.labels, runner_up, count)
        found = [names[column] for column in top.indices.tolist()]
        amounts = top.data.astype(float).round(4).tolist()
        spans = [slice(start, stop) for start, stop in pairwise(top.indptr.tolist())]
        return _Reasons([found[span] for span in spans], [amounts[span] for span in spans])

    def largest_links(view: Matrix, links: LinkView, weight: float) -> _Reasons:
        evidence = without_self_loops(view, unique.place[links.rows])
        return largest(view, evidence, weight, [page.url for page in links.pages], _LINK_REASONS)

    return Views(
        words=largest(views.words, views.words, weights.words, features.words.words, _WORD_REASONS),
        out_links=largest_links(views.out_links, features.out_links, weights.out_links),
        in_links=largest_links(views.in_links, features.in_links, weights.in_links),
    )


def _number(cluster: int) -> int | None:
    """Clusters are numbered from 1 outside the clustering layer, where -1 stands for none."""
    return None if cluster < 0 else int(cluster) + 1
