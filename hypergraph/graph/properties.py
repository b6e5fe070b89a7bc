"""A parsed page as the properties of its node."""

from dataclasses import fields

from hypergraph.model.records import Metadata, Page

_METADATA = [part.name for part in fields(Metadata)]
_FROM_A_FETCH = "etag modified extractor fetched captured listedDate".split()
_CONTENT = """text canonical canonicalKey digest textDigest wordsPending outline theme ownDigest givenTitle givenDate
    sources""".split()

NO_CONTENT = dict.fromkeys([*_CONTENT, *_FROM_A_FETCH, *_METADATA])
"""Setting these to null leaves a page as one that was never fetched, but for its title."""


def page_properties(page: Page) -> dict[str, object]:
    """Metadata that is empty or false is not stored. A page with an outline gets its date with the rest of its site."""
    date = page.metadata.date or None
    return {
        **page.address._asdict(),
        **{name: getattr(page.metadata, name) or None for name in _METADATA},
        "times_cited": page.metadata.times_cited,
        "title": page.heading or page.title,
        "text": "" if page.is_provisional else page.text,
        "date": None if page.outline else date,
        "givenDate": date if page.outline else None,
        "canonical": page.canonical and page.canonical.url,
        "canonicalKey": page.canonical and page.canonical.key,
        "digest": page.digest,
        "textDigest": page.text_digest,
        "outline": page.outline,
        "theme": page.theme,
        "sources": page.sources,
        "ownDigest": page.own_digest,
        "givenTitle": page.title if page.heading else None,
        "outside": None,
        "wordsPending": None if page.is_linked else True,
    }
