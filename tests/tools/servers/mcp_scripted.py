"""An MCP server of the handshake era over HTTP, whose one tool answers however it is told to."""

import asyncio
from uuid import uuid4

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse


def scripted_mcp():
    app = FastAPI()
    app.state.sessions = set()
    app.state.calls = []
    app.state.forgotten_status = 404
    app.state.listing_seconds, app.state.listing_status = 0, 200
    app.state.schema = {"type": "object"}

    @app.post("/mcp")
    async def rpc(request: Request):
        message = await request.json()

        def reply(status=200, headers=None, **fields):
            return JSONResponse({"jsonrpc": "2.0", "id": message.get("id"), **fields}, status, headers)

        if request.headers.get("authorization") != "Bearer open-sesame":
            return Response(status_code=401)
        if message["method"] == "initialize":
            app.state.sessions.add(session := uuid4().hex)
            about = {"protocolVersion": "2025-06-18", "capabilities": {}, "serverInfo": {"name": "s", "version": "1"}}
            return reply(result=about, headers={"mcp-session-id": session})
        if request.headers.get("mcp-session-id") not in app.state.sessions:
            return reply(app.state.forgotten_status, error={"code": -32000, "message": "No valid session"})
        if message["method"] == "tools/list":
            await asyncio.sleep(app.state.listing_seconds)
            if app.state.listing_status != 200:
                return Response(status_code=app.state.listing_status)
            if not message.get("params", {}).get("cursor"):
                return reply(result={"tools": [], "nextCursor": "2"})
            return reply(result={"tools": [{"name": "answer", "inputSchema": app.state.schema}]})
        if message["method"] != "tools/call":
            return Response(status_code=202)
        app.state.calls.append(script := message["params"]["arguments"])
        return reply(**script) if "result" in script or "error" in script else Response("oops", script["status"])

    return app
