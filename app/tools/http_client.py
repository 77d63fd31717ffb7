"""One HTTP exchange for a tool, and what its outcome proves."""

import json
from base64 import b64encode
from collections.abc import Callable, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx2
from w3lib.encoding import html_body_declared_encoding, html_to_unicode

from app.tools.source import TOO_LARGE, UnreadableResult, explain
from graphs.data import MAX_RESULT_BYTES, Json
from graphs.errors import OutcomeUnknown, ToolFailed, ToolUnreachable

NOT_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)
MAX_CONNECT_SECONDS = 10
KEEP_ALIVE_SECONDS = 1.5
"""Below common servers' idle limits. A write sent as the server hangs up would have an unknown outcome."""
MAX_REDIRECTS = 10
ERROR_BODY_BYTES = 64 * 1024
TEXT_TYPES = ("text/", "json", "xml", "yaml", "javascript", "csv")


def new_client(
    timeout: float, headers: Mapping[str, str] | None = None, transport: httpx2.AsyncBaseTransport | None = None
) -> httpx2.AsyncClient:
    """Connecting gives up well before the call does, because then it is certain that nothing was sent."""
    return httpx2.AsyncClient(
        timeout=httpx2.Timeout(timeout, connect=min(timeout / 2, MAX_CONNECT_SECONDS)),
        limits=httpx2.Limits(max_connections=None, keepalive_expiry=KEEP_ALIVE_SECONDS),
        headers={"User-Agent": "wayplan", **(headers or {})},
        # Tenants may share a client, so it must not remember a session.
        cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        transport=transport,
    )


def status_error(status: int, detail: str) -> Exception:
    message = f"HTTP {status}: {detail}".removesuffix(": ")
    if status == 429:
        return ToolUnreachable(message)
    # 301 to 303 often follow a write that was carried out, and some gateways say 408 when a handler is slow.
    refused = status in (307, 308) or (400 <= status < 500 and status != 408)
    return ToolFailed(message) if refused else OutcomeUnknown(message)


def same_origin(one: httpx2.URL, other: httpx2.URL) -> bool:
    upgraded = (one.scheme, other.scheme) == ("http", "https") and one.port is None
    return (one.host, one.port) == (other.host, other.port) and (one.scheme == other.scheme or upgraded)


@dataclass(frozen=True)
class Reply:
    response: httpx2.Response
    body: bytes

    @property
    def media_type(self) -> str:
        return str(self.response.headers.get("content-type", "")).partition(";")[0].strip().lower()

    @property
    def text(self) -> str:
        """Only markup can declare its own encoding. Other text may merely quote such a declaration."""
        if self.media_type == "text/html":
            return html_to_unicode(self.response.headers["content-type"], self.body)[1]
        declared = None
        if self.body.startswith(b"<?xml") and not self.response.charset_encoding:
            declared = html_body_declared_encoding(self.body[: self.body.find(b">") + 1])
        return self.body.decode(declared or self.response.encoding or "utf-8", errors="replace").removeprefix("\ufeff")

    @property
    def value(self) -> Json:
        """JSON as data, other text as text, anything else in base64, and no body as None."""
        if not self.body:
            return None
        if self.media_type.endswith(("/json", "+json")):
            try:
                return json.loads(self.text)
            except (ValueError, RecursionError) as error:
                raise UnreadableResult(f"its result is not valid JSON: {error}") from None
        may_be_text = not self.media_type or any(mark in self.media_type for mark in TEXT_TYPES)
        if may_be_text and b"\0" not in self.body:
            return self.text
        return {"content_type": self.media_type, "base64": b64encode(self.body).decode()}


async def exchange(
    client: httpx2.AsyncClient, request: httpx2.Request, may_follow: Callable[[httpx2.URL, httpx2.URL], bool]
) -> Reply:
    """A successful reply, or the error that says what became of the request. Only GET and HEAD are redirected."""
    for _ in range(MAX_REDIRECTS + 1):
        try:
            response = await client.send(request, stream=True)
        except NOT_SENT as error:
            raise ToolUnreachable(f"Cannot connect to {request.url.netloc.decode()}: {explain(error)}") from None
        async with aclosing(response):
            if response.is_success:
                return Reply(response, await _read(response, MAX_RESULT_BYTES))
            if (redirect := response.next_request) is None:
                raise status_error(response.status_code, await _error_text(response))
        detail = f"the redirect to {redirect.url} was not followed"
        if request.method not in ("GET", "HEAD"):
            raise status_error(response.status_code, detail)
        if not may_follow(request.url, redirect.url):
            raise ToolFailed(f"HTTP {response.status_code}: {detail}")
        request = redirect
    raise ToolFailed(f"There were more than {MAX_REDIRECTS} redirects.")


async def _read(response: httpx2.Response, limit: int) -> bytes:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > limit:
            raise UnreadableResult(TOO_LARGE)
    return bytes(body)


async def _error_text(response: httpx2.Response) -> str:
    """The status has already settled the outcome, so a broken body changes nothing."""
    with suppress(UnreadableResult, httpx2.RequestError):
        return Reply(response, await _read(response, ERROR_BODY_BYTES)).text.strip()
    return str(response.reason_phrase)
