"""One kept connection to an MCP server, over stdio or streamable HTTP."""

import asyncio
import os
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from threading import Thread
from typing import Any, TextIO

import anyio
import httpx2
import structlog
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ToolListChangedNotification

from app.tools.http_client import new_client
from app.tools.secrets import Redactor
from app.tools.settings import SourceSettings
from app.tools.source import SourceDown, explain
from graphs.data import MAX_RESULT_BYTES

log = structlog.get_logger()

Streams = tuple[Any, Any]
MAX_EVENT_BYTES = 3 * MAX_RESULT_BYTES
"""A result may come twice in one message: as structured content, and as escaped text."""
LAST_WORDS_LINES = 5
GOODBYE_SECONDS = 1
TRUSTED_SECONDS = 1

http_statuses: ContextVar[list[int]] = ContextVar("http_statuses")
"""Collects the statuses of the current task's requests, which the MCP client does not pass on."""


@contextmanager
def collected_statuses() -> Iterator[list[int]]:
    statuses: list[int] = []
    collecting = http_statuses.set(statuses)
    try:
        yield statuses
    finally:
        http_statuses.reset(collecting)


class McpSession:
    """The client must be opened and closed by one task, so each session has a task that does only that."""

    def __init__(self, name: str, settings: SourceSettings, folder: Path, redact: Redactor) -> None:
        self.stale = False
        """The server must list its tools again before the next call: they changed, or it may have hung."""
        self._name = name
        self._settings = settings
        self._folder = folder
        self._redact = redact
        self._client: Client | None = None
        self._calls = 0
        self._trusted_until = 0.0
        self._retired = False
        self._failure = "The server closed the connection."
        self._last_words: deque[str] = deque(maxlen=LAST_WORDS_LINES)
        self._settled = asyncio.Event()
        self._closing = asyncio.Event()
        self._scope = anyio.CancelScope()
        self.task = asyncio.create_task(self._keep())

    @property
    def alive(self) -> bool:
        return self._client is not None and not self._retired and not self._closing.is_set()

    @property
    def may_be_forgotten(self) -> bool:
        """Over HTTP nothing tells of a server that has restarted, or has dropped an idle session."""
        return bool(self._settings.url) and time.monotonic() > self._trusted_until

    def trust(self) -> None:
        self._trusted_until = time.monotonic() + TRUSTED_SECONDS

    async def opened(self) -> None:
        await self._settled.wait()
        if not self.alive:
            raise SourceDown(" ".join([self._failure, *self._last_words]))

    @contextmanager
    def client(self) -> Iterator[Client]:
        if self._client is None:
            raise SourceDown(self._failure)
        self._calls += 1
        try:
            yield self._client
        finally:
            self._calls -= 1
            if self._retired:
                self.retire()

    def retire(self) -> None:
        """Take no more calls, and close when those in flight have ended."""
        self._retired = True
        if not self._calls:
            self.close()

    def close(self) -> None:
        self._closing.set()
        self._scope.deadline = anyio.current_time() + (GOODBYE_SECONDS if self._client else 0)

    async def _keep(self) -> None:
        transport = self._watched(self._over_http() if self._settings.url else self._over_stdio())
        # A write has happened whether or not its result fits the declared schema.
        client = Client(transport, cache=None, validate_tool_results=False, message_handler=self._on_message)
        statuses: list[int] = []
        http_statuses.set(statuses)
        try:
            with self._scope:
                async with client:
                    self._client = client
                    self._settled.set()
                    await self._closing.wait()
        except Exception as error:
            refused = f"HTTP {statuses[-1]}: " if statuses and statuses[-1] >= 300 else ""
            self._failure = refused + explain(error)
        finally:
            self._client = None
            self._settled.set()

    async def _on_message(self, message: object) -> None:
        if isinstance(message, ToolListChangedNotification):
            self.stale = True

    @asynccontextmanager
    async def _watched(self, transport: AbstractAsyncContextManager[Streams]) -> AsyncIterator[Streams]:
        """Notices when the server goes away between calls, so that the next call is known not to have been sent."""
        forward, forwarded = anyio.create_memory_object_stream[Any]()

        async def relay(incoming: Any) -> None:
            with forward, suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
                async for message in incoming:
                    self.trust()
                    await forward.send(message)
            if self._client is not None:
                self.retire()

        async with transport as (incoming, outgoing), anyio.create_task_group() as tasks:
            tasks.start_soon(relay, incoming)
            with forwarded:
                yield forwarded, outgoing
            tasks.cancel_scope.cancel()

    @asynccontextmanager
    async def _over_http(self) -> AsyncIterator[Streams]:
        async with new_client(self._settings.timeout, self._settings.headers) as http:
            # Event streams are rightly silent for long periods. Each call has its own deadline.
            http.timeout.read = None
            http.event_hooks["response"].append(_note_status)
            async with streamable_http_client(
                str(self._settings.url),
                http_client=http,
                max_sse_event_size=MAX_EVENT_BYTES,
                keep_open_on_network_error=True,
            ) as streams:
                yield streams

    @asynccontextmanager
    async def _over_stdio(self) -> AsyncIterator[Streams]:
        program, *args = self._settings.command or []
        server = StdioServerParameters(command=program, args=args, env=self._settings.env, cwd=self._folder)
        with _line_pipe(self._on_stderr) as stderr:
            async with stdio_client(server, errlog=stderr) as streams:
                yield streams

    def _on_stderr(self, line: str) -> None:
        line = self._redact(line)
        self._last_words.append(line)
        log.debug("tool_source_stderr", source=self._name, line=line)


async def _note_status(response: httpx2.Response) -> None:
    http_statuses.get([]).append(response.status_code)


def _line_pipe(on_line: Callable[[str], None]) -> TextIO:
    """A file for a child's stderr. Servers print their settings there, so it cannot go straight to the log."""
    reading, writing = os.pipe()

    def drain() -> None:
        with os.fdopen(reading, encoding="utf-8", errors="replace") as lines:
            for line in lines:
                on_line(line.strip())

    Thread(target=drain, name="wayplan-tool-stderr", daemon=True).start()
    return os.fdopen(writing, "w")
