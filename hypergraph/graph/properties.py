"""A parsed page as the properties of its node."""

from dataclasses import asdict, fields

from hypergraph.model.records import Metadata, Page

_FROM_A_FETCH = ("etag", "modified", "extractor")
_CONTENT = (
    "text",
    "canonical",
    "canonicalKey",
    "digest",
    "textDigest",
    "wordsPending",
    "outline",
    "theme",
    "ownDigest",
    "givenTitle",
)

NO_CONTENT = dict.fromkeys([*_CONTENT, *_FROM_A_FETCH, *(part.name for part in fields(Metadata))])
"""Setting these to null leaves a page as one that was never fetched, but for its title."""


def page_properties(page: Page) -> dict[str, object]:
    """Metadata that is empty or false is not stored. A page with an outline gets its text once its template is known."""
    return {
        **page.address._asdict(),
        **{name: value or None for name, value in asdict(page.metadata).items()},
        "title": page.title,
        "text": "" if page.outline else page.text,
        "canonical": page.canonical and page.canonical.url,
        "canonicalKey": page.canonical and page.canonical.key,
        "digest": page.digest,
        "textDigest": page.text_digest,
        "outline": page.outline,
        "theme": page.theme,
        "ownDigest": None,
        "givenTitle": None,
    }
