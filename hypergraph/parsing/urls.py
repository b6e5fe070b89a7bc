"""URL identity: which spellings name the same page."""

import re
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, unquote
lazy from urllib.request import url2pathname  # slow to import

import ada_url

from hypergraph import limits
from hypergraph.model.records import Address, Link, Skip

_NOISE = re.compile(
    r"(?:utm_\w*|fbclid|gclid|gclsrc|dclid|gbraid|wbraid|msclkid|yclid|igshid|mc_[ce]id|_ga|_gl|_hsenc|_hsmi|replytocom"
    r"|phpsessid|jsessionid|aspsessionid\w*|session_?id|sessid|cfid|cftoken|oscsid|zenid)(?:=.*)?"
    r"|(?:sid|s|session)=[0-9a-f]{26,}",  # these names are session ids only when the value looks like one
    re.IGNORECASE,
)
_PATH_SESSION = re.compile(r";(?:jsessionid|phpsessid)=[^/;]*", re.IGNORECASE)
_INDEX = re.compile(r"(?<=/)index\.html?$")
_PLAIN_PATH = re.compile(r"[A-Za-z0-9/_.~-]*")  # which has only one spelling
_USERINFO = re.compile(r"^(\s*(?:[a-z][a-z0-9+.-]*:)?//)[^/?#]*@", re.IGNORECASE)
_WEB = ("http://", "https://")
_SCHEME = re.compile(r"\s*(?:https?|file):", re.IGNORECASE)


def is_web(url: str) -> bool:
    return url[:8].lower().startswith(_WEB)


def path_of(url: str) -> Path | None:
    """The path that a `file:` URL stands for."""
    if not url.startswith("file:"):
        return None

    return Path(url2pathname(url.removeprefix("file:").removeprefix("//")))


def without_credentials(url: str) -> str:
    return _USERINFO.sub(r"\1", url)


@lru_cache(maxsize=1 << 16)
def address_of(url: str) -> Address:
    """Identify a page by the URL it was given under. A name that is no URL, such as a DOI, is its own key.

    The given spelling is kept, unless it holds credentials, a session id or tracking parameters.
    Raises ValueError for a URL that is malformed or too long.
    """
    url = url.strip()
    if not url:
        raise ValueError("empty URL")
    if not _SCHEME.match(url):
        name = without_credentials(url)
        return _within_limit(Address(name, name))
    whole = ada_url.normalize_url(url).partition("#")[0]
    clean = _identify(whole)
    return _within_limit(Address(clean.key, url)) if clean.url == whole else clean


def skipped_address(skip: Skip) -> Address | None:
    """None for something that is only counted, as it has no usable URL."""
    try:
        return address_of(skip.url)
    except ValueError:
        return None


def resolve(base: str, href: str) -> Address | None:
    """Follow a link on the page at `base`. None means that it is no link to a page, as `mailto:` is not.

    Raises ValueError for a link that is malformed or too long.
    """
    href = href.strip()
    if not _SCHEME.match(base):
        return address_of(href) if href else None
    href = href.partition("#")[0]
    if href and href[0] != "?":
        base = _folder_of(base)  # so that the pages of one folder share the cache
    return _resolve(base, href)


def add_link(links: dict[str, Link], target: Address, times: int, in_content: bool, nofollow: bool) -> None:
    """Links to one page, however they spell it, are one link."""
    if same := links.get(target.key):
        times, in_content, nofollow = times + same[1], in_content or same[2], nofollow and same[3]
    links[target.key] = (target.url, times, in_content, nofollow)


@lru_cache(maxsize=256)
def _folder_of(base: str) -> str:
    return ada_url.join_url(base, ".")


@lru_cache(maxsize=1 << 16)
def _resolve(base: str, href: str) -> Address | None:
    url = ada_url.join_url(base, href)
    if url.startswith(_WEB) or (url.startswith("file:") and base.startswith("file:")):
        return _identify(url)
    return None


@lru_cache(maxsize=1 << 16)
def _identify(url: str) -> Address:
    """Clean a URL that is in WHATWG form. The key ignores the scheme, needless escapes and `index.html`."""
    scheme, _, rest = without_credentials(url).partition("://")
    place, _, query = rest.partition("#")[0].partition("?")
    host, _, path = place.partition("/")
    path = "/" + path
    if _PATH_SESSION.search(path):  # what is left may be a dot segment
        return _identify(ada_url.normalize_url(f"{scheme}://{host}{_PATH_SESSION.sub('', path)}?{query}"))
    kept = [pair for pair in query.split("&") if pair and not _NOISE.fullmatch(pair)]
    spelt = path if _PLAIN_PATH.fullmatch(path) else "/".join(map(_one_spelling, path.split("/")))
    key = f"//{host}{_INDEX.sub('', spelt)}"
    url = f"{scheme}://{host}{path}"
    if kept:
        key += "?" + "&".join("=".join(map(_one_spelling, pair.replace("+", " ").split("="))) for pair in kept)
        url += "?" + "&".join(kept)
    return _within_limit(Address(key, url))


def _one_spelling(part: str) -> str:
    return quote(unquote(part, encoding="latin-1"), safe="", encoding="latin-1")


def _within_limit(address: Address) -> Address:
    if max(len(address.key.encode()), len(address.url.encode())) > limits.URL_BYTES:
        raise ValueError(f"URL longer than {limits.URL_BYTES:,} bytes")
    return address
