"""Web directories: dmoz RDF dumps and Curlie's TSV archives. They list URLs by category, and are too large to hold."""

import random
import re
import tarfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import unescape

from hypergraph import limits
from hypergraph.errors import InputError
from hypergraph.model.crawling import CrawlOptions
from hypergraph.sources.files.opening import opened
from hypergraph.sources.files.reader import Input
from hypergraph.sources.seeds import Seeds

_ABOUT = re.compile(r"""<ExternalPage\s+(?:\w+:)?about=(["'])(.*?)\1""")
_TOPIC = re.compile(r"<topic>([^<]*)</topic>")
_QUOTES = {"&quot;": '"', "&apos;": "'"}

Listings = Iterator[tuple[str, str]]  # a URL and its category


def accepts(file: Input) -> bool:
    is_tar = file.head[257:262] == b"ustar"
    return _is_dmoz(file) or is_tar or file.path.name.lower().endswith("-c.tsv")


def read(file: Input) -> list[Seeds]:
    chosen = choose_listings(file.path, dmoz_listings if _is_dmoz(file) else curlie_listings, file.options)
    return [Seeds.listed(chosen.items(), file.options, is_directory=True)]


def _is_dmoz(file: Input) -> bool:
    return file.beginning.startswith("<") and "<RDF" in file.beginning


def dmoz_listings(path: Path) -> Listings:
    """By pattern, as the dumps hold bytes that XML forbids, and a recovering parser then drops every `&amp;`."""
    with opened(path) as file:
        rest = b""
        while chunk := file.read(limits.MIB):
            *listings, rest = (rest[-limits.MIB :] + chunk).split(b"</ExternalPage>")
            for listing in listings:
                last = listing[listing.rfind(b"<ExternalPage") :].decode(errors="replace")
                if (url := _ABOUT.match(last)) and (topic := _TOPIC.search(last)):
                    yield unescape(url[2].strip(), _QUOTES), unescape(topic[1].strip(), _QUOTES)


def curlie_listings(path: Path) -> Listings:
    categories = {row[0]: row[1] for row in _curlie_rows(path, "-s.tsv") if len(row) > 1}
    return ((row[0], categories[row[-1]]) for row in _curlie_rows(path, "-c.tsv") if row[-1] in categories)


def _curlie_rows(path: Path, suffix: str) -> Iterator[list[str]]:
    def rows(file: Iterable[bytes]) -> Iterator[list[str]]:
        return (line.decode(errors="replace").rstrip("\r\n").split("\t") for line in file)

    if path.name.endswith("-c.tsv"):  # unpacked, beside its categories
        with opened(path.with_name(path.name.removesuffix("-c.tsv") + suffix)) as file:
            yield from rows(file)
        return
    try:
        with opened(path) as file, tarfile.open(fileobj=file, mode="r|") as archive:
            for member in archive:
                if member.name.endswith(suffix) and (content := archive.extractfile(member)):
                    yield from rows(content)
    except tarfile.TarError as error:
        raise InputError(f"{path} is cut short or damaged ({error}). Download it again.") from error


def choose_listings(path: Path, listings: Callable[[Path], Listings], options: CrawlOptions) -> dict[str, str]:
    """The label of each chosen URL: the category that was named or sampled. A URL listed twice keeps its first."""
    wanted = {_normalised(name): name.strip("/") for name in options.categories}
    if options.sample:
        sizes = Counter(category for _, category in listings(path) if not wanted or _under(category, wanted))
        wanted = {
            _normalised(leaf): leaf
            for leaf in sample_leaves(sizes, options.sample, options.least_pages, options.sample_seed)
        }
    chosen: dict[str, str] = {}
    found = set()
    for url, category in listings(path):
        if label := _under(category, wanted) if wanted else category:
            found.add(label)
            chosen.setdefault(url, label)
            if len(chosen) > options.max_pages:
                raise InputError(
                    f"{path} lists more than {options.max_pages:,} pages there. Narrow it with --category or --sample, "
                    "or raise --max-pages."
                )
    if missing := set(wanted.values()) - found:
        raise InputError(f"{path} lists no page under {min(missing)}. A category is a path, such as Arts/Animation.")
    if not chosen:
        raise InputError(
            f"{path} lists no pages. It should be dmoz's content.rdf.u8, or a Curlie dump. Unpack any other archive."
        )
    return chosen


def sample_leaves(sizes: Counter[str], count: int, least: int, seed: int) -> list[str]:
    """Walk down the tree, taking each branch with equal chance, so that the bushy parts do not crowd out the rest."""
    parents = {name.rsplit("/", depth)[0] for name in sizes for depth in range(1, name.count("/") + 1)}
    leaves = sorted(name.split("/") for name, size in sizes.items() if size >= least and name not in parents)
    if len(leaves) < count:
        raise InputError(
            f"Only {len(leaves)} leaf categories have {least} or more pages. Lower --sample or --least-pages."
        )
    rng = random.Random(seed)
    chosen = []
    for _ in range(count):
        branch, depth = leaves, 0
        while len(branch) > 1:
            step = rng.choice(sorted({leaf[depth] for leaf in branch}))
            branch, depth = [leaf for leaf in branch if leaf[depth] == step], depth + 1
        chosen.append("/".join(branch[0]))
        leaves.remove(branch[0])
    return chosen


def _under(category: str, wanted: dict[str, str]) -> str | None:
    """The narrowest of the wanted categories that holds this one."""
    path = _normalised(category)
    while path and path not in wanted:
        path = path.rpartition("/")[0]
    return wanted.get(path)


def _normalised(category: str) -> str:
    return category.strip("/").lower().replace(" ", "_").removeprefix("top/")
