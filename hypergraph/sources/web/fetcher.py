"""One HTTP request, with limits on its size and time, and credentials for the user's own hosts only."""

import base64
import os
import ssl
import time
import urllib.request
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cached_property
from importlib.metadata import version
from urllib.parse import unquote

import ada_url
import httpcore
import httpx

from hypergraph import limits
from hypergraph.errors import InputError
from hypergraph.parsing.urls import is_web, without_credentials
from hypergraph.sources.web.addresses import AddressGuard, PrivateAddress
from hypergraph.sources.web.http import REDIRECTS, is_html
from hypergraph.sources.web.options import CrawlOptions

AGENT = "Hypergraph"
CONNECTIONS = 16


@dataclass(frozen=True)
class Reply:
    """`problem` says why there is no usable body. `status` is None if there was no answer at all."""

    status: int | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    charset: str | None = None
    problem: str | None = None
    transient: bool = False

    @property
    def location(self) -> str | None:
        return self.headers.get("location") if self.status in REDIRECTS else None

    @property
    def retry_after(self) -> float | None:
        value = self.headers.get("retry-after", "").strip()
        if value.isascii() and value.isdigit():
            return float(value)
        try:
            when = parsedate_to_datetime(value)
        except (ValueError, OverflowError):
            return None
        return max(when.replace(tzinfo=when.tzinfo or UTC).timestamp() - time.time(), 0)


class Fetcher:
    """`named` are the URLs that the user gave. Only their hosts may be private, and only they get credentials."""

    def __init__(self, named: Iterable[str], options: CrawlOptions) -> None:
        seeds = [ada_url.URL(url) for url in named]
        self.guard = AddressGuard([*(seed.hostname for seed in seeds), *options.private_hosts])
        self._credentials: dict[str, dict[str, str]] = {}
        for seed in seeds:
            origins = [seed.origin] if seed.port else [seed.origin, f"https://{seed.host}"]  # up to TLS, never down
            for origin in origins:
                self._credentials.setdefault(origin, dict(options.headers)).update(_basic_auth(seed))
        self._proxies = (
            dict.fromkeys(("http", "https"), options.proxy) if options.proxy else urllib.request.getproxies()
        )
        self._bypass = (lambda host: False) if options.proxy else urllib.request.proxy_bypass
        self._clients = {None: self._client(None)} | {
            proxy: self._client(proxy) for scheme in ("http", "https") if (proxy := self._proxy_for(scheme))
        }

    def close(self) -> None:
        for client in self._clients.values():
            client.close()

    def has_credentials(self) -> bool:
        return any(self._credentials.values())

    def get(
        self, url: str, headers: Mapping[str, str] | None = None, *, limit: int = limits.PAGE_BYTES, html: bool = False
    ) -> Reply:
        """Fetch `url` without following a redirect. With `html`, any other kind of body is left unread."""
        try:
            target = ada_url.URL(without_credentials(url))
            proxy = self._proxy_for(target.protocol[:-1]) if self._proxies and not self._bypass(target.host) else None
            if proxy:
                with suppress(OSError, UnicodeError):  # a name that only the proxy knows is the proxy's to judge
                    self.guard.addresses(target.hostname.strip("[]"), int(target.port or 80))
            sent = {**(headers or {}), **self._credentials.get(target.origin, {})}
            deadline = time.monotonic() + limits.FETCH_SECONDS
            with self._clients[proxy].stream("GET", target.href, headers=sent) as response:
                return _read(response, limit, html, deadline)
        except _Redirected as redirect:
            return redirect.reply
        except PrivateAddress:
            return Reply(problem="private address")
        except httpx.TimeoutException:
            return Reply(problem="timed out", transient=True)
        except httpx.ConnectError as error:
            cause = "certificate not trusted" if "CERTIFICATE" in str(error) else str(error).rpartition("] ")[2].lower()
            return Reply(problem=f"cannot connect ({cause})")
        except httpx.TransportError:
            return Reply(problem="connection broken", transient=True)
        except (httpx.InvalidURL, ValueError):
            return Reply(problem="malformed URL")

    def follow(self, url: str, *, limit: int) -> Reply:
        """Fetch `url` through its redirects."""
        for _ in range(limits.REDIRECTS):
            reply = self.get(url, limit=limit)
            if reply.location is None:
                return reply
            with suppress(ValueError):
                url = ada_url.join_url(url, reply.location)
            if not is_web(url):
                break
        return Reply(reply.status, problem="too many redirects")

    def _proxy_for(self, scheme: str) -> str | None:
        return self._proxies.get(scheme) or self._proxies.get("all")

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()

    def _client(self, proxy: str | None) -> httpx.Client:
        try:
            address = proxy if proxy is None or "://" in proxy else f"http://{proxy}"
            transport = httpx.HTTPTransport(verify=self._tls, proxy=address)
        except (ValueError, ImportError, httpx.InvalidURL):
            raise InputError("The proxy must be an http or https URL, such as http://proxy.example:3128.") from None
        if proxy is None:
            # httpx has no public way to choose the network backend. The tests of private addresses cover this line.
            transport._pool = httpcore.ConnectionPool(
                self._tls, max_connections=None, max_keepalive_connections=2 * CONNECTIONS, network_backend=self.guard
            )
        contact = os.environ.get("HYPERGRAPH_CONTACT") or "topic-finding crawler; obeys robots.txt"
        agent = f"{AGENT}/{version('hypergraph-topics')} ({contact}) httpx/{httpx.__version__}"
        return httpx.Client(
            transport=transport,
            headers={b"User-Agent": agent.encode(), b"Accept-Encoding": b"gzip"},
            timeout=httpx.Timeout(limits.FETCH_SECONDS / 2, connect=10),
            trust_env=False,
            event_hooks={"response": [_stop_at_redirect]},
        )


class _Redirected(Exception):
    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def _stop_at_redirect(response: httpx.Response) -> None:
    """Leave the Location to WHATWG's rules: httpx would parse it by stricter ones, even when not following it."""
    if response.has_redirect_location:
        raise _Redirected(Reply(response.status_code, response.headers))


def _read(response: httpx.Response, limit: int, html: bool, deadline: float) -> Reply:
    status, headers = response.status_code, response.headers
    if not response.is_success:
        if status == 304:
            response.read()  # there is no body, and this keeps the connection
        return Reply(status, headers, problem=f"HTTP {status}", transient=status in (408, 429, 500, 502, 503, 504))
    if html and not is_html(headers.get("content-type", "")):
        return Reply(status, headers, problem="not HTML")
    coding = headers.get("content-encoding", "").strip().lower()
    if coding in ("br", "zstd", "compress") or "," in coding:
        return Reply(status, headers, problem="compressed in a way that was not asked for")
    # httpx would inflate each chunk whole, however far it grows.
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32) if coding in ("gzip", "x-gzip", "deflate") else None
    body = bytearray()
    try:
        for chunk in response.iter_raw():
            body += inflater.decompress(chunk, limit + 1 - len(body)) if inflater else chunk
            if len(body) > limit:
                return Reply(status, headers, bytes(body[:limit]), problem=f"larger than {limit // limits.MIB} MiB")
            if time.monotonic() > deadline:
                return Reply(status, headers, problem="timed out")
    except zlib.error:
        return Reply(status, headers, problem="damaged compression")
    return Reply(status, headers, bytes(body), response.charset_encoding)


def _basic_auth(url: ada_url.URL) -> dict[str, str]:
    pair = f"{unquote(url.username)}:{unquote(url.password)}"
    return {"Authorization": f"Basic {base64.b64encode(pair.encode()).decode()}"} if pair != ":" else {}
