"""Counting the attributes of each tag, before a parser compares every one of them with every other.

The patterns follow the tokenizer of the HTML standard. They never backtrack, so the time is linear in the page. Each
repeated group is atomic too, as in early releases of Python 3.11 a possessive repeat kept what its failed round had read.
"""

import re

from hypergraph import limits
from hypergraph.errors import PageError

_SPACE = r"\t\n\f\r "
_END_OF_NAME = rf"(?=[{_SPACE}/>])"
_VALUE = rf"""(?:"[^"]*+"?+|'[^']*+'?+|[^{_SPACE}>]*+)"""
_ATTRIBUTE_NAME = rf"[^{_SPACE}/>][^{_SPACE}/>=]*+"
_ASSIGNMENT = rf"(?>[{_SPACE}]*+=[{_SPACE}]*+{_VALUE})?+"
_ATTRIBUTE = rf"[{_SPACE}/]*+{_ATTRIBUTE_NAME}{_ASSIGNMENT}"

# Each of these is what follows a "<". None matches a tag that has too many attributes.
_REST_OF_TAG = rf"(?>{_ATTRIBUTE}){{0,{limits.ATTRIBUTES}}}+[{_SPACE}/]*+(?:>|\Z)"
_TAG = rf"/?[a-z][^{_SPACE}/>]*+{_REST_OF_TAG}"
_COMMENT = r"!--(?:-?>|.*?(?:--!?>|\Z))"
_MARKUP = rf"{_TAG}|{_COMMENT}|(?!/?[a-z])"
_TEXT_ELEMENT = "|".join(
    rf"{name}{_END_OF_NAME}{_REST_OF_TAG}(?>[^<]++|<(?!/{name}{_END_OF_NAME}))*+"
    for name in ("script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes")
)
# Inside these, even a style or a title holds markup.
_FOREIGN_ELEMENT = "|".join(
    rf"{name}{_END_OF_NAME}{_REST_OF_TAG}(?<!/>)(?>[^<]*+<(?!/{name})(?>!\[CDATA\[.*?(?:]]>|\Z)|{_MARKUP}))*+"
    for name in ("svg", "math")
)

_FLAGS = re.ASCII | re.DOTALL | re.IGNORECASE
_WITHIN_LIMIT = re.compile(rf"(?>[^<]*+<(?>{_TEXT_ELEMENT}|{_FOREIGN_ELEMENT}|{_MARKUP}))*+[^<]*+", _FLAGS)
_ROOT_TAG = re.compile(rf"<(?:html|body){_END_OF_NAME}((?>{_ATTRIBUTE}){{0,{limits.ATTRIBUTES}}}+)", _FLAGS)
_NAMES = re.compile(rf"({_ATTRIBUTE_NAME}){_ASSIGNMENT}")


def check_attributes(html: str) -> None:
    if not _WITHIN_LIMIT.fullmatch(html) or _root_attributes(html) > limits.ATTRIBUTES:
        raise PageError(f"a tag with more than {limits.ATTRIBUTES:,} attributes")


def _root_attributes(html: str) -> int:
    """A repeated <html> or <body> adds its attributes to the first."""
    tags = _ROOT_TAG.findall(html)
    return len({name for tag in tags for name in _NAMES.findall(tag)}) if len(tags) > 2 else 0
