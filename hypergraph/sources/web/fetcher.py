"""One HTTP request, directly or through a proxy."""

import os
import ssl
import time
import urllib.request
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from functools import cached_property
from importlib.metadata import version

import ada_url
import httpcore
import httpx

from hypergraph import limits
from hypergraph.errors import InputError
from hypergraph.model.crawling import CrawlOptions
from hypergraph.parsing.urls import is_web, without_credentials
from hypergraph.sources.web.addresses import AddressGuard, PrivateAddress
from hypergraph.sources.web.credentials import Credentials
from hypergraph.sources.web.replies import Reply, headers_of, read

AGENT = f"Hypergraph/{version('hypergraph-topics')}"
CONNECTIONS = 16


class Fetcher:
    """`named` are the URLs that the user gave. Only their hosts may be private, and only they get credentials."""

    def __init__(self, named: Iterable[str], options: CrawlOptions) -> None:
        seeds = [ada_url.URL(url) for url in named]
        self.guard = AddressGuard([*(seed.hostname for seed in seeds), *options.private_hosts])
        self.credentials = Credentials(seeds, options.headers)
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

    def get(
        self, url: str, headers: Mapping[str, str] | None = None, *, limit: int = limits.PAGE_BYTES, page: bool = False
    ) -> Reply:
        """Fetch `url` without following a redirect. With `page`, a body in no page format is left unread."""
        try:
            target = ada_url.URL(without_credentials(url))
            proxy = self._proxy_for(target.protocol[:-1]) if self._proxies and not self._bypass(target.host) else None
            if proxy:
                with suppress(OSError, UnicodeError):  # a name that only the proxy knows is the proxy's to judge
                    self.guard.addresses(target.hostname.strip("[]"), int(target.port or 80))
            client = self._clients[proxy]
            request = client.build_request("GET", target.href, headers=headers)
            self.credentials.sign(request, target.origin)
            deadline = time.monotonic() + limits.FETCH_SECONDS
            with closing(client.send(request, stream=True)) as response:
                return read(response, limit, page, deadline)
        except _Redirected as redirect:
            return redirect.reply
        except PrivateAddress:
            return Reply(problem="private address")
        except httpx.TimeoutException as error:
            return Reply(problem="timed out", transient=True, unreachable=isinstance(error, httpx.ConnectTimeout))
        except httpx.ConnectError as error:
            if "CERTIFICATE" in str(error):
                return Reply(problem="cannot connect (certificate not trusted)")
            return Reply(problem=f"cannot connect ({str(error).rpartition('] ')[2].lower()})", unreachable=True)
        except httpx.ProxyError as error:
            return Reply(problem=f"the proxy answered {error}")
        except httpx.TransportError:
            return Reply(problem="connection broken", transient=True)
        except httpx.InvalidURL, ValueError:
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
        except ValueError, httpx.InvalidURL:
            raise InputError(
                "The proxy must be an http, https or socks5 URL, such as http://proxy.example:3128."
            ) from None
        if proxy is None:
            # httpx has no public way to choose the network backend. The tests of private addresses cover this line.
            transport._pool = httpcore.ConnectionPool(
                self._tls, max_connections=None, max_keepalive_connections=2 * CONNECTIONS, network_backend=self.guard
            )
        contact = os.environ.get("HYPERGRAPH_CONTACT") or "topic-finding crawler; obeys robots.txt"
        agent = f"{AGENT} ({contact}) httpx/{httpx.__version__}"
        return httpx.Client(
            transport=transport,
            headers={b"User-Agent": agent.encode(), b"Accept-Encoding": b"gzip"},
            timeout=httpx.Timeout(limits.FETCH_SECONDS / 2, connect=10),
            cookies=self.credentials.jar,
            trust_env=False,
            event_hooks={"response": [_stop_at_redirect]},
        )


class _Redirected(Exception):
    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def _stop_at_redirect(response: httpx.Response) -> None:
    """Leave the Location to WHATWG's rules: httpx would parse it by stricter ones, even when not following it."""
    if response.has_redirect_location:
        raise _Redirected(Reply(response.status_code, headers_of(response)))
