"""One request to one endpoint: within its cap on concurrent requests and its deadline, and never retried here."""

import asyncio
import json
import time
from collections.abc import Awaitable
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import aiohttp
import httpx2
import openai
from langchain_openai import ChatOpenAI

from app.llm.failures import Failure, read_failure
from app.llm.settings import ModelChoice
from graphs.data import Json, JsonObject, as_json, clean_text

CONNECT_SECONDS = 10
IDLE_SECONDS = 30
MAX_RETRY_AFTER = 120
NO_KEY = "none"
"""The client needs a key, and would otherwise read OPENAI_API_KEY."""
NEEDED_HEADERS = {"accept", "content-type", "user-agent"}


class Endpoint:
    """A base URL and the key that goes with it."""

    def __init__(self, choice: ModelChoice, slots: asyncio.Semaphore, timeout: float) -> None:
        self._slots = slots
        self._timeout = timeout
        url = urlsplit(choice.url)
        self._url = url._replace(netloc=choice.host, query="").geturl()
        self._paused_until: dict[str, float] = {}

        async def key() -> str:
            # Given text, ChatOpenAI would build a blocking client too.
            return choice.key or NO_KEY

        client: openai.AsyncOpenAI = ChatOpenAI(
            model=choice.name,
            base_url=self._url,
            default_query=dict(parse_qsl(url.query)),
            api_key=key,
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            max_retries=0,
            openai_proxy=None,
            http_socket_options=(),
            # The default pool looks at each of its connections for every request. To aiohttp, 0 is no limit.
            http_async_client=openai.DefaultAioHttpClient(
                auth=(unquote(url.username), choice.password) if url.username else None,
                limits=httpx2.Limits(max_connections=0, keepalive_expiry=IDLE_SECONDS),
                follow_redirects=False,
            ),
        ).root_async_client
        self._client = client.with_options(default_headers=_headers(client, choice))

    async def post(self, path: str, body: JsonObject) -> JsonObject:
        """The response's JSON, or Failure.

        The body goes through ChatOpenAI's client as it is: converting it to LangChain's messages and the SDK's
        types would drop the fields that endpoints want sent back.
        """
        model, content = body["model"], clean_text(as_json(body)).encode()
        async with self._slots:
            while (pause := self._paused_until.get(model, 0) - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            response = await self._send(self._client.post(self._url + path, cast_to=httpx2.Response, content=content))
        data = _json_or_text(response)
        if response.is_success and isinstance(data, dict) and not data.get("error") and data.get("object") != "error":
            return data
        failure = read_failure(response.status_code, data, response.headers)
        if failure.transient and failure.retry_after and failure.retry_after <= MAX_RETRY_AFTER:
            until = time.monotonic() + failure.retry_after
            self._paused_until[model] = max(until, self._paused_until.get(model, 0))
        raise failure

    async def get_beside(self, path: str) -> Json:
        """What the server has at a path of its own API, beside `/v1`. An error is a body like any other."""
        url = self._url.removesuffix("/v1") + path
        return _json_or_text(await self._send(self._client.get(url, cast_to=httpx2.Response)))

    async def aclose(self) -> None:
        await self._client.close()

    async def _send(self, request: Awaitable[httpx2.Response]) -> httpx2.Response:
        try:
            # Not a read timeout: busy endpoints keep a request alive with blank lines.
            async with asyncio.timeout(self._timeout):
                return await request
        except openai.APIStatusError as error:
            return error.response
        except TimeoutError:
            detail = f"no reply within the {self._timeout:g} seconds of WAYPLAN_MODEL_TIMEOUT"
        except (openai.APIConnectionError, aiohttp.ClientError, UnicodeError) as error:
            cause = error.__cause__ or error
            detail = f"the connection failed: {str(cause) or type(cause).__name__}"
        raise Failure("model_unavailable", detail)


def _headers(client: openai.AsyncOpenAI, choice: ModelChoice) -> dict[str, Any]:
    """The client takes headers from OPENAI_ variables, which are as private as that key. Its telemetry costs CPU."""
    shared = choice.key_variable == "OPENAI_API_KEY"
    return {
        name: openai.omit
        for name in client.default_headers
        if name.lower().startswith("x-stainless") or not (shared or name.lower() in NEEDED_HEADERS)
    } | {"Authorization": f"Bearer {choice.key or NO_KEY}"}


def _json_or_text(response: httpx2.Response) -> Json:
    try:
        return json.loads(response.text, strict=False)
    except ValueError, RecursionError:
        return response.text
