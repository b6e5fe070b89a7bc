"""Which of two pages that say the same is to be kept."""

import re
from urllib.parse import unquote

from hypergraph.audit.context import Audit

_DEEP = 5  # parts of a key, of which the host takes three
_KEEPING = {
    "site": "Keep {kept}, and redirect {other} there. Move over anything that it lacks.",
    "notes": "Merge {other} into {kept}.",
    "papers": "Count {other} and {kept} as one paper.",
}


def kept_and_other(audit: Audit, *rows: int) -> tuple[int, int]:
    """The one that more pages link to is kept, or else the one with the shorter URL."""
    pages = audit.features.pages
    kept, other = sorted(rows, key=lambda row: (-audit.linked_from[row], -audit.reach[row], len(pages[row].url), row))
    return kept, other


def keeping(audit: Audit, kept: int, other: int) -> str:
    """What to do with the two. Their addresses name them, as their titles may be the same."""
    names = [unquote(audit.local.relative(audit.features.pages[row].url)) for row in (kept, other)]
    if len({name.partition("//")[2].partition("/")[0] for name in names}) == 1 and not audit.is_of_papers:
        names = [re.sub(r"^https?://[^/]*", "", name) for name in names]
    action = _KEEPING[audit.run.details.material].format(kept=names[0], other=names[1])
    return f"Check whether both are meant. If not: {action}" if may_be_meant(audit, kept, other) else action


def may_be_meant(audit: Audit, one: int, other: int) -> bool:
    """Sister products have like pages under other titles, and the parts of a manual have them in parallel folders."""
    first, second = (audit.features.pages[row].key.rstrip("/").split("/") for row in (one, other))
    are_parallel = max(len(first), len(second)) > _DEEP and first[:-1] != second[:-1]
    are_namesakes = audit.titles.shown[one] == audit.titles.shown[other]
    return not audit.is_of_papers and (are_parallel or not (are_namesakes or audit.titles.agreement(one, other) >= 0.5))
