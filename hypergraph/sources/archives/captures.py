"""The records of one archive, as pages, redirects and revisits."""

import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple
from zipfile import BadZipFile

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from hypergraph import limits
from hypergraph.errors import PageError
from hypergraph.model.dates import iso_date
from hypergraph.model.records import Address, Content, Document, Listing, Redirect, Skip
from hypergraph.parsing.formats import NOT_A_PAGE, format_for
from hypergraph.parsing.urls import address_of, is_web, resolve, without_credentials
from hypergraph.sources.archives.answers import Answer, read_answer
from hypergraph.sources.files.opening import BROKEN_STREAM
from hypergraph.sources.web.http import REDIRECTS

PARTIAL = "-"
"""Put before the time of a capture that is cut short or only text, so that it sorts before every whole one."""

_WANTED = (WarcRecordType.response, WarcRecordType.resource, WarcRecordType.revisit, WarcRecordType.conversion)


class Capture(NamedTuple):
    address: Address
    document: Document
    digest: str | None  # of its payload


class Revisit(NamedTuple):
    """A page that had the same body as an earlier record, and was not saved again."""

    address: Address
    original_url: str
    digest: str | None


type Item = Capture | Revisit | Redirect | Skip


@dataclass(frozen=True)
class Archive:
    name: str
    open: Callable[[], AbstractContextManager[io.BufferedIOBase]]

    def __iter__(self) -> Iterator[Item]:
        with self.open() as file:
            stream = _UpToTheCut(file)
            try:
                for record in ArchiveIterator(stream, parse_http=False, stream_detect=False):
                    yield from _read(record)
            except OSError, EOFError, ValueError:
                stream.cut = True
        if stream.cut:
            yield Skip("", f"{self.name} is cut short or damaged; the whole records before that point were read")


class _UpToTheCut(io.RawIOBase):
    """A stream that ends where its compression breaks off, so that the data just before is not lost in a buffer."""

    def __init__(self, file: io.BufferedIOBase) -> None:
        self._file = file
        self.cut = False

    def read(self, size: int = -1) -> bytes:
        try:
            return b"" if self.cut else bytes(self._file.read1(size))
        except (BadZipFile, *BROKEN_STREAM):
            self.cut = True
            return b""

    def tell(self) -> int:
        return int(self._file.tell())


def _read(record: WarcRecord) -> Iterator[Item]:
    """Raises EOFError for a record that is shorter than it says."""
    url = _url(record, "WARC-Target-URI")
    wanted = is_web(url) and record.record_type in _WANTED
    declared = record.content_length
    block = record.reader.read() if wanted and declared <= limits.PAGE_BYTES else None
    found = record.consume() if block is None else len(block)
    if found < declared or (not declared and "Content-Length" not in record.headers):
        raise EOFError
    if not wanted or url.endswith("/robots.txt"):
        return
    try:
        address = address_of(url)
        yield Skip(address.url, limits.TOO_LARGE) if block is None else _item(address, record, block)
    except PageError as error:
        yield Skip(address.url, str(error))
    except ValueError:
        yield Skip(without_credentials(url), "malformed URL")


def _item(address: Address, record: WarcRecord, block: bytes) -> Item:
    time, digest = str(record.headers.get("WARC-Date") or ""), record.headers.get("WARC-Payload-Digest")
    declared_type = str(record.headers.get("Content-Type") or "")
    if record.record_type == WarcRecordType.conversion and not format_for(declared_type):
        return _plain_text(address, block, time) if declared_type.startswith("text/") else Skip(address.url, NOT_A_PAGE)
    has_http = record.is_http or block.startswith(b"HTTP/")
    answer = (
        read_answer(block)
        if has_http and block
        else Answer(200, {"content-type": "" if has_http else declared_type}, block)
    )
    # An archive may be older than what is stored, so neither its redirects nor its errors remove a page.
    if answer.status in REDIRECTS and (target := resolve(address.url, answer.headers.get("location", ""))):
        return (
            Redirect(address, target, archived=True) if target.key != address.key else Skip("", "redirects to itself")
        )
    is_revisit = record.record_type == WarcRecordType.revisit
    if answer.status != 200 and not (is_revisit and answer.status == 304):
        return Skip(address.url, f"HTTP {answer.status}", answer.status, archived=True)
    headers = answer.headers
    if not format_for(headers.get("content-type")):
        return Skip(address.url, NOT_A_PAGE)
    if is_revisit:
        return Revisit(address, _url(record, "WARC-Refers-To-Target-URI"), digest)
    body, is_whole = answer.content()
    if not body:
        return Skip("", "an answer without a body, as to a HEAD request")
    captured = time if is_whole and "WARC-Truncated" not in record.headers else PARTIAL + time
    listing = Listing(
        etag=headers.get("etag"),
        modified=headers.get("last-modified"),
        fetched=iso_date(time) or None,
        captured=captured,
    )
    document = Document(address.url, body, listing, headers.get("content-type"), headers.get("x-robots-tag", ""))
    return Capture(address, document, digest)


def _plain_text(address: Address, block: bytes, time: str) -> Capture:
    """Common Crawl's WET files have a page's title in the first line of its text."""
    text = block.decode(errors="replace").strip()
    title = text.partition("\n")[0]
    listing = Listing(fetched=iso_date(time) or None, captured=PARTIAL + time)
    return Capture(address, Document(address.url, Content(title if len(title) <= 200 else "", text), listing), None)


def _url(record: WarcRecord, header: str) -> str:
    return str(record.headers.get(header) or "").strip().removeprefix("<").removesuffix(">")
