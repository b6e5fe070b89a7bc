"""WARC files, plain or gzipped, as wget and other crawlers write them."""

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from hypergraph import limits
from hypergraph.model.records import Document, Listing, Redirect, Skip
from hypergraph.parsing.formats import NOT_A_PAGE, format_for
from hypergraph.parsing.urls import address_of, is_web, resolve, without_credentials
from hypergraph.sources.files.opening import opened
from hypergraph.sources.files.reader import Input, Pages
from hypergraph.sources.web.http import REDIRECTS


def accepts(file: Input) -> bool:
    return file.beginning.startswith("WARC/") or file.name.endswith(".warc")


def read(file: Input) -> list[Pages]:
    return [Pages(_records(file.path))]


def _records(path: Path) -> Iterator[Document | Redirect | Skip]:
    with opened(path) as file:
        stream = _UpToTheCut(file)
        try:
            for record in ArchiveIterator(stream, parse_http=False, stream_detect=False):
                yield from _read(record)
        except OSError, EOFError, ValueError:
            stream.cut = True
    if stream.cut:
        yield Skip("", f"{path.name} is cut short or damaged; the whole records before that point were read")


class _UpToTheCut(io.RawIOBase):
    """A stream that ends where its compression breaks off, so that the data just before is not lost in a buffer."""

    def __init__(self, file: io.BufferedIOBase) -> None:
        self._file = file
        self.cut = False

    def read(self, size: int = -1) -> bytes:
        try:
            return b"" if self.cut else bytes(self._file.read1(size))
        except EOFError, zlib.error, gzip.BadGzipFile:
            self.cut = True
            return b""

    def tell(self) -> int:
        return int(self._file.tell())


def _read(record: WarcRecord) -> Iterator[Document | Redirect | Skip]:
    """Raises EOFError for a record that is shorter than it says."""
    url = str(record.headers.get("WARC-Target-URI") or "").strip().removeprefix("<").removesuffix(">")
    wanted = is_web(url) and record.record_type in (WarcRecordType.response, WarcRecordType.resource)
    declared = record.content_length
    if wanted and declared <= limits.PAGE_BYTES:
        record.freeze()
        found = record.content_length
    else:
        found = record.consume()
    if found < declared or (not declared and "Content-Length" not in record.headers):
        raise EOFError
    if not wanted or url.endswith("/robots.txt"):
        return
    try:
        shown = address_of(url).url
        yield Skip(shown, limits.TOO_LARGE) if declared > limits.PAGE_BYTES else _answer(shown, record)
    except OSError, ValueError:
        yield Skip(without_credentials(url), "damaged record")


def _answer(url: str, record: WarcRecord) -> Document | Redirect | Skip:
    if record.is_http:
        record.parse_http(auto_decode="all")
    headers = record.http_headers if record.is_http else record.headers
    status = (headers.status_code or 0) if record.is_http else 200
    # An archive may be older than what is stored, so neither its redirects nor its errors remove a page.
    if status in REDIRECTS and (target := resolve(url, str(headers.get("Location") or ""))):
        source = address_of(url)
        return Redirect(source, target, archived=True) if target.key != source.key else Skip("", "redirects to itself")
    if status != 200:
        return Skip(url, f"HTTP {status}", status, archived=True)
    content_type = str(headers.get("Content-Type") or "")
    if not format_for(content_type):
        return Skip(url, NOT_A_PAGE)
    etag, modified, robots = (headers.get(name) for name in ("ETag", "Last-Modified", "X-Robots-Tag"))
    body = record.reader.read(limits.PAGE_BYTES + 1)
    return Document(url, body, Listing(etag=etag, modified=modified), content_type, robots or "")
