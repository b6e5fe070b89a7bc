"""The identifiers of works, written as `scheme:value`, and the address that each stands for."""

import re
from collections.abc import Iterable

from hypergraph.parsing.dois import doi_url

_VENDORS = re.compile(
    r"openalex\.org/(?P<openalex>W\d+)|\b(?P<lens>\d{3}(?:-\d{3}){3}-\d\d[\dX])\b|\b(?P<dimensions>pub\.\d{10})\b"
    r"|\b(?:WOS|ISI):(?P<wos>\w{10,})|\b(?P<scopus>2-s2\.0-\d+)",
    re.IGNORECASE,
)
_ADDRESSES = {  # the most useful first
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/{}/",
    "openalex": "https://openalex.org/{}",
    "lens": "https://www.lens.org/{}",
    "dimensions": "https://app.dimensions.ai/details/publication/{}",
    "scopus": "https://www.scopus.com/inward/record.uri?eid={}",
    "wos": "https://www.webofscience.com/wos/woscc/full-record/WOS:{}",
}
_ORDER = ["doi", *_ADDRESSES]


def identifiers_in(text: str) -> list[str]:
    """Those of the vendors, which show by their shape whose they are."""
    found = ((match.lastgroup or "", match[match.lastindex or 0]) for match in _VENDORS.finditer(text))
    return [
        f"{scheme}:{value.lower() if scheme in ('dimensions', 'scopus') else value.upper()}" for scheme, value in found
    ]


def address_for(identifiers: Iterable[str]) -> str:
    scheme, _, value = min(
        (name.partition(":") for name in identifiers), key=lambda parts: (_ORDER.index(parts[0]), parts)
    )
    return doi_url(value) if scheme == "doi" else _ADDRESSES[scheme].format(value)
