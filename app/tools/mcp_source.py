"""The tools of an MCP server."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from mcp import types
from mcp.shared.exceptions import MCPError, SessionNotFoundError
from pydantic import ValidationError

from app.tools.http_client import NOT_SENT, status_error
from app.tools.mcp_session import McpSession, collected_statuses
from app.tools.source import Call, Source, UnreadableResult, explain
from graphs.data import Json, as_text
from graphs.errors import OutcomeUnknown, ToolFailed, ToolUnreachable
from graphs.ports import ToolSpec

Text = types.TextContent | types.TextResourceContents

KEY_FIELD = "idempotency_key"
PROBE_SECONDS = 2
SAYS_NOTHING = (
    types.INTERNAL_ERROR,
    types.CONNECTION_CLOSED,
    types.REQUEST_TIMEOUT,
    types.PARSE_ERROR,
    types.INVALID_REQUEST,
)
"""Codes that leave the outcome open: the protocol's 5xx, and those that the client makes up for a broken reply."""


class McpSource(Source):
    kind = "mcp"
    access_is_hinted = True

    def __init__(self, open_session: Callable[[], McpSession]) -> None:
        self._open_session = open_session
        self._session: McpSession | None = None
        self._unclosed: set[McpSession] = set()
        self._checking = asyncio.Lock()

    @property
    def connected(self) -> bool:
        return self._session is not None and self._session.alive

    @property
    def stale(self) -> bool:
        return self._session is not None and self._session.stale

    async def load(self) -> list[ToolSpec]:
        if self._session and self._session.alive:
            with suppress(TimeoutError, MCPError):
                async with asyncio.timeout(PROBE_SECONDS):
                    return await _list_tools(self._session)
            self._session.retire()
        session = self._open_session()
        self._unclosed.add(session)
        session.task.add_done_callback(lambda task: self._unclosed.discard(session))
        try:
            await session.opened()
            specs = await _list_tools(session)
        except BaseException:
            session.close()
            raise
        self._session = session
        return specs

    async def before_write(self) -> None:
        """Only proof ends the session, since it may hold state that the write needs."""
        async with self._checking:
            if not ((session := self._session) and session.alive and session.may_be_forgotten):
                return
            with collected_statuses() as statuses, session.client() as client:
                try:
                    async with asyncio.timeout(PROBE_SECONDS):
                        await client.list_tools()
                except MCPError as error:
                    if _session_is_gone(error, statuses):
                        session.retire()
                except TimeoutError, ValidationError:
                    pass
            session.trust()

    async def call(self, call: Call) -> Json:
        session = self._session
        if session is None or not session.alive:
            raise ToolUnreachable("The MCP server is not connected.")
        meta = cast(types.RequestParamsMeta, {KEY_FIELD: call.idempotency_key}) if call.idempotency_key else None
        try:
            with collected_statuses() as statuses, session.client() as client:
                # The client's own call_tool sends some calls a second time.
                result = await client.session.call_tool(call.tool, call.args, meta=meta)
        except MCPError as error:
            verdict = _verdict(error, statuses)
            if _session_is_gone(error, statuses):
                session.retire()
            raise verdict from None
        except ValidationError as error:
            raise UnreadableResult(f"its result is malformed: {error.errors()[0]['msg']}") from None
        except asyncio.CancelledError:
            session.stale = True
            raise
        if result.is_error:
            raise ToolFailed(_text(result) or as_text(result.structured_content or "The tool reported an error."))
        return _value(result)

    async def close(self) -> None:
        for session in self._unclosed:
            session.close()
        await asyncio.gather(*(session.task for session in self._unclosed))


async def _list_tools(session: McpSession) -> list[ToolSpec]:
    with session.client() as client:
        page = await client.list_tools()
        tools = list(page.tools)
        while page.next_cursor:
            page = await client.list_tools(cursor=page.next_cursor)
            tools += page.tools
    session.stale = False
    return [_spec(tool) for tool in tools]


def _spec(tool: types.Tool) -> ToolSpec:
    hints = tool.annotations or types.ToolAnnotations()
    return ToolSpec(
        name=tool.name,
        description=tool.description or tool.title or "",
        parameters=tool.input_schema,
        access="read" if hints.read_only_hint else "idempotent_write" if hints.idempotent_hint else "write",
        returns=tool.output_schema,
    )


def _session_is_gone(error: MCPError, statuses: list[int]) -> bool:
    """The call was turned away unread. Servers that have forgotten a session say so with 404 or with 400."""
    if not statuses:
        return isinstance(error.__cause__, NOT_SENT)
    forgotten = statuses[-1] == 400 and error.code in (types.CONNECTION_CLOSED, types.INVALID_REQUEST)
    return not _accepted(statuses) and (forgotten or isinstance(error, SessionNotFoundError))


def _accepted(statuses: list[int]) -> bool:
    """Once the server has taken the call, a failure to resume its reply proves nothing."""
    return any(status < 300 for status in statuses)


def _verdict(error: MCPError, statuses: list[int]) -> Exception:
    detail = explain(error.__cause__) if error.__cause__ else error.message
    if _session_is_gone(error, statuses):
        return ToolUnreachable(f"The MCP server is down, or has restarted: {detail}")
    if statuses and not _accepted(statuses) and not error.__cause__:
        return status_error(statuses[-1], detail)
    return OutcomeUnknown(detail) if error.code in SAYS_NOTHING else ToolFailed(detail)


def _text(result: types.CallToolResult) -> str:
    """Empty if no block has text. Otherwise each block leaves a trace."""
    parts = [block.resource if isinstance(block, types.EmbeddedResource) else block for block in result.content]
    if not any(isinstance(part, Text) and part.text for part in parts):
        return ""
    return "\n".join(part.text if isinstance(part, Text) else _mention(part) for part in parts)


def _mention(part: types.ResourceLink | types.BlobResourceContents | types.ImageContent | types.AudioContent) -> str:
    if isinstance(part, types.ResourceLink):
        return f"[{part.name}]({part.uri})"
    return f"[{part.mime_type or 'binary'} content is left out]"


def _value(result: types.CallToolResult) -> Json:
    if result.structured_content is not None:
        return result.structured_content
    text = _text(result)
    if len(result.content) == 1:
        with suppress(ValueError, RecursionError):
            return json.loads(text, parse_constant=_not_json)
    if text or all(isinstance(block, types.TextContent) for block in result.content):
        return text
    return [block.model_dump(mode="json", by_alias=True, exclude_none=True) for block in result.content]


def _not_json(word: str) -> None:
    raise ValueError(f"{word} is text")
