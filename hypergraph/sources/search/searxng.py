"""Searching through a SearXNG instance."""

import logging
from contextlib import suppress
from itertools import count

from hypergraph.errors import HypergraphError
from hypergraph.model.records import Content, Document, Listing
from hypergraph.parsing.decoding import storable
from hypergraph.parsing.urls import address_of, is_web
from hypergraph.sources.search.api import JsonApi

ADVICE = "Check the endpoint. SearXNG answers 403 until `json` is added under `search.formats` in its settings.yml."

_log = logging.getLogger("hypergraph")


def search(api: JsonApi, query: str, limit: int, language: str | None) -> list[Document]:
    """The results in order, each as its title and snippet. Nothing marks the last page but that it adds no URL."""
    results: dict[str, Document] = {}
    silent: set[str] = set()
    for number in count(1):
        try:
            reply = api.get(
                {"q": query, "format": "json", "pageno": number} | ({"language": language} if language else {})
            )
        except HypergraphError as error:
            if not results:
                raise
            _log.warning("Only the first %d results came. %s", len(results), error)
            break
        silent.update(": ".join(map(str, engine)) for engine in reply.get("unresponsive_engines") or ())
        known = len(results)
        for result in reply.get("results") or ():
            with suppress(ValueError):
                if is_web(url := result.get("url") or "") and (address := address_of(url)).key not in results:
                    title, snippet = (storable(result.get(name) or "") for name in ("title", "content"))
                    results[address.key] = Document(
                        address.url, Content(title, snippet), Listing(rank=len(results) + 1)
                    )
        if not known < len(results) < limit:
            break
    if silent:
        _log.warning("Engines that did not answer: %s.", "; ".join(sorted(silent)))
    return list(results.values())[:limit]
