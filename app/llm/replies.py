"""Reading a response into a reply, and into a turn that any endpoint will take back."""

import re
from typing import Any

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from app.llm.failures import Failure, read_failure
from app.llm.prices import Price
from app.llm.tool_calls import calls_in_text, read_calls
from graphs.data import Json, JsonObject, as_json, as_text, describe_errors, plain
from graphs.ports import ModelReply, ModelRequest
from graphs.tokens import count_tokens, request_tokens

# Only at the start: further on, the tags are a part of the answer.
THINKING = re.compile(r"(?:\s*<(think|thinking|thought)>.*?(?:</\1>|\Z))+", re.DOTALL)
# Some chat templates put the opening tag in the prompt.
END_OF_THINKING = re.compile(r"^</think>|</think>$", re.MULTILINE)
FILTERED = ("content_filter", "refusal")
INTERRUPTED = ("error", "abort", "insufficient_system_resource", "function_call_filter")
CUT_OFF = ("length", "max_tokens", "model_length")
NOT_SENT_BACK = {"annotations", "audio", "function_call", "refusal", "tool_calls"}


class Choice(BaseModel):
    message: JsonObject | None = None
    finish_reason: str | None = None
    error: Any = None


class Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: Any = None


class Embedding(BaseModel):
    index: int = 0
    embedding: list[FiniteFloat] = Field(min_length=1)


class Embeddings(BaseModel):
    data: list[Embedding]


def read_reply(request: ModelRequest, price: Price | None, data: JsonObject) -> ModelReply:
    completion = _read(Completion, data)
    choice = completion.choices[0]
    said = _message(choice)
    content = _content(said.get("content"))
    text = _without_thinking(content)
    truncated = choice.finish_reason in CUT_OFF
    made = said.get("tool_calls")
    if not made and not truncated and (made := calls_in_text(text, request.tools)):
        content = text = ""
    calls, wire_calls = read_calls(made, request, truncated)
    message = {field: value for field, value in said.items() if value is not None and field not in NOT_SENT_BACK}
    message |= {"role": "assistant", "content": content}
    if calls:
        message |= {"content": content or None, "tool_calls": wire_calls}
    input_tokens, output_tokens, cost = _spending(completion.usage, request, said, price)
    return ModelReply(
        text=text,
        tool_calls=calls,
        truncated=truncated,
        message=message,
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        cost=cost,
    )


def read_vectors(count: int, data: JsonObject) -> list[list[float]]:
    found = _read(Embeddings, data).data
    if len(found) != count:
        raise Failure("model_unavailable", f"{len(found)} vectors came back for {count} texts")
    return [item.embedding for item in sorted(found, key=lambda item: item.index)]


def counted_input(usage: Json) -> int:
    """The prompt's tokens by the endpoint's count, or 0."""
    return int(_number(usage, "prompt_tokens"))


def _read[T: BaseModel](shape: type[T], data: JsonObject) -> T:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        raise Failure(
            "model_unavailable", f"the response is not in OpenAI's format: {describe_errors(error)[0]}"
        ) from None


def _message(choice: Choice) -> JsonObject:
    if choice.error:
        raise read_failure(200, choice.error, {})
    reason, refusal = choice.finish_reason or "", (choice.message or {}).get("refusal")
    if refusal or reason.startswith(FILTERED):
        raise Failure("model_content_filtered", as_text(refusal or reason))
    if choice.message is None or reason.startswith(INTERRUPTED):
        raise Failure("model_unavailable", f"the reply was not finished: {reason or 'it has no message'}")
    try:
        return dict(plain(choice.message))
    except ValueError as error:
        raise Failure("model_unavailable", f"the reply cannot be read: {error}") from None


def _content(content: Json) -> str:
    if isinstance(content, list):
        return "".join(as_text(part.get("text") or "") for part in content if _is_text(part))
    return "" if content is None else as_text(content)


def _is_text(part: Json) -> bool:
    return isinstance(part, dict) and part.get("type") == "text"


def _without_thinking(content: str) -> str:
    thinking = THINKING.match(content)
    if not thinking and "</think>" in content and "<think>" not in content:
        thinking = END_OF_THINKING.search(content)
    return content[thinking.end() :].lstrip() if thinking else content


def _spending(
    usage: Json, request: ModelRequest, said: JsonObject, price: Price | None
) -> tuple[int, int, float | None]:
    """Counts that the endpoint leaves out are estimated, so that a run's limits still hold."""
    prompt_tokens = counted_input(usage)
    # Gemini counts reasoning only in the total.
    beyond_prompt = _number(usage, "total_tokens") - prompt_tokens if prompt_tokens else 0
    input_tokens = prompt_tokens or request_tokens(request)
    output_tokens = int(max(_number(usage, "completion_tokens"), beyond_prompt)) or count_tokens(as_json(said))
    cached_tokens = min(int(_number(usage, "prompt_tokens_details", "cached_tokens")), input_tokens)
    cost = _number(usage, "cost") or (price.cost(input_tokens, output_tokens, cached_tokens) if price else None)
    return input_tokens, output_tokens, cost


def _number(value: Json, *path: str) -> float:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, int | float) and 0 < value < 2**31 else 0
