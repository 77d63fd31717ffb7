"""The Model port over any OpenAI-compatible endpoint: retries, reply formats, the fallback model and named errors."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import count

import structlog

from app.llm import ollama
from app.llm.endpoint import MAX_RETRY_AFTER, Endpoint
from app.llm.failures import Failure
from app.llm.replies import read_reply, read_vectors
from app.llm.requests import Format, Formats, chat_body, may_be_the_format
from app.llm.settings import ModelChoice, ModelSettings
from app.tools.secrets import Redactor
from graphs.data import clean_text
from graphs.errors import ModelError, ModelErrorCode
from graphs.ports import ModelReply, ModelRequest, Role
from graphs.tokens import clip

log = structlog.get_logger()

FIRST_WAIT_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 30
FALLBACK_SECONDS = 30
EMBEDDING_BATCH = 64
DETAIL_TOKENS = 150
WORTH_A_FALLBACK = ("model_unavailable", "model_quota_exhausted")
EXPLANATIONS: dict[ModelErrorCode, str] = {
    "model_unauthorized": "refused the key ({detail}). Check {key_variable}.",
    "model_quota_exhausted": "has no quota or credit left ({detail}). Add some, then retry.",
    "model_content_filtered": "declined the content ({detail}).",
    "model_context_overflow": "cannot take a prompt this long ({detail}). Lower WAYPLAN_PROMPT_BUDGET.",
    "model_request_refused": "refused the request ({detail}). Check the model's name and the base URL.",
    "model_unavailable": "is unavailable ({detail}).",
}


class Gateway:
    """Serves one event loop."""

    def __init__(self, models: ModelSettings) -> None:
        self._models = models
        self._redact = Redactor(models.secrets)
        self._formats = Formats()
        self._down_until: dict[ModelChoice, float] = {}
        self.ollama_contexts: dict[ModelChoice, int] = {}
        """The context of each model that Ollama serves, as of its last reply."""
        choices = {(choice.url, choice.key): choice for choice in models.all_models}
        slots = {url: asyncio.Semaphore(models.concurrency) for url, _ in choices}
        self._endpoints = {
            address: Endpoint(choice, slots[choice.url], models.timeout) for address, choice in choices.items()
        }

    async def complete(self, request: ModelRequest) -> ModelReply:
        choice, fallback = self._models.roles[request.role], self._models.fallback
        if fallback is None or fallback == choice:
            return await self._ask(choice, request)
        # While a model is down, each call need not wait through its retries to learn so.
        is_down = time.monotonic() < self._down_until.get(choice, 0)
        first, second = (fallback, choice) if is_down else (choice, fallback)
        try:
            return await self._ask(first, request)
        except ModelError as error:
            if first is choice and error.code not in WORTH_A_FALLBACK:
                raise
            first_error = error
        self._down_until[choice] = 0 if is_down else time.monotonic() + FALLBACK_SECONDS
        log.warning("model.switched", to=str(second), error=str(first_error))
        try:
            return await self._ask(second, request)
        except ModelError as error:
            error.args = (f"{first_error} {error}",)
            raise

    def prompt_budget(self, role: Role) -> int:
        return self._models.prompt_budgets[role]

    def price(self, role: Role, input_tokens: int, output_tokens: int) -> float | None:
        price = self._models.price_of(self._models.roles[role])
        return price.cost(input_tokens, output_tokens) if price else None

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        """A vector for each text, in order. Raises ModelError."""
        choice = self._models.embedding
        if choice is None:
            raise ModelError("model_request_refused", "Set WAYPLAN_EMBEDDING_MODEL to embed text.")

        async def send(batch: Sequence[str]) -> list[list[float]]:
            # OpenAI refuses an empty text.
            body = {**choice.options, "model": choice.name, "input": [text or " " for text in batch]}
            return read_vectors(len(batch), await self._endpoints[choice.url, choice.key].post("/embeddings", body))

        vectors = []
        for start in range(0, len(texts), EMBEDDING_BATCH):
            vectors += await self._with_retries(choice, partial(send, texts[start : start + EMBEDDING_BATCH]))
        return vectors

    async def aclose(self) -> None:
        for endpoint in self._endpoints.values():
            await endpoint.aclose()

    async def _ask(self, choice: ModelChoice, request: ModelRequest) -> ModelReply:
        return await self._with_retries(choice, partial(self._in_best_format, choice, request))

    async def _in_best_format(self, choice: ModelChoice, request: ModelRequest) -> ModelReply:
        endpoint = self._endpoints[choice.url, choice.key]
        reply_format, refusal = self._formats.best(choice, request), None
        while True:
            try:
                data = await endpoint.post("/chat/completions", chat_body(choice, request, reply_format))
                break
            except Failure as failure:
                if reply_format is Format.TEXT or not may_be_the_format(failure):
                    raise
                reply_format, refusal = Format(reply_format - 1), refusal or failure
        if refusal:
            self._formats.remember(choice, request, reply_format, refusal)
            log.warning("model.format_refused", model=str(choice), using=reply_format.name, error=self._detail(refusal))
        if context := await ollama.context_length(endpoint, choice.name, data):
            self.ollama_contexts[choice] = context
            ollama.require_whole_prompt(request, data, context)
        return read_reply(request, self._models.price_of(choice), data)

    async def _with_retries[T](self, choice: ModelChoice, attempt: Callable[[], Awaitable[T]]) -> T:
        for retries in count():
            try:
                return await attempt()
            except Failure as failure:
                code, detail, asked = failure.code, self._detail(failure), failure.retry_after or 0
                if asked > MAX_RETRY_AFTER:
                    detail += f"; it asks for a wait of {asked:.0f} seconds"
                if not failure.transient or retries == self._models.retries or asked > MAX_RETRY_AFTER:
                    break
            wait = max(asked, min(FIRST_WAIT_SECONDS * 2**retries, LONGEST_WAIT_SECONDS)) * random.uniform(1, 1.25)
            log.warning("model.retrying", model=str(choice), seconds=round(wait, 1), error=detail)
            await asyncio.sleep(wait)
        # Raised out here so that the endpoint's own text is not chained to it.
        explanation = EXPLANATIONS[code].format(detail=detail, key_variable=choice.key_variable)
        raise ModelError(code, f"The model {choice} {explanation}")

    def _detail(self, failure: Failure) -> str:
        return clip(clean_text(" ".join(self._redact(failure.detail).split())), DETAIL_TOKENS).rstrip(".")
