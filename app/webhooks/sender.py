"""One attempt at one delivery: signed, and sent only where the allow-list permits."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import httpx2
from pydantic_core import to_json
lazy from standardwebhooks import Webhook

from app.errors import Invalid
from app.tools.egress import AllowList, EgressRefused, guarded_client
from app.tools.source import explain
from graphs.data import JsonObject, clean_text
from graphs.record import now

MAX_ERROR_CHARACTERS = 300


@dataclass(frozen=True)
class Attempt:
    response_status: int | None = None
    error: str | None = None


class Sender:
    def __init__(self, allow: AllowList, timeout: float) -> None:
        self._allow = allow
        self.timeout = timeout

    @cached_property
    def _client(self) -> httpx2.AsyncClient:
        """It keeps no connection between requests, so it needs no closing."""
        return guarded_client(self._allow, self.timeout)

    async def require_allowed(self, address: str) -> None:
        """A host that cannot be looked up just now passes, since each attempt is checked too."""
        try:
            url = httpx2.URL(address)
            if url.port is not None and not 0 < url.port < 2**16:
                raise httpx2.InvalidURL("the port is out of range")
            with suppress(httpx2.ConnectError, TimeoutError):
                await asyncio.wait_for(self._allow.resolve(url), self.timeout)
        except (httpx2.InvalidURL, UnicodeError) as error:
            raise Invalid("invalid_url", f"url: {str(error).rstrip('.')}.") from None
        except EgressRefused as error:
            hint = "The operator sets `allow` under [http] in the configuration."
            raise Invalid("url_not_allowed", f"url: {error} {hint}") from None

    async def send(self, url: str, secret: str, id: str, payload: JsonObject) -> Attempt:
        """The reply's body is never read, and a redirect is never followed."""
        body, at = to_json(payload), now()
        headers = {
            "content-type": "application/json",
            "webhook-id": id,
            "webhook-timestamp": str(int(at.timestamp())),
            "webhook-signature": Webhook(secret).sign(id, at, body),
        }
        request = self._client.stream("POST", url, content=body, headers=headers, follow_redirects=False)
        try:
            async with asyncio.timeout(self.timeout), request as response:
                status = response.status_code
        except TimeoutError, httpx2.TimeoutException:
            return Attempt(error="The receiver did not answer in time.")
        except Exception as error:
            # Whatever a receiver provokes must count as an attempt, or the delivery would be repeated for ever.
            return Attempt(error=clean_text(explain(error))[:MAX_ERROR_CHARACTERS])
        redirect = ", and redirects are not followed" if 300 <= status < 400 else ""
        return Attempt(status, None if response.is_success else f"The receiver answered {status}{redirect}.")
