"""What a user can ask of a crawl."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property

from hypergraph.errors import InputError
from hypergraph.model.flags import check_types, flag_of, option
from hypergraph.model.patterns import Patterns


@dataclass(frozen=True, kw_only=True)
class CrawlOptions:
    max_pages: int = option(10_000, "Stop a crawl at this many pages.")
    delay: float = option(0.5, "Between requests to one host. A longer Crawl-delay wins.", metavar="SECONDS")
    per_host: int = option(2, "Requests to one host at a time.")
    depth: int | None = option(None, "Links to follow from a seed. With a depth, sitemaps are not read.")
    prefixes: Sequence[str] = option((), "Stay under this URL, not the seed's folder.", flag="--prefix")
    include: Sequence[str] = option((), "Take only URLs that contain this; * is anything.")
    exclude: Sequence[str] = option((), "Take no URL that contains this.")
    sitemaps: bool = option(True, "Read the site's sitemaps.")
    headers: Mapping[str, str] = field(default_factory=dict, repr=False, metadata={"flag": "--header or --cookie"})
    """Sent to the seeds' own host and port only."""
    proxy: str | None = option(None, "By default that of HTTP_PROXY and HTTPS_PROXY.", secret=True)
    private_hosts: Sequence[str] = option((), "Another host that may have a private address.", flag="--private-host")
    follow_lists: bool = option(False, "Crawl onward from the pages of a URL list or a directory.", flag="--follow")
    categories: Sequence[str] = option((), "Take this category of a dmoz or Curlie dump.", flag="--category")
    sample: int = option(0, "Take this many leaf categories of a dump at random.")
    sample_seed: int = option(0, "The seed of that sample.")
    least_pages: int = option(1, "Sample only categories with this many pages.")

    def __post_init__(self) -> None:
        check_types(self)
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

        flags = [flag_of(part) for part in fields(self) if part.name in names and is_given(part.name)]
        return [flag.replace("--sitemaps", "--no-sitemaps") for flag in flags]
