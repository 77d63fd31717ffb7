"""`/mcp`. The MCP library is imported by the first request, so a service that nobody asks never pays for it."""

import asyncio
from importlib import import_module

from starlette.types import Receive, Scope, Send

lazy from app.mcp_server.protocol import serve_request


class McpEndpoint:
    def __init__(self) -> None:
        self._imported = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._imported:
            # On a thread, so that runs and other requests go on meanwhile.
            await asyncio.to_thread(import_module, "app.mcp_server.protocol")
            self._imported = True
        await serve_request(scope["app"].state.services, scope["caller"], scope, receive, send)
