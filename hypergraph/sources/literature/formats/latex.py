"""The text that a field of BibTeX stands for."""

import re
from functools import lru_cache

lazy from pylatexenc.latex2text import LatexNodes2Text

_NO_TEXT = re.compile(r"\\(?:href|cite\w*|ref|label|textcolor|begin|end)\{[^{}]*\}")
_FORMULA = re.compile(r"(?<![\\\w])\$(?=\S)([^$]{1,200})(?<=[^\s\\])\$(?!\d)")  # vendors do not escape a price's sign
_PIECE = re.compile(
    r"""\\(?:["'`^~=.] ?|[cuvHkrdb](?: |(?=\{)))(?:\{\\?[a-zA-Z]\}|\\[ij]\b ?|[a-zA-Z])"""  # an accent
    r"|\\[a-zA-Z]+|\\.|[{}]|(?<=\S)~|---"
)
_PLAIN = {"{": "", "}": "", "~": " ", "---": "—", r"\textbraceleft": "{", r"\textbraceright": "}"}


def text_of(latex: str) -> str:
    """A command at a time. The library fails on many a whole field, and takes a vendor's bare % for a comment."""
    return _PIECE.sub(lambda piece: _character(piece[0]), _FORMULA.sub(r"\1", _NO_TEXT.sub("", latex)))


@lru_cache(maxsize=4096)
def _character(piece: str) -> str:
    if piece in _PLAIN:
        return _PLAIN[piece]
    try:
        return str(LatexNodes2Text().latex_to_text(piece + "{}"))
    except LookupError, AttributeError, TypeError:  # a command that lacks its arguments
        return ""
