"""A client of the HTTP API. It imports nothing of the service, so commands start quickly."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self
from urllib.parse import quote

import httpx2

from app.client.errors import CommandError, Exit

type Json = Any
type JsonObject = dict[str, Any]

TIMEOUT = httpx2.Timeout(60, connect=5)
LARGEST_PAGE = 500
EXIT_CODES = {401: Exit.DENIED, 403: Exit.DENIED, 404: Exit.NOT_FOUND, 409: Exit.CONFLICT, 410: Exit.NOT_FOUND}


def path(*segments: str) -> str:
    """A path in which each segment stays one segment, whatever a user typed."""
    if "" in segments:
        raise CommandError("An id or name cannot be empty.")
    return "".join(f"/{quote(segment, safe='', errors='replace').replace('.', '%2E')}" for segment in segments)


class Client:
    """Paths are relative to /v1. Parameters and body fields that are None are left out."""

    def __init__(self, url: str, key: str, *, direct: bool = False, temporary: bool = False) -> None:
        self.url = url
        self.temporary = temporary
        """Whether the server ends with this command, so that nothing goes on after it."""
        if not (key.isascii() and key.isprintable()):
            raise CommandError("The API key holds a character that no key has; check --key or WAYPLAN_API_KEY.")
        self._http = httpx2.Client(
            base_url=f"{url}/v1",
            headers={"Authorization": f"Bearer {key}"},
            timeout=TIMEOUT,
            trust_env=not direct,
            # Loading the trusted certificates takes longer than a call, and plain HTTP has no use for them.
            verify=not url.startswith("http://"),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._http.close()

    def get(self, path: str, /, **params: Json) -> Json:
        return self.call("GET", path, params=params)

    def post(self, path: str, body: JsonObject | None = None) -> Json:
        return self.call("POST", path, body or {})

    def put(self, path: str, body: JsonObject) -> Json:
        return self.call("PUT", path, body)

    def delete(self, path: str, /, **params: Json) -> Json:
        return self.call("DELETE", path, params=params)

    def call(
        self,
        method: str,
        path: str,
        body: JsonObject | None = None,
        params: JsonObject | None = None,
        headers: JsonObject | None = None,
    ) -> Json:
        """The reply's JSON, or None if it has no body."""
        with self._open(method, path, body, params, headers) as response:
            try:
                return json.loads(response.read() or b"null")
            except ValueError:
                raise self._not_wayplan(response) from None

    def items(self, path: str, most: int | None = None, /, **params: Json) -> list[JsonObject]:
        """A whole list, or its first items, over as many pages as that takes."""
        page = self.get(path, **params)
        found: list[JsonObject] = page["items"]
        while page["next_cursor"] and (most is None or len(found) < most):
            page = self.get(path, **params, cursor=page["next_cursor"])
            found += page["items"]
        return found[:most]

    def text(self, path: str, /, **params: Json) -> Iterator[str]:
        with self._open("GET", path, params=params) as response:
            yield from response.iter_text()

    def events(self, run_id: str, after: int = 0, *, follow: bool = True) -> Iterator[JsonObject]:
        with self._open("GET", path("runs", run_id, "events"), params={"after": after, "follow": follow}) as response:
            for event in httpx2.EventSource(response):
                yield json.loads(event.data)

    @contextmanager
    def _open(
        self,
        method: str,
        path: str,
        body: JsonObject | None = None,
        params: JsonObject | None = None,
        headers: JsonObject | None = None,
    ) -> Iterator[httpx2.Response]:
        content = None if body is None else json.dumps(_given(body))
        headers = _given(headers) | ({"Content-Type": "application/json"} if content else {})
        try:
            with self._http.stream(method, path, content=content, params=_given(params), headers=headers) as response:
                if not response.is_success:
                    raise self._refusal(response)
                yield response
        except UnicodeEncodeError as error:
            raise CommandError(f"{error.object!r} holds a character that cannot be sent.") from None
        except httpx2.RequestError as error:
            cause = (str(error) or type(error).__name__).rstrip(".")
            raise CommandError(
                f"Cannot reach {self.url} ({cause}). Start `wayplan serve`, or check --url and WAYPLAN_URL.",
                Exit.UNAVAILABLE,
            ) from None

    def _refusal(self, response: httpx2.Response) -> CommandError:
        if "problem+json" not in response.headers.get("Content-Type", ""):
            return self._not_wayplan(response)
        problem, status = json.loads(response.read()), response.status_code
        faults = problem.get("errors") or []
        message = problem.get("detail", "")
        if len(faults) > 1 or (faults and faults[0] not in message):
            message = "\n  - ".join(["The server refused it:" if faults[0] in message else message, *faults])
        if status == 401:
            message += " Check --key or WAYPLAN_API_KEY."
        busy = status == 429 or status >= 500
        return CommandError(message, Exit.UNAVAILABLE if busy else EXIT_CODES.get(status, Exit.BAD_INPUT))

    def _not_wayplan(self, response: httpx2.Response) -> CommandError:
        message = f"{self.url} answered {response.status_code}, and not as Wayplan does; check --url and WAYPLAN_URL."
        return CommandError(message, Exit.UNAVAILABLE)


def _given(fields: JsonObject | None) -> JsonObject:
    return {name: value for name, value in (fields or {}).items() if value is not None}
