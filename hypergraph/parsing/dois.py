"""DOIs, however they are spelt."""

import re
from urllib.parse import quote, unquote

_DOI = re.compile(r"(?<![\w.])10\. ?\d{4,9}/[^\s\"|]+")
_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}


def doi_in(text: str) -> str:
    """The last in the text, in lower case. Empty if it has none."""
    found = _DOI.findall(unquote(text))
    if not found:
        return ""
    doi: str = found[-1].replace(" ", "").replace("\\", "").lower().rstrip(".,;")
    while (opening := _BRACKETS.get(doi[-1])) and doi.count(doi[-1]) > doi.count(opening):
        doi = doi[:-1].rstrip(".,;")
    return doi


def doi_url(doi: str) -> str:
    return "https://doi.org/" + quote(doi, safe="/():;,+=@")
