"""Sets of options that several commands take. Typer has no way to declare them once, so this gives it one."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from typer import Option

from hypergraph import ClusterOptions, CrawlOptions, EmOptions, InputError, Subset
from hypergraph.model.options import EmStart, EmStep, EmStop, Linkage, StopWords
from hypergraph_cli import parameters as p

Command = Callable[..., None]


def with_options(**groups: Callable[..., object]) -> Callable[[Command], Command]:
    """Replace each named parameter of a command by the parameters of the function that builds its value."""

    def decorate(command: Command) -> Command:
        own = inspect.signature(command).parameters
        spliced = {name: inspect.signature(build).parameters for name, build in groups.items()}

        @wraps(command)
        def call(**given: Any) -> None:
            built = {name: groups[name](**{key: given.pop(key) for key in keys}) for name, keys in spliced.items()}
            command(**given, **built)

        flat = [part for name, parameter in own.items() for part in spliced.get(name, {name: parameter}).values()]
        flat = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in flat]
        call.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
        call.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
        return call

    return decorate


def crawling(
    max_pages: p.MaxPages = CrawlOptions.max_pages,
    delay: p.Delay = CrawlOptions.delay,
    per_host: Annotated[int, Option(help="Requests to one host at a time.")] = CrawlOptions.per_host,
    depth: Annotated[int | None, Option(help="Links to follow from a seed.")] = None,
    prefix: Annotated[list[str] | None, Option(help="Stay under this URL, not the seed's folder. Repeatable.")] = None,
    include: Annotated[
        list[str] | None, Option(help="Take only URLs that contain this; * is anything. Repeatable.")
    ] = None,
    exclude: Annotated[list[str] | None, Option(help="Take no URL that contains this. Repeatable.")] = None,
    sitemaps: Annotated[bool, Option(help="Read the site's sitemaps.")] = True,
    header: Annotated[
        list[str] | None, Option("--header", "-H", help='"Name: value", for the seed\'s host only.')
    ] = None,
    cookie: Annotated[
        str | None, Option(envvar="HYPERGRAPH_COOKIE", help='"name=value; ...", for the seed\'s host only.')
    ] = None,
    proxy: Annotated[str | None, Option(help="By default that of HTTP_PROXY and HTTPS_PROXY.")] = None,
    private_host: Annotated[list[str] | None, Option(help="Another host that may have a private address.")] = None,
    follow: Annotated[
        bool, Option("--follow", help="Crawl onward from the pages of a URL list or a directory.")
    ] = False,
    category: Annotated[
        list[str] | None, Option(help="Take this category of a dmoz or Curlie dump. Repeatable.")
    ] = None,
    sample: Annotated[int, Option(help="Take this many leaf categories of a dump at random.")] = 0,
    sample_seed: Annotated[int, Option(help="The seed of that sample.")] = 0,
    least_pages: Annotated[int, Option(help="Sample only categories with this many pages.")] = 1,
) -> CrawlOptions:
    if any(":" not in line for line in header or ()):
        raise InputError('--header takes "Name: value".')
    headers = {name.strip(): value.strip() for name, _, value in (line.partition(":") for line in header or ())}
    return CrawlOptions(
        max_pages=max_pages,
        delay=delay,
        per_host=per_host,
        depth=depth,
        prefixes=prefix or (),
        include=include or (),
        exclude=exclude or (),
        sitemaps=sitemaps,
        headers=headers | ({"Cookie": cookie} if cookie else {}),
        proxy=proxy,
        private_hosts=private_host or (),
        follow_lists=follow,
        categories=category or (),
        sample=sample,
        sample_seed=sample_seed,
        least_pages=least_pages,
    )


def clustering(
    k: p.K = None, method: p.MethodName = "toric", weights: p.WeightList = None, seed: p.Seed = 0
) -> ClusterOptions:
    return ClusterOptions(k=k, method=method, weights=p.parse_weights(weights), seed=seed)


def tuning(
    climb: Annotated[
        bool, Option("--climb", help="Hill-climb on the weights, by the paper's figure of merit.")
    ] = False,
    linkage: Annotated[Linkage, Option(help="For the agglomerative method.")] = ClusterOptions.linkage,
    em_step: Annotated[EmStep, Option(help="The E step.")] = EmOptions.step,
    em_start: Annotated[
        EmStart, Option(help="One random cluster each, or nearly equal memberships.")
    ] = EmOptions.start,
    em_stop: Annotated[EmStop, Option(help="When no membership moves by 1e-4, or at the elbow.")] = EmOptions.stop,
    em_keep_words: Annotated[
        int, Option(help="Words of highest information gain a cluster; 0 for all.")
    ] = EmOptions.keep_words,
    em_smooth: Annotated[bool, Option("--em-smooth", help="Pull memberships towards equality.")] = False,
    em_sharpen: Annotated[float, Option(help="Above 1, slight members count for less.")] = EmOptions.sharpen,
    em_title_weight: Annotated[int, Option(help="How often the title counts.")] = EmOptions.title_weight,
    em_keywords_weight: Annotated[int, Option(help="How often the META keywords count.")] = EmOptions.keywords_weight,
    em_stop_words: Annotated[StopWords, Option(help="Which stop words to drop.")] = EmOptions.stop_words,
    em_min_length: Annotated[int, Option(help="Drop shorter words.")] = EmOptions.min_length,
    em_keep_singletons: Annotated[bool, Option("--em-keep-singletons", help="Keep words that one page has.")] = False,
    em_drop_count: Annotated[int, Option(help="Drop words seen this often or less in a page.")] = EmOptions.drop_count,
    em_page_words: Annotated[int, Option(help="Keep only each page's N most frequent words.")] = EmOptions.page_words,
    em_nominate: Annotated[
        int, Option(help="Use only words that are among some page's N most widespread.")
    ] = EmOptions.nominate,
    em_min_characters: Annotated[int, Option(help="Set shorter pages aside.")] = EmOptions.min_characters,
) -> dict[str, Any]:
    """The fields of ClusterOptions that only some methods have."""
    em = {name.removeprefix("em_"): value for name, value in locals().items() if name.startswith("em_")}
    return {"climb": climb, "linkage": linkage, "em": EmOptions(**em)}


def subsetting(
    ignore_words: p.IgnoreWords = None,
    language: p.Language = None,
    outside_links: Annotated[
        bool, Option(help="Count in-links from pages outside a search's results, or a drill-down.")
    ] = True,
    links_from: Annotated[
        list[str] | None,
        Option(metavar="COLLECTION", help="Count this collection's links as in-links too. Repeatable."),
    ] = None,
) -> Subset:
    return Subset(
        ignore_words=ignore_words or "", language=language, outside_links=outside_links, links_from=links_from or ()
    )
