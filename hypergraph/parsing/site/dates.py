"""The dates of a site's pages, each read with the help of the others."""

from collections import Counter
from collections.abc import Iterable, Mapping

from hypergraph.model.dates import iso_date, order_of
from hypergraph.model.outline import OutlinedPage
from hypergraph.model.records import CONTENT
from hypergraph.parsing.site.themes import LEAST_PAGES


def dates_of(pages: list[OutlinedPage], kinds: Mapping[str, str]) -> dict[str, str]:
    """By key. Only content has one: a listing shows those of other pages."""
    content = [page for page in pages if kinds[page.key] == CONTENT]
    orders = set(filter(None, (order_of(page.given_date) for page in content)))
    order = orders.pop() if len(orders) == 1 else None  # 03.29.2017 shows how to read 03.04.2017
    of_the_build = shared_by_most(page.given_date for page in content)
    if of_the_build == iso_date(of_the_build):  # it was declared as the page's own
        of_the_build = ""
    own = {page.key: iso_date(page.given_date, order) for page in content if page.given_date != of_the_build}
    return dict.fromkeys(kinds, "") | {page.key: own.get(page.key) or page.listed_date for page in content}


def shared_by_most(dates: Iterable[str]) -> str:
    """The date that nearly all pages have, if there is one. It tells when the site was built."""
    counts = Counter(dates)
    return next((day for day, pages in counts.items() if pages >= max(LEAST_PAGES, 0.9 * counts.total())), "")
