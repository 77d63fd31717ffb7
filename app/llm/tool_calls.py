"""A reply's tool calls: what the caller may run, and their mended form for the transcript."""

import json
import re
import secrets
from collections.abc import Sequence
from typing import NoReturn

from app.llm.tool_names import catalogue_names, wire_name
from graphs.data import Json, JsonObject, as_json, as_text, plain
from graphs.ports import ModelRequest, ToolCall, ToolSpec

WRAPPING = re.compile(r"\A```(?:json)?|```\Z")
ARGUMENT_KEYS = ("arguments", "parameters", "args")


def read_calls(made: Json, request: ModelRequest, truncated: bool) -> tuple[tuple[ToolCall, ...], list[JsonObject]]:
    if not made:
        return (), []
    names = catalogue_names(request.tools)
    used_ids = {call.get("id") for message in request.messages for call in message.get("tool_calls") or ()}
    calls, wire_calls = [], []
    for raw in map(_object, _list(made)):
        function = _object(raw.get("function"))
        called = as_text(function.get("name") or "")
        call_id = raw.get("id")
        if not call_id or not isinstance(call_id, str) or call_id in used_ids:
            # Mistral's chat templates take nine letters and digits, and nothing else.
            call_id = f"c{secrets.token_hex(4)}"
        used_ids.add(call_id)
        call = ToolCall(id=call_id, name=names.get(called, called), args=_arguments(function, truncated))
        calls.append(call)
        mended = function | {"name": wire_name(call.name), "arguments": as_json(call.args or {})}
        opaque = {field: value for field, value in raw.items() if field != "index"}
        wire_calls.append(opaque | {"id": call_id, "type": "function", "function": mended})
    return tuple(calls), wire_calls


def calls_in_text(text: str, tools: Sequence[ToolSpec]) -> list[JsonObject]:
    """The calls of a reply that holds nothing but calls to offered tools, as servers with no tool parser leave them."""
    if not tools:
        return []
    text = WRAPPING.sub("", text.strip()).strip()
    tagged = text.startswith("<tool_call>")
    pieces = text.replace("</tool_call>", "").split("<tool_call>")[1:] if tagged else [text]
    names = catalogue_names(tools)
    calls = []
    for written in (_object(item) for piece in pieces for item in _list(_parse(piece))):
        key = next((key for key in ARGUMENT_KEYS if key in written), None)
        if key is None or written.keys() - {"type", "id"} != {"name", key} or as_text(written["name"]) not in names:
            return []
        calls.append({"function": {"name": written["name"], "arguments": written[key]}})
    return calls


def _arguments(function: JsonObject, truncated: bool) -> JsonObject | None:
    arguments = function.get("arguments")
    if arguments in (None, ""):
        return None if truncated else {}
    parsed = _parse(arguments) if isinstance(arguments, str) else arguments
    return parsed if isinstance(parsed, dict) else None


def _parse(text: str) -> Json:
    try:
        return plain(json.loads(text, strict=False, parse_constant=_refuse))
    except ValueError, RecursionError:
        return None


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


def _object(value: Json) -> JsonObject:
    return value if isinstance(value, dict) else {}


def _list(value: Json) -> list[Json]:
    return value if isinstance(value, list) else [value]
