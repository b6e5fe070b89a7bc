"""Keeping strangers' URLs away from private addresses."""

import ipaddress
import socket
from collections.abc import Iterable

import httpcore

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class PrivateAddress(Exception):
    """A host that the user did not name has a private address."""


class AddressGuard(httpcore.SyncBackend):
    """Resolves each host itself and connects to the very address that it checked, so a second answer cannot differ."""

    def __init__(self, named: Iterable[str]) -> None:
        self._may_be_private = {host.strip("[]").lower() for host in named}

    def inherit(self, host: str, spelling: str) -> None:
        """Trust another spelling of `host` as far as `host` itself."""
        if host.strip("[]") in self._may_be_private:
            self._may_be_private.add(spelling.strip("[]"))

    def addresses(self, host: str, port: int) -> list[str]:
        found = [str(info[4][0]) for info in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
        public = [address for address in found if is_public(address)]
        if public == found:
            self._may_be_private.discard(host)  # a public site cannot turn private half-way through a crawl
        if host in self._may_be_private:
            return found
        if not public:
            raise PrivateAddress(host)
        return public

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.NetworkStream:
        try:
            *others, last = self.addresses(host, port)
        except (OSError, UnicodeError) as error:
            raise httpcore.ConnectError("host not found") from error
        for address in others:
            try:
                return super().connect_tcp(address, port, timeout, local_address, socket_options)
            except httpcore.ConnectError, httpcore.ConnectTimeout:
                continue
        return super().connect_tcp(last, port, timeout, local_address, socket_options)


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):  # several kinds of IPv6 address only wrap an IPv4 one
        translated = ipaddress.IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not address.is_multicast and not getattr(address, "is_site_local", False)
