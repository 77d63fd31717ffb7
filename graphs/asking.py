"""Asking a model: within the budget, never twice for the same reply, with bounded repair."""

import json
import re
from collections.abc import Callable
from dataclasses import replace

from graphs.context import RunContext
from graphs.data import Json, as_json, plain
from graphs.errors import InvalidReply, ModelError
from graphs.ports import Message, ModelReply, ModelRequest, Role
from graphs.prompts import render
from graphs.record import Note
from graphs.tokens import clip, count_tokens, request_tokens

type RequestBuilder = Callable[[int], ModelRequest]
"""Builds the request within a number of tokens."""

MAX_REPAIRS = 2
MAX_JSON_STARTS = 50
OPENING = re.compile(r"[{\[]")
FENCED = re.compile(r"^```(?:json)?[ \t]*\n(.*?)\n```", re.DOTALL | re.MULTILINE)


def chat(system: str, user: str) -> list[Message]:
    return [{"role": "system", "content": system}, {"role": "user", "content": user}]


async def ask(context: RunContext, role: Role, build: RequestBuilder, key: str | None = None) -> ModelReply:
    """One reply. With a key it is kept in the record, and read from there when asked for again."""
    record = context.record
    if key in record.notes:
        return ModelReply.model_validate(record.notes[key])
    request = build(context.model.prompt_budget(role))
    try:
        reply = await context.meter.complete(request)
    except ModelError as error:
        if error.code != "model_context_overflow":
            raise
        reply = await context.meter.complete(build(request_tokens(request) // 2))
    if key:
        record.save(Note(key=key, value=reply.model_dump(mode="json", exclude_defaults=True)))
        context.journal.commit_soon()
    return reply


async def ask_until_valid[T](
    context: RunContext, role: Role, build: RequestBuilder, read: Callable[[Json], T], key: str | None = None
) -> T:
    """A JSON reply that `read` accepts. Its InvalidReply goes back to the model, until the repairs run out."""
    attempt, repairs = build, 0
    while True:
        reply = await ask(context, role, attempt, key and f"{key}/{repairs}")
        try:
            return read(reply_json(reply))
        except InvalidReply as invalid:
            if repairs == MAX_REPAIRS:
                raise
            attempt, repairs = _with_repair(build, reply, invalid), repairs + 1


def _with_repair(build: RequestBuilder, reply: ModelReply, invalid: InvalidReply) -> RequestBuilder:
    def build_repair(tokens: int) -> ModelRequest:
        said = {field: value for field, value in reply.message.items() if field != "tool_calls"}
        turns = [
            said | {"content": clip(reply.text, tokens // 4) or "(empty)"},
            {"role": "user", "content": clip(render("repair_reply", problems=invalid.problems), tokens // 8)},
        ]
        request = build(tokens - count_tokens(as_json(turns)))
        return replace(request, messages=[*request.messages, *turns])

    return build_repair


def reply_json(reply: ModelReply) -> Json:
    """The JSON in a reply, whether it stands alone, in a code fence or in prose."""
    if reply.truncated:
        raise InvalidReply("the reply was cut off before its end; write a shorter one")
    try:
        return plain(_find_json(reply.text))
    except (ValueError, RecursionError) as error:
        raise InvalidReply(f"the reply is not valid JSON: {error}") from None


def _find_json(text: str) -> Json:
    decoder = json.JSONDecoder(strict=False)
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        fault = error
    if fenced := FENCED.findall(text):
        text = max(fenced, key=len)
    found: list[tuple[int, Json]] = []
    position = longest_broken = 0
    for _ in range(MAX_JSON_STARTS):
        if not (opening := OPENING.search(text, position)):
            break
        try:
            value, position = decoder.raw_decode(text, opening.start())
            found.append((position - opening.start(), value))
        except json.JSONDecodeError as error:
            position = max(error.pos, opening.end())
            if position - opening.start() > longest_broken:
                longest_broken, fault = position - opening.start(), error
    length, value = max(found, key=lambda candidate: candidate[0], default=(0, None))
    # A whole fragment inside a longer, broken object is not the reply.
    if length <= longest_broken:
        raise fault
    return value
