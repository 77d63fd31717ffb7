"""Recording a run: the traffic at its ports as it passes, and the rest from its record when it has ended."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from typing import cast

from app.llm.settings import ROLES
from app.replay.recording import (
    Answer,
    Ending,
    ModelCall,
    Outcome,
    PlanDecision,
    Recording,
    Setup,
    Timed,
    ToolCall,
    Version,
)
from app.replay.stand_in import StandIn
from app.runs.schemas import NewRun
from app.services import Services
from app.tools.secrets import MIN_TOKEN_LENGTH, SECRET_NAME, Redactor
from graphs.confirmations import MarkerCheck
from graphs.data import Json, JsonObject, as_json, plain, without_nulls
from graphs.errors import ModelError, ModelErrorCode, OutcomeUnknown, ToolFailed, ToolUnreachable
from graphs.ports import SANDBOX_TOOL, Catalogue, Model, ModelReply, ModelRequest, Role, Toolbox
from graphs.record import PlanVersion, Request, Response, RunRecord

TOOL_ERRORS: dict[Outcome, type[Exception]] = {
    "failed": ToolFailed,
    "unreachable": ToolUnreachable,
    "unknown": OutcomeUnknown,
}
SECRET_INPUT = re.compile(r"(password|passphrase|secret|token|(api|access|private)[_-]?key|authorization)$", re.I)


@dataclass
class Recorder:
    """Both ports of one run, which pass each call on and keep it."""

    model: Model
    tools: Toolbox
    setup: Setup
    model_calls: list[ModelCall] = field(default_factory=list)
    tool_calls: list[ToolCall] = field(default_factory=list)
    _clock: Iterator[int] = field(default_factory=lambda: count(1))

    @contextmanager
    def attached(self, services: Services, tenant: str, is_marker_real: MarkerCheck | None = None) -> Iterator[None]:
        stand_in = StandIn(self, self, self.setup.checkers, self.setup.repair_search, is_marker_real)
        services.toolboxes.stand_ins[tenant] = stand_in
        try:
            yield
        finally:
            del services.toolboxes.stand_ins[tenant]

    async def complete(self, request: ModelRequest) -> ModelReply:
        if not self.setup.system_prompts:
            request = replace(request, messages=[said for said in request.messages if said["role"] != "system"])
        call = ModelCall(
            role=request.role, messages=list(request.messages), tools=[tool.name for tool in request.tools]
        )
        self.model_calls.append(call)
        with self._timing(call):
            try:
                reply = await self.model.complete(request)
            except ModelError as error:
                call.error = cast(ModelErrorCode, error.code)
                raise
        call.reply, call.truncated, call.cost = reply.message, reply.truncated, reply.cost
        call.tokens = reply.input_tokens, reply.output_tokens
        return reply

    def prompt_budget(self, role: Role) -> int:
        return self.setup.prompt_budgets.get(role) or self.model.prompt_budget(role)

    def price(self, role: Role, input_tokens: int, output_tokens: int) -> float | None:
        return self.model.price(role, input_tokens, output_tokens)

    @property
    def catalogue(self) -> Catalogue:
        return self.tools.catalogue

    async def call(self, name: str, args: JsonObject, idempotency_key: str | None = None) -> Json:
        self.tool_calls.append(call := ToolCall(tool=name, args=args))
        with self._timing(call):
            try:
                call.outcome, call.result = "result", await self.tools.call(name, args, idempotency_key)
            except (ToolFailed, ToolUnreachable, OutcomeUnknown) as error:
                call.outcome = next(outcome for outcome, kind in TOOL_ERRORS.items() if isinstance(error, kind))
                call.result = str(error)
                raise
        return call.result

    @contextmanager
    def _timing(self, call: Timed) -> Iterator[None]:
        sent = next(self._clock)
        try:
            yield
        finally:
            call.ticks = sent, next(self._clock)

    def finish(self, services: Services, new: NewRun, record: RunRecord, note: str = "") -> Recording:
        """The recording of a run that has ended, with its secrets replaced."""
        assert record.outcome
        request = new.model_dump(mode="json", exclude_unset=True, exclude_none=True)
        limits = record.brief.limits.model_dump(exclude_defaults=True)
        recording = Recording(
            wayplan_recording=1,
            note=note,
            request=request | {"limits": limits, "escalate_after": record.brief.escalate_after},
            ending=Ending(status=record.outcome.status, answer=record.outcome.answer, error=record.outcome.error),
            plans=[_version(version) for version in record.versions.values()],
            answers=[_answer(asked, asked.response) for asked in record.requests.values() if asked.response],
            tool_calls=self.tool_calls,
            model_calls=self.model_calls,
            setup=self.setup.model_copy(
                update={
                    "tools": [tool for tool in self.catalogue.values() if tool.name != SANDBOX_TOOL],
                    "prompt_budgets": {role: self.prompt_budget(role) for role in ROLES},
                }
            ),
        )
        data = services.tools.redact(recording.model_dump(mode="json", exclude_defaults=True))
        return Recording.model_validate(without_secrets(data, new.inputs))


def without_secrets(data: JsonObject, inputs: JsonObject) -> Json:
    """Replaces the secrets that the configuration does not name, and what a prompt that was cut short shows of them."""
    secrets, text = [*_secret_variables(), *_secret_inputs(inputs)], as_json(data)
    seen = [secret for secret in secrets if secret[:MIN_TOKEN_LENGTH] in text]
    beginnings = [secret[:length] for secret in seen for length in range(MIN_TOKEN_LENGTH, len(secret))]
    return Redactor([*secrets, *beginnings])(data)


def _version(version: PlanVersion) -> Version:
    decisions = [
        PlanDecision(decision=made.decision, comment=made.comment, confirm=made.confirm)
        for made in version.decisions
        if made.key_id
    ]
    return Version(source=version.source, plan=version.plan, decisions=decisions)


def _answer(request: Request, response: Response) -> Answer:
    value = "answer" if request.kind == "question" else "result"
    body = {value: response.value, "decision": response.decision, "reason": response.reason}
    given = without_nulls(plain(body))
    return Answer(kind=request.kind, step=request.step, prompt=request.prompt, calls=request.calls, response=given)


def _secret_variables() -> list[str]:
    """A Python tool reads the environment itself, so the configuration does not name its secrets."""
    return [value for name, value in os.environ.items() if SECRET_NAME.search(name) and len(value) >= MIN_TOKEN_LENGTH]


def _secret_inputs(value: Json, name: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _secret_inputs(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from _secret_inputs(item, name)
    elif isinstance(value, str) and SECRET_INPUT.search(name):
        yield value
