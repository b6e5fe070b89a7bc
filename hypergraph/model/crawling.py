"""What a user can ask of a crawl."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from hypergraph.errors import InputError
from hypergraph.model.patterns import Patterns

_FLAGS = {  # where they are not the field's name
    "prefixes": "--prefix",
    "sitemaps": "--no-sitemaps",
    "headers": "--header or --cookie",
    "private_hosts": "--private-host",
    "categories": "--category",
}


@dataclass(frozen=True, kw_only=True)
class CrawlOptions:
    max_pages: int = 10_000
    delay: float = 0.5
    """Seconds between requests to one host. A longer Crawl-delay in its robots.txt wins."""
    per_host: int = 2
    """Requests to one host at a time."""
    depth: int | None = None
    """Links to follow from a seed. With a depth, sitemaps are not read."""
    prefixes: Sequence[str] = ()
    """URLs to stay under, in place of the seeds' folders."""
    include: Sequence[str] = ()
    """Take only the URLs that contain one of these patterns, where `*` stands for anything. It holds for any source."""
    exclude: Sequence[str] = ()
    sitemaps: bool = True
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Sent to the seeds' own host and port only."""
    proxy: str | None = field(default=None, repr=False)
    """By default, the one that HTTP_PROXY, HTTPS_PROXY and NO_PROXY give."""
    private_hosts: Sequence[str] = ()
    """Hosts besides the seeds' that may have a private address."""
    follow_lists: bool = False
    """Crawl onward from the pages of a URL list or a directory, which are otherwise only fetched."""
    categories: Sequence[str] = ()
    """Take only these categories of a directory, with their subcategories."""
    sample: int = 0
    """Take this many leaf categories of a directory at random, among those with `least_pages` or more."""
    sample_seed: int = 0
    least_pages: int = 1

    def __post_init__(self) -> None:
        if (
            self.max_pages < 1
            or self.per_host < 1
            or not 0 <= self.delay < 1e6
            or min(self.depth or 0, self.sample) < 0
        ):
            raise InputError(
                "The page count and requests per host must be 1 or more, and the delay, depth and sample 0 or more."
            )
        for name, value in self.headers.items():
            if not (name.replace("-", "_").isidentifier() and (name + value).isascii() and value.isprintable()):
                raise InputError("A header is `Name: value`, in printable ASCII on one line.")

    @cached_property
    def patterns(self) -> Patterns:
        return Patterns(self.include, self.exclude)

    def given(self, *names: str) -> list[str]:
        """The command line's names for those of these fields that are not at their default."""
        default = CrawlOptions()

        def is_given(name: str) -> bool:
            value = getattr(self, name)
            return bool(value if isinstance(value, Sequence | Mapping) else value != getattr(default, name))

        return [_FLAGS.get(name, f"--{name.replace('_', '-')}") for name in names if is_given(name)]
