"""A scripted OpenAI-compatible endpoint on loopback. It refuses the malformed requests that OpenAI refuses.

A reply is text, a dict or list (sent as JSON text), `calls(...)`, `Turn(...)`, `Raw(...)`, or a function from the
request's body to one of these. The function runs on the connection's own thread, so it may block.
"""

import json
import re
import socket
import threading
import traceback
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import Any, get_args

from app.llm.tool_names import wire_name
from graphs.ports import Role
from tests.support.strict_schema import strict_faults

LEGAL_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
CALL_NUMBERS = count(1)


@dataclass
class Raw:
    """A whole HTTP response. A body that is not text or bytes is sent as JSON."""

    status: int
    body: Any = ""
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Turn:
    """An assistant message, field for field."""

    message: dict[str, Any]
    finish_reason: str = "stop"


def calls(*wanted, **fields):
    """Tool calls as (catalogue name, arguments). Arguments given as text are sent as they are."""
    tool_calls = [
        {
            "id": f"call_{next(CALL_NUMBERS)}",
            "type": "function",
            "function": {"name": wire_name(name), "arguments": _text(args)},
        }
        for name, args in wanted
    ]
    return Turn({"content": None, "tool_calls": tool_calls, **fields}, "tool_calls")


def error(status, message, code=None, headers=None):
    return Raw(status, {"error": {"message": message, "code": code}}, headers or {})


def prompt_of(request):
    """The text of all the request's messages."""
    return "\n\n".join(_text(message.get("content") or "") for message in request["messages"])


class ModelServer:
    def __init__(self):
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.model = self
        self._http.connections = set()
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        self.reset()

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._http.shutdown()
        self._http.server_close()
        for connection in list(self._http.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    @property
    def env(self):
        """Points Wayplan at this endpoint, with each role's model named after the role."""
        models = {f"WAYPLAN_{role.upper()}_MODEL": role for role in get_args(Role)}
        return {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": "sk-scripted-model-key", **models}

    def reset(self):
        self.requests = []
        self.embedding_requests = []
        self.received = []  # The path and headers of every request.
        self._queued = defaultdict(deque)
        self._standing = {}
        self._embed = None
        self.pages = {}  # What a GET returns, by path.

    def script(self, model, *replies):
        self._queued[model].extend(replies)

    def always(self, model, reply):
        """The reply for when the model's queue is empty."""
        self._standing[model] = reply

    def embed_with(self, function):
        """The function takes one text and returns its vector, or a Raw response for the whole request."""
        self._embed = function

    def requests_of(self, model):
        return [request for request in self.requests if request["model"] == model]

    def respond(self, path, request):
        if path.endswith("/embeddings"):
            return self._embeddings(request)
        if not path.endswith("/chat/completions"):
            return error(404, f"There is nothing at {path}.")
        self.requests.append(request)
        if fault := next(_request_faults(request), None):
            return error(400, fault)
        model = request["model"]
        try:
            reply = self._queued[model].popleft()
        except IndexError:
            reply = self._standing.get(model, error(400, f"No reply is scripted for the model {model!r}."))
        if callable(reply):
            reply = reply(request)
        if isinstance(reply, Raw):
            return reply
        return Raw(200, _completion(request, reply if isinstance(reply, Turn) else Turn({"content": _text(reply)})))

    def _embeddings(self, request):
        self.embedding_requests.append(request)
        if self._embed is None:
            return error(400, "No embeddings are scripted.")
        vectors = [self._embed(text) for text in request["input"]]
        data = [{"object": "embedding", "index": index, "embedding": vector} for index, vector in enumerate(vectors)]
        return next((raw for raw in vectors if isinstance(raw, Raw)), Raw(200, {"object": "list", "data": data}))


def _text(value):
    return value if isinstance(value, str) else json.dumps(value)


def _completion(request, turn):
    read, written = len(_text(request["messages"])) // 4, len(_text(turn.message)) // 4
    return {
        "id": "chatcmpl-scripted",
        "object": "chat.completion",
        "created": 0,
        "model": request["model"],
        "choices": [
            {"index": 0, "message": {"role": "assistant", **turn.message}, "finish_reason": turn.finish_reason}
        ],
        "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
    }


def _request_faults(request):
    response_format = request.get("response_format", {})
    if (wanted := response_format.get("json_schema")) and wanted.get("strict"):
        for fault in _schema_faults(json.dumps(wanted["schema"])):
            yield f"Invalid schema for response_format {wanted['name']!r}: {fault}"
    if response_format.get("type") == "json_object" and "json" not in prompt_of(request).lower():
        yield "'messages' must contain the word 'json' to use a response_format of type 'json_object'."
    names = [tool["function"]["name"] for tool in request.get("tools", [])]
    if len(set(names)) < len(names) or not all(map(LEGAL_NAME.fullmatch, names)):
        yield f"Function names must be distinct and match {LEGAL_NAME.pattern}: {names}"
    yield from _transcript_faults(request["messages"])


@lru_cache
def _schema_faults(schema_json):
    return strict_faults(json.loads(schema_json))


def _transcript_faults(messages):
    unanswered = []
    for message in messages:
        if message["role"] == "tool":
            if message.get("tool_call_id") not in unanswered:
                yield "A message with role 'tool' must answer a preceding tool call."
                return
            unanswered.remove(message["tool_call_id"])
            continue
        if unanswered:
            break
        for call in message.get("tool_calls") or []:
            unanswered.append(call["id"])
            if not LEGAL_NAME.fullmatch(call["function"]["name"]):
                yield f"The name in tool call {call['id']} must match {LEGAL_NAME.pattern}."
            try:
                json.loads(call["function"]["arguments"])
            except ValueError:
                yield f"The arguments of tool call {call['id']} are not valid JSON."
    if unanswered:
        yield f"These tool calls have no message in response: {unanswered}"


class _Server(ThreadingHTTPServer):
    request_queue_size = 2048


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def handle(self):
        self.server.connections.add(self.connection)
        with suppress(ConnectionError):
            super().handle()
        self.server.connections.discard(self.connection)

    def finish(self):
        with suppress(ConnectionError):
            super().finish()

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        if len(content := self.rfile.read(length)) < length:
            raise ConnectionResetError
        model = self.server.model
        model.received.append((self.path, self.headers))
        try:
            raw = model.respond(self.path.partition("?")[0], json.loads(content))
        except ConnectionError:
            raise  # How a script drops the connection.
        except Exception as fault:
            traceback.print_exc()
            raw = error(400, f"The test's script raised {fault!r}.")
        self._send(raw)

    def do_GET(self):
        model = self.server.model
        model.received.append((self.path, self.headers))
        self._send(model.pages.get(self.path, Raw(404, "404 page not found")))

    def _send(self, raw):
        body = raw.body if isinstance(raw.body, bytes) else _text(raw.body).encode()
        self.send_response_only(raw.status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **raw.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
