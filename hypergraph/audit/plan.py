"""The findings that are worth acting on, in one order."""

from collections.abc import Mapping, Sequence

from hypergraph.model.results import Finding

_LEAST_GAIN = 0.1
# Each further finding of a kind counts for less, by its rank to this power, so that no kind buries the rest.
_WEARINESS = 0.6


def plan_of(lists: Mapping[str, Sequence[Finding]]) -> list[tuple[str, Finding]]:
    """Each after the name of its list. An orphan is left out if a link to add would end its being one."""
    adopted = {link.related for link in lists["missing-links"] if link.gain >= _LEAST_GAIN}
    weighed = []
    for kind, findings in lists.items():
        worthy = [one for one in findings if one.gain >= _LEAST_GAIN and not (kind == "orphans" and one.url in adopted)]
        for rank, finding in enumerate(sorted(worthy, key=lambda one: -one.gain), 1):
            weighed.append((finding.gain / rank**_WEARINESS, (kind, finding)))
    return [step for _, step in sorted(weighed, key=lambda pair: -pair[0])]
