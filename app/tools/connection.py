"""One source under the operator's policy: its tools, whether it is up, and what became of each call."""

import asyncio
import time
from collections.abc import Callable, Iterable
from dataclasses import replace

import structlog
from pydantic import BaseModel

from app.tools.secrets import Redactor
from app.tools.settings import Policy, matches
from app.tools.shapes import is_informative
from app.tools.source import TOO_LARGE, Call, Source, SourceDown, UnreadableResult, explain
from graphs.data import MAX_RESULT_BYTES, Json, JsonObject, as_json, clean_text, plain
from graphs.errors import OutcomeUnknown, ToolFailed, ToolUnreachable
from graphs.ports import SANDBOX_TOOL, ToolSpec
from graphs.tokens import clip

log = structlog.get_logger()

RETRY_SECONDS = 5
MIN_LOAD_SECONDS = 60
RECONNECT_SECONDS = 15
ERROR_TOKENS = 600
WILDCARDS = frozenset("*?[")


class SourceStatus(BaseModel, frozen=True):
    name: str
    kind: str
    up: bool
    error: str | None
    tools: int
    warnings: list[str]


class Connection:
    def __init__(
        self, name: str, source: Source, policy: Policy, redact: Redactor, on_new_specs: Callable[[], None]
    ) -> None:
        self.name = name
        self.policy = policy
        self.specs: dict[str, ToolSpec] = {}
        self._source = source
        self._redact = redact
        self._on_new_specs = on_new_specs
        self._prefix = "" if name == SANDBOX_TOOL else f"{name}."
        self._error: str | None = "It is still starting."
        self._warnings: list[str] = []
        self._loading: asyncio.Task[None] | None = None
        self._retry_at = 0.0

    @property
    def up(self) -> bool:
        return self._error is None and self._source.connected

    @property
    def _ready(self) -> bool:
        return self.up and not self._source.stale

    @property
    def status(self) -> SourceStatus:
        return SourceStatus(
            name=self.name,
            kind=self._source.kind,
            up=self.up,
            error=None if self.up else self._error or "The connection was lost.",
            tools=len(self.specs),
            warnings=self._warnings,
        )

    def retry_if_due(self) -> asyncio.Task[None] | None:
        if self._ready or time.monotonic() < self._retry_at or (self._loading and not self._loading.done()):
            return None
        return self._start_loading()

    async def examine(self) -> SourceStatus:
        try:
            if self.up:
                await self._source.probe()
        except ToolUnreachable as error:
            return self.status.model_copy(update={"up": False, "error": self._message(error)})
        return self.status

    async def close(self) -> None:
        if self._loading:
            self._loading.cancel()
            await asyncio.wait([self._loading])
        await self._source.close()

    def _start_loading(self) -> asyncio.Task[None]:
        if self._loading is None or self._loading.done():
            self._loading = asyncio.create_task(self._load())
        return self._loading

    async def _load(self) -> None:
        seconds = max(self.policy.timeout, MIN_LOAD_SECONDS)
        try:
            async with asyncio.timeout(seconds):
                self._adopt(await self._source.load())
        except Exception as error:
            self._error = self._message(f"It did not start in {seconds:g} s." if type(error) is TimeoutError else error)
            self._retry_at = time.monotonic() + RETRY_SECONDS
            log.warning("tool_source_down", source=self.name, error=self._error)
        else:
            self._error = None

    def _adopt(self, offered: list[ToolSpec]) -> None:
        unmatched = [
            (key, pattern)
            for key in ("include", "read_only", "idempotent", "confirm")
            for pattern in getattr(self.policy, key) or ()
            if not any(self._matches(spec, [pattern]) for spec in offered)
        ]
        # A misspelt or renamed tool could be any of the writes.
        lost = [(key, pattern) for key, pattern in unmatched if key == "confirm" and WILDCARDS.isdisjoint(pattern)]
        specs = [self._under_policy(spec, bool(lost)) for spec in offered if self._matches(spec, self.policy.include)]
        if specs != list(self.specs.values()):
            self.specs = {spec.name: spec for spec in specs}
            self._on_new_specs()
        warnings = [
            f"The {key} pattern {pattern!r} matches no tool"
            + (", so every write of this source needs confirmation." if (key, pattern) in lost else ".")
            for key, pattern in unmatched
        ]
        warnings += map(self._message, self._source.warnings)
        if warnings and warnings != self._warnings:
            log.warning("tool_patterns_unmatched", source=self.name, warnings=warnings)
        self._warnings = warnings

    def _matches(self, spec: ToolSpec, patterns: Iterable[str]) -> bool:
        """The prefix is matched apart, or `search*` would match every tool of a source named search."""
        return any(
            matches(spec.name, [pattern]) or (matches(self.name, [source]) and matches(spec.name, [tool]))
            for pattern in patterns
            for source, _, tool in [pattern.partition(".")]
        )

    def _under_policy(self, spec: ToolSpec, confirm_writes: bool) -> ToolSpec:
        def has(access: str, patterns: list[str] | None) -> bool:
            overridden = patterns is not None and self._source.access_is_hinted
            return self._matches(spec, patterns or ()) or (spec.access == access and not overridden)

        policy = self.policy
        reads, idempotent = has("read", policy.read_only), has("idempotent_write", policy.idempotent)
        description, parameters, returns = self._redact(plain([spec.description, spec.parameters, spec.returns]))
        return replace(
            spec,
            name=self._prefix + spec.name,
            description=description,
            parameters=parameters,
            returns=returns if is_informative(returns) else None,
            access="read" if reads else "idempotent_write" if idempotent else "write",
            confirm=self._matches(spec, policy.confirm) or (confirm_writes and not reads),
        )

    async def call(self, spec: ToolSpec, args: JsonObject, idempotency_key: str | None) -> Json:
        if spec.access == "write":
            await self._source.before_write()
        await self._reconnect(spec)
        try:
            async with asyncio.timeout(self.policy.timeout) as deadline:
                result = await self._source.call(Call(spec.name.removeprefix(self._prefix), args, idempotency_key))
            return self._redact(_storable(result))
        except (ToolFailed, ToolUnreachable, OutcomeUnknown) as error:
            raise type(error)(self._message(error)) from None
        except UnreadableResult as error:
            verdict = OutcomeUnknown if spec.writes else ToolFailed
            raise verdict(self._message(f"{spec.name} ran, but {error}.")) from None
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise OutcomeUnknown(f"{spec.name} was interrupted.") from None
        except Exception as error:
            late = f"{spec.name} gave no answer in {self.policy.timeout:g} s."
            raise OutcomeUnknown(late if deadline.expired() else self._message(error)) from None

    async def _reconnect(self, spec: ToolSpec) -> None:
        if self._ready:
            return
        _, still_loading = await asyncio.wait([self._start_loading()], timeout=RECONNECT_SECONDS)
        if still_loading or not self.up:
            raise ToolUnreachable(f"The tool source {self.name} is down. {self._error or 'It is restarting.'}")
        # The caller's approval is for the tool as it was before the source came back.
        current = self.specs.get(spec.name)
        if current is None or current.fingerprint != spec.fingerprint:
            raise ToolUnreachable(f"{spec.name} has just changed, so the call was not sent.")

    def _message(self, problem: str | Exception) -> str:
        text = (
            str(problem)
            if isinstance(problem, str | SourceDown | ToolUnreachable | ToolFailed | OutcomeUnknown)
            else explain(problem)
        )
        return clip(self._redact(clean_text(text)), ERROR_TOKENS)


def _storable(result: object) -> Json:
    try:
        value = plain(result)
        size = len(as_json(value).encode())
    except Exception as error:
        raise UnreadableResult(f"its result cannot be stored: {error}") from None
    if size > MAX_RESULT_BYTES:
        raise UnreadableResult(TOO_LARGE)
    return value
