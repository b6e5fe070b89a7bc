"""An HTTP answer, read within limits on its size and time."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC
from email.utils import parsedate_to_datetime

import httpx

from hypergraph import limits
from hypergraph.parsing.formats import NOT_A_PAGE, format_for
from hypergraph.sources.web.codings import CODINGS, Undecodable, decoded_chunks
from hypergraph.sources.web.http import REDIRECTS, WHOLE_PAGES

_BACK_OFF_SECONDS = 0.5
_LISTS = ("content-encoding", "x-robots-tag")  # of any other header that is repeated, the last counts


@dataclass(frozen=True)
class Reply:
    """`problem` says why there is no usable body. `status` is None if there was no answer at all."""

    status: int | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    problem: str | None = None
    transient: bool = False
    unreachable: bool = False  # no connection was made

    @property
    def location(self) -> str | None:
        return self.headers.get("location") if self.status in REDIRECTS else None

    def back_off(self, attempts: int) -> float:
        """Seconds to wait before asking again, after that many earlier `attempts`: as it asks, or else exponentially."""
        return self._retry_after() or _BACK_OFF_SECONDS * 2.0**attempts

    def _retry_after(self) -> float | None:
        value = self.headers.get("retry-after", "").strip()
        if value.isascii() and value.isdigit():
            return float(value)
        try:
            when = parsedate_to_datetime(value)
        except ValueError, OverflowError:
            return None
        return max(when.replace(tzinfo=when.tzinfo or UTC).timestamp() - time.time(), 0)


def headers_of(response: httpx.Response) -> dict[str, str]:
    return dict(response.headers.multi_items()) | {name: response.headers.get(name, "") for name in _LISTS}


def read(response: httpx.Response, limit: int, page: bool, deadline: float) -> Reply:
    status, headers = response.status_code, headers_of(response)
    if not response.is_success:
        if status == 304:
            response.read()  # there is no body, and this keeps the connection
        return Reply(status, headers, problem=f"HTTP {status}", transient=status in (408, 429, 500, 502, 503, 504))
    if page and status not in WHOLE_PAGES:
        return Reply(status, headers, problem=f"HTTP {status} without a page")
    if page and not format_for(headers.get("content-type")):
        return Reply(status, headers, problem=NOT_A_PAGE)
    coding = headers["content-encoding"].strip().lower()
    if coding == "compress" or "," in coding:
        return Reply(status, headers, problem="compressed in a way that was not asked for")
    chunks = response.iter_raw()
    body = bytearray()
    try:
        for chunk in decoded_chunks(chunks, coding, limit + 1) if coding in CODINGS else chunks:
            body += chunk
            if len(body) > limit:
                return Reply(status, headers, bytes(body[:limit]), problem=f"larger than {limit // limits.MIB} MiB")
            if time.monotonic() > deadline:
                return Reply(status, headers, problem="timed out")
    except Undecodable:
        return Reply(status, headers, problem="damaged compression")
    return Reply(status, headers, bytes(body))
