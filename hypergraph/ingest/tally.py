"""Counting what the sources deliver."""

from collections import Counter

from hypergraph.errors import InputError
from hypergraph.model.records import EXCLUDED, Page, Record, Redirect, Remark, Skip, Unchanged

_ADVICE = (
    (
        "certificate",
        "If you trust the site, put its authority's certificate in a PEM file and name that in SSL_CERT_FILE.",
    ),
    ("robots.txt", "If the site is yours, allow the agent Hypergraph there, or import its files."),
    ("HTTP 401", "If the site needs a login, pass it with --header or --cookie."),
    ("HTTP 403", "If the site needs a login, pass it with --header or --cookie."),
    ("off the site", "If that is the site you want, crawl its URL."),
    ("private address", "If you trust that host, name it with --private-host."),
    (EXCLUDED, "Check --include and --exclude."),
)


class Tally:
    def __init__(self) -> None:
        self.keys: set[str] = set()  # of the pages
        self.ranks: set[int | None] = set()  # that their sources gave them
        self.redirects = 0
        self.skipped: Counter[str] = Counter()
        self.only_script = 0
        self.has_content = False
        self.remarks: list[str] = []
        self._first_skip: Skip | None = None

    def count(self, record: Record) -> None:
        if isinstance(record, Skip):
            self.skipped[record.reason] += 1
            self._first_skip = self._first_skip or record
        elif isinstance(record, Remark):
            self.remarks.append(record.text)
        elif isinstance(record, Redirect):
            self.redirects += 1
        elif isinstance(record, Page | Unchanged):
            if record.address.key in self.keys:
                self.skipped["repeats a URL, and the later page was kept"] += 1
            self.keys.add(record.address.key)
            self.has_content |= isinstance(record, Unchanged)
            self.ranks.add(record.listing.rank)
        if isinstance(record, Page):
            self.has_content |= bool(
                record.text or record.links or record.is_linked or (record.title and not record.only_script)
            )
            self.only_script += record.only_script
            if record.bad_links:
                self.skipped["malformed link"] += record.bad_links

    def no_pages(self) -> InputError:
        """The error for when none came, with the likeliest cause."""
        reasons = "; ".join(f"{reason} ({count})" for reason, count in self.skipped.most_common(3))
        example = f", for example at {self._first_skip.url}" if self._first_skip and self._first_skip.url else ""
        cause = f"{reasons}{example}" if reasons else "the source is empty, or holds only redirects"
        advice = next((advice for sign, advice in _ADVICE if sign in reasons), "Check the source, and try again.")
        return InputError(f"Found no pages: {cause}. {advice}")
