"""DOIs, however they are spelt."""

import re
from urllib.parse import quote, unquote

_DOI = re.compile(r"(?<![\w.])10\. ?\d{4,9}/[^\s\"|]+")
_OF_A_PAGE = ("/full", "/abstract", "/pdf", "/epdf", ".abs")
_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}


def dois_in(text: str) -> list[str]:
    """In lower case, and the last first: where Web of Science has several, that is the corrected one."""
    return list(dict.fromkeys(map(_cleaned, reversed(_DOI.findall(unquote(text))))))


def doi_in(text: str) -> str:
    """Empty if it has none."""
    return next(iter(dois_in(text)), "")


def doi_url(doi: str) -> str:
    return "https://doi.org/" + quote(doi, safe="/():;,+=@")


def _cleaned(written: str) -> str:
    """Without what belongs to the sentence or the address that it stood in."""
    doi = written.replace(" ", "").replace("\\", "").lower().rstrip(".,;")
    while (opening := _BRACKETS.get(doi[-1])) and doi.count(doi[-1]) > doi.count(opening):
        doi = doi[:-1].rstrip(".,;")
    for ending in _OF_A_PAGE if doi.endswith(_OF_A_PAGE) else ():
        doi = doi.removesuffix(ending)
    return doi
