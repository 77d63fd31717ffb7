"""Ollama cuts a prompt that is too long for its context, and answers what is left as if nothing were missing."""

import re

from pydantic import BaseModel, ValidationError

from app.llm.endpoint import Endpoint
from app.llm.failures import Failure
from app.llm.replies import counted_input
from graphs.data import JsonObject, as_json
from graphs.ports import ModelRequest
from graphs.tokens import request_tokens

FINGERPRINT = "fp_ollama"
HOSTED_TAGS = (":cloud", "-cloud")
USABLE_SHARE = 0.9
"""Ollama drops the oldest messages whole, so what it counts after a cut can be somewhat under its context."""
PIECE = re.compile(r"[^\W\d_]+|\d|[^\w\s]+")
"""Many open models spend a token on each digit, which an estimate from bytes misses."""


class LoadedModel(BaseModel):
    name: str
    context_length: int = 0


class Loaded(BaseModel):
    models: list[LoadedModel]


async def context_length(endpoint: Endpoint, model: str, response: JsonObject) -> int | None:
    """The context that this response was written in, if it is Ollama's and Ollama says."""
    if response.get("system_fingerprint") != FINGERPRINT or model.endswith(HOSTED_TAGS):
        return None
    try:
        loaded = Loaded.model_validate(await endpoint.get_beside("/api/ps")).models
    except Failure, ValidationError:
        return None
    names = (model.lower(), f"{model.lower()}:latest")
    # Models with the same weights share one entry, under the name that loaded it. The last used is listed first.
    large_enough = [each for each in loaded if each.context_length >= counted_input(response.get("usage"))]
    serving = [each for each in loaded if each.name.lower() in names] or large_enough
    return serving[0].context_length if serving else None


def fits(tokens: int, context: int) -> bool:
    return tokens <= context * USABLE_SHARE


def require_whole_prompt(request: ModelRequest, response: JsonObject, context: int) -> None:
    pieces = len(PIECE.findall(as_json(request.messages)))
    tokens = max(counted_input(response.get("usage")), request_tokens(request), pieces)
    if not fits(tokens, context):
        raise Failure(
            "model_context_overflow",
            f"about {tokens} tokens, where Ollama gives it a context of {context}; OLLAMA_CONTEXT_LENGTH raises that",
        )
