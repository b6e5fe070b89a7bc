"""Parsing documents in chunks, as jobs for every core."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from itertools import tee

from more_itertools import constrained_batches

from hypergraph.model.options import Extractor
from hypergraph.model.records import Content, Document, Page, Record
from hypergraph.parallel.jobs import Jobs
from hypergraph.parallel.threads import finished
from hypergraph.parsing.pages import parse_all
from hypergraph.parsing.site.themes import LEAST_PAGES, host_of, theme_of

_CHUNK_BYTES = 1 << 20


class Parser:
    def __init__(self, extractor: Extractor = "auto", jobs: Jobs | None = None, chunk_pages: int = 200) -> None:
        self.extractor: Extractor = extractor
        self.jobs = jobs or Jobs()
        self._chunk_pages = chunk_pages
        self._themes: defaultdict[tuple[str, str], set[str]] = defaultdict(set)  # the first URLs, by host and theme
        self.raw_pages = 0  # that came without their text extracted

    def submit(self, documents: list[Document]) -> Future[list[Record]]:
        documents = self._marked(documents)
        self.raw_pages += sum(not isinstance(document.body, Content) for document in documents)
        return self.jobs.submit(parse_all, documents, self.extractor, size=sum(document.size for document in documents))

    def stream(self, items: Iterable[Document | Record]) -> Iterator[Record]:
        """Parse the documents among `items` and pass the rest through, all in order."""

        def job(chunk: Sequence[Document | Record]) -> Future[list[Record]]:
            documents = [item for item in chunk if isinstance(item, Document)]
            return self.submit(documents) if documents else finished([])

        chunks, again = tee(constrained_batches(items, _CHUNK_BYTES, self._chunk_pages, _size_of, strict=False))
        for parsed, chunk in zip(map(iter, self.jobs.in_order(map(job, again))), chunks, strict=True):
            yield from (next(parsed) if isinstance(item, Document) else item for item in chunk)

    def _marked(self, documents: list[Document]) -> list[Document]:
        """A page is early until its theme has twice as many as a template needs, as some may be redirects or copies."""
        alike = [self._with_its_theme(document) for document in documents]
        return [
            document if urls is None else replace(document, is_early=len(urls) < 2 * LEAST_PAGES)
            for document, urls in zip(documents, alike, strict=True)
        ]

    def _with_its_theme(self, document: Document) -> set[str] | None:
        """The first URLs that have it. None for a page that came as text."""
        if isinstance(document.body, Content):
            return None
        urls = self._themes[host_of(document.url), theme_of(document)]
        if len(urls) < 2 * LEAST_PAGES:
            urls.add(document.url)
        return urls


def _size_of(item: Document | Record) -> int:
    if isinstance(item, Page):
        return len(item.text)
    return item.size if isinstance(item, Document) else 0
