"""An archived HTTP answer. Many archivers store the body decoded, under the headers that it came with.

So a header only says what to try, and the body shows whether it is so. No HTTP parser allows for that.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from hypergraph import limits
from hypergraph.errors import PageError
from hypergraph.sources.web.codings import CODINGS, decoded_start

_STATUS = re.compile(rb"\s*HTTP/[\d.]+ +(\d{3})")
_BLANK_LINE = re.compile(rb"\r?\n\r?\n")
_HEADER = re.compile(r"^([\w-]+): *(.*?)\r?$", re.MULTILINE)
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,8})(?:;[^\r\n]{0,200})? *\r?\n")
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!?a-zA-Z][ -~]{3}")


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Mapping[str, str]  # their names in lower case
    body: bytes

    def content(self) -> tuple[bytes, bool]:
        """The body as the server meant it, and whether it is whole."""
        body, is_whole = self.body, True
        length, coding = self.headers.get("content-length", ""), self.headers.get("content-encoding", "").lower()
        if "chunked" in self.headers.get("transfer-encoding", "").lower() and _CHUNK_SIZE.match(body):
            body, is_whole = _joined(body)
        elif length.isascii() and length.isdigit() and not coding:
            is_whole = len(body) >= int(length[:18])
        if body.startswith(b"\x1f\x8b"):
            coding = "gzip"
        if coding in CODINGS and not _MARKUP.match(body):
            body, is_sound = _decoded(body, coding)
            is_whole &= is_sound
        return body, is_whole


def read_answer(block: bytes) -> Answer:
    """After any interim answers, such as 103 Early Hints."""
    start = 0
    while status := _STATUS.match(block, start):
        blank = _BLANK_LINE.search(block, status.end())
        end, start = blank.span() if blank else (len(block), len(block))
        if int(status[1]) >= 200:
            lines = _HEADER.findall(block[status.end() : end].decode(errors="replace"))
            headers = {name.lower(): value.strip() for name, value in lines}
            headers["x-robots-tag"] = ",".join(value for name, value in lines if name.lower() == "x-robots-tag")
            return Answer(int(status[1]), headers, block[start:])
    raise PageError("damaged record: it holds no HTTP answer")


def _joined(chunked: bytes) -> tuple[bytes, bool]:
    body, start = bytearray(), 0
    while size := _CHUNK_SIZE.match(chunked, start):
        if not (length := int(size[1], 16)):
            return bytes(body), True
        start = size.end() + length
        body += chunked[size.end() : start]
    return bytes(body), False


def _decoded(packed: bytes, coding: str) -> tuple[bytes, bool]:
    body, is_sound = decoded_start(packed, coding, limits.PAGE_BYTES)
    if body or is_sound:
        return body, is_sound
    if b"\0" not in packed and b"</" in packed:  # it was stored decoded
        return packed, True
    raise PageError("damaged compression")
