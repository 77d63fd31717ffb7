"""Requests to addresses that a model or a tenant chose go only where the operator allows."""

import asyncio
import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx2

from app.tools.http_client import new_client

ENTRY = re.compile(r"(?P<host>(\*\.)?[\w-]+(\.[\w-]+)*\.?|\[[\da-f:.]+\]|\*)(:(?P<port>\d{1,5}))?")
DEFAULT_PORTS = {"http": 80, "https": 443}
GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
INTERNAL = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))
"""Cloud platforms keep their own services here, and `ipaddress` may call them global."""


class EgressRefused(httpx2.TransportError):
    """The allow-list forbids the request. No connection was made."""


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        embedded = IPv4Address(ip.packed[-4:]) if ip in NAT64 else ip.ipv4_mapped or ip.sixtofour
        return is_public(str(embedded)) if embedded else ip in GLOBAL_UNICAST and ip.is_global
    return ip.is_global and not ip.is_multicast and not any(ip in network for network in INTERNAL)


@dataclass(frozen=True)
class _Entry:
    host: str
    port: int | None

    @classmethod
    def parse(cls, text: str) -> _Entry:
        if not (found := ENTRY.fullmatch(text.lower())):
            raise ValueError(f'{text!r} is not a host; write "example.com", "*.example.com", "host:8080" or "*"')
        host = found["host"].strip("[]").removesuffix(".").encode("idna").decode()
        return cls(host, int(found["port"]) if found["port"] else None)

    def covers(self, host: str, port: int) -> bool:
        named = host.endswith(self.host[1:]) if self.host.startswith("*") else host == self.host
        return named and self.port in (None, port)


class AllowList:
    """A host that is named in full may have any address. One that a wildcard matches must be public."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._entries = [_Entry.parse(entry) for entry in entries]

    def check(self, url: httpx2.URL, addresses: Iterable[str] = ()) -> None:
        """Raises EgressRefused unless the URL, at all of these addresses, is allowed."""
        if url.scheme not in DEFAULT_PORTS or not url.host:
            raise EgressRefused("Only http:// and https:// addresses are allowed.")
        host, port = url.raw_host.decode().removesuffix("."), url.port or DEFAULT_PORTS[url.scheme]
        entries = [entry for entry in self._entries if entry.covers(host, port)]
        if not entries:
            raise EgressRefused(f"{url.netloc.decode()} is not on the allow-list.")
        if all(entry.host.startswith("*") for entry in entries) and not all(map(is_public, addresses)):
            raise EgressRefused(f"{host} is not a public address, and the allow-list does not name it in full.")

    async def resolve(self, url: httpx2.URL) -> list[str]:
        """The checked addresses of a URL. A host that is not on the list is not even looked up."""
        self.check(url)
        try:
            found = await asyncio.get_running_loop().getaddrinfo(url.raw_host.decode(), None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            raise httpx2.ConnectError(f"{url.host} cannot be resolved: {error}") from None
        addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
        self.check(url, addresses)
        return addresses


class _GuardedTransport(httpx2.AsyncHTTPTransport):
    def __init__(self, allow: AllowList) -> None:
        # Connections are pooled by address, so a kept one could serve a host whose certificate was never checked.
        super().__init__(limits=httpx2.Limits(max_connections=None, max_keepalive_connections=0))
        self._allow = allow

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        *others, last = await self._allow.resolve(request.url)
        for address in others:
            try:
                return await super().handle_async_request(_pinned(request, address))
            except httpx2.ConnectError, httpx2.ConnectTimeout:
                continue
        return await super().handle_async_request(_pinned(request, last))


def _pinned(request: httpx2.Request, address: str) -> httpx2.Request:
    """The request aimed at a checked address, because a second look-up could give another."""
    return httpx2.Request(
        request.method,
        request.url.copy_with(host=address),
        headers=request.headers,
        stream=request.stream,
        extensions={**request.extensions, "sni_hostname": request.url.raw_host.decode()},
    )


def guarded_client(allow: AllowList, timeout: float) -> httpx2.AsyncClient:
    """A client that checks each request, redirects included. It uses no proxy and keeps no cookies."""
    return new_client(timeout, transport=_GuardedTransport(allow))
