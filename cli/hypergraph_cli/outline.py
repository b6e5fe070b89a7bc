"""A run's tree of topics, as an indented list."""

from collections.abc import Sequence

from hypergraph import Cluster
from hypergraph.model.counts import count
from hypergraph_cli.terminal import say

_MOST_LINES = 60


def show_outline(clusters: Sequence[Cluster], *, whole: bool = False) -> None:
    """Every cluster and, unless the `whole` tree is asked for, as many of the largest subtopics as fit on a screen."""
    subtopics = sorted((topic for cluster in clusters for topic in cluster.descendants), key=lambda topic: -topic.size)
    shown = {topic.path for topic in subtopics[: None if whole else max(_MOST_LINES - len(clusters), len(clusters))]}
    width = max((len(f"{cluster.size:,}") for cluster in clusters), default=0)

    def show(topic: Cluster, depth: int) -> None:
        children = [child for child in topic.children if child.path in shown]
        hidden = len(topic.children) - len(children)
        more = f"  (+{count(hidden, 'subtopic')})" if hidden else ""
        say(f"{topic.size:>{width},}  {'   ' * depth}{topic.path}. {topic.label}{more}", bold=not depth or None)
        for child in children:
            show(child, depth + 1)

    for cluster in clusters:
        show(cluster, 0)
    if len(shown) < len(subtopics):
        say("`hypergraph show --outline` lists every subtopic.", dim=True)
