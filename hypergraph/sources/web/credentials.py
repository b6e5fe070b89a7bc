"""The user's login, which goes to the hosts that the user named and to no other."""

import base64
from collections.abc import Iterable, Mapping
from http.cookiejar import Cookie, CookieJar, DefaultCookiePolicy
from urllib.parse import unquote
from urllib.request import Request

import ada_url
import httpx


class Credentials:
    def __init__(self, seeds: Iterable[ada_url.URL], headers: Mapping[str, str]) -> None:
        given = {name.lower(): value.strip() for name, value in headers.items()}
        self.jar = CookieJar(_AsciiCookies())
        self._headers: dict[str, dict[str, str]] = {}
        for seed in seeds:
            origins = [seed.origin] if seed.port else [seed.origin, f"https://{seed.host}"]  # up to TLS, never down
            for origin in origins:
                self._headers.setdefault(origin, dict(given)).update(_basic_auth(seed))

    def __bool__(self) -> bool:
        return any(self._headers.values())

    def sign(self, request: httpx.Request, origin: str) -> None:
        """A cookie that the site has set since wins over the user's of that name, as sites renew their sessions."""
        headers = self._headers.get(origin, {})
        pairs = f"{headers.get('cookie', '')};{request.headers.get('cookie', '')}".split(";")
        request.headers.update(headers)
        if cookies := {pair.partition("=")[0]: pair for pair in map(str.strip, pairs) if pair}:
            request.headers["cookie"] = "; ".join(cookies.values())


class _AsciiCookies(DefaultCookiePolicy):
    """httpx could not send any other back, and would fail every later request to the host."""

    def set_ok(self, cookie: Cookie, request: Request) -> bool:
        return f"{cookie.name}{cookie.value}".isascii() and super().set_ok(cookie, request)


def _basic_auth(url: ada_url.URL) -> dict[str, str]:
    pair = f"{unquote(url.username)}:{unquote(url.password)}"
    return {"authorization": f"Basic {base64.b64encode(pair.encode()).decode()}"} if pair != ":" else {}
