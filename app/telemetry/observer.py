"""Turns what runs do into metrics, log lines and spans, by wrapping the agent's ports and following commits."""

import asyncio
import logging
import os
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from prometheus_client import Counter, Histogram
from structlog.contextvars import bound_contextvars

from app.llm.settings import ModelChoice
from app.runs.reading import SETTLED
from app.runs.stored import ENDED, Change, StoredRun
from app.telemetry import metrics
from graphs.data import Json, JsonObject
from graphs.errors import ModelError, OutcomeUnknown, ToolFailed, ToolUnreachable
from graphs.ports import Catalogue, Model, ModelReply, ModelRequest, Role, Toolbox

# Not lazy imports: a dataclass's annotations would resolve them at start-up.
if TYPE_CHECKING:
    from opentelemetry.trace import Span

    from app.telemetry.traces import Traces

log = logging.getLogger(__name__)

OUTCOMES: dict[type[BaseException], str] = {
    ToolFailed: "failed",
    ToolUnreachable: "unreachable",
    OutcomeUnknown: "unknown",
    asyncio.CancelledError: "aborted",
}
WRITE_OUTCOMES = {f"effect.{outcome}": outcome for outcome in ("succeeded", "failed", "unknown", "unsent")}


@asynccontextmanager
async def open_observer() -> AsyncIterator[Observer]:
    if not (exporter := _configured_exporter()):
        yield Observer(None)
        return
    from app.telemetry.traces import Traces

    traces = Traces(exporter)
    try:
        yield Observer(traces)
    finally:
        await asyncio.to_thread(traces.close)


def _configured_exporter() -> str | None:
    endpoint = os.environ.get("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") or os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT")
    name = os.environ.get("OTEL_TRACES_EXPORTER", "").strip().lower() or ("otlp" if endpoint else "none")
    return None if name == "none" or os.environ.get("OTEL_SDK_DISABLED", "").strip().lower() == "true" else name


@dataclass(frozen=True)
class Observer:
    traces: Traces | None

    def model(self, model: Model, choices: Mapping[Role, ModelChoice]) -> Model:
        return _ObservedModel(self, model, choices)

    def toolbox(self, toolbox: Toolbox) -> Toolbox:
        return _ObservedToolbox(self, toolbox)

    @contextmanager
    def segment(self, run: StoredRun) -> Iterator[None]:
        """Log lines and spans that are made inside belong to the run."""
        attributes = {"gen_ai.agent.name": "wayplan", "wayplan.segment": run.row["segment"], **_about(run)}
        with (
            bound_contextvars(run_id=run.record.id, tenant=run.tenant),
            metrics.RUNS_IN_WORKER.track_inprogress(),
            self.span("invoke_agent", "wayplan", attributes, run.record.id) as span,
        ):
            yield
            if span:
                span.set_attribute("wayplan.run.status", run.record.status)

    def span(
        self, operation: str, target: str, attributes: JsonObject, run_id: str | None = None
    ) -> AbstractContextManager[Span | None]:
        if not self.traces:
            return nullcontext()
        attributes = {"gen_ai.operation.name": operation, **attributes}
        return self.traces.span(f"{operation} {target}", attributes, run_id=run_id, remote=operation == "chat")

    def committed(self, changes: Sequence[Change]) -> None:
        for change in changes:
            about = {"run_id": change.run.record.id, "tenant": change.run.tenant}
            for event in change.events:
                if outcome := WRITE_OUTCOMES.get(event["type"]):
                    metrics.WRITES.labels(outcome).inc()
                if outcome == "unknown":
                    log.warning("effect.unknown", extra=about | {"tool": event["tool"]})
            if change.values["status"] != change.before["status"]:
                self._status_changed(change, about)

    def _status_changed(self, change: Change, about: JsonObject) -> None:
        before, after, status = change.before, change.values, change.values["status"]
        if change.is_new:
            metrics.RUNS_STARTED.inc()
        elif before["status"] not in ENDED:
            stayed = after["updated_at"] - before["status_since"]
            metrics.STATUS_DURATION.labels(before["status"]).observe(stayed.total_seconds())
        fields = about | {"version": after["version"]}
        if change.ends_the_run:
            metrics.RUNS_ENDED.labels(status).inc()
            metrics.RUN_DURATION.labels(status).observe(after["usage"]["seconds"])
            fields |= {name: value for name, value in after["usage"].items() if name != "by_role"}
            fields["code"] = after["error"] and after["error"]["code"]
            # A retried run ends again, and its trace already has a root.
            if self.traces and not after["retries"]:
                self.traces.end_run(change, {"wayplan.run.status": status, **_about(change.run)})
        is_news = change.is_new or status in SETTLED
        log.log(logging.INFO if is_news else logging.DEBUG, f"run.{status}", extra=fields)


def _about(run: StoredRun) -> JsonObject:
    return {"gen_ai.conversation.id": run.record.id, "wayplan.run.id": run.record.id, "wayplan.tenant": run.tenant}


@contextmanager
def _counted(calls: Counter, label: str, duration: Histogram) -> Iterator[None]:
    started, outcome = time.perf_counter(), "ok"
    try:
        yield
    except ModelError as error:
        outcome = error.code
        raise
    except BaseException as error:
        outcome = next((name for kind, name in OUTCOMES.items() if isinstance(error, kind)), "error")
        raise
    finally:
        calls.labels(label, outcome).inc()
        duration.observe(time.perf_counter() - started)


class _ObservedModel:
    def __init__(self, observer: Observer, model: Model, choices: Mapping[Role, ModelChoice]) -> None:
        self._observer = observer
        self._model = model
        self._attributes: dict[Role, JsonObject] = {
            role: {
                # The convention names the API that is spoken; `server.address` tells the providers apart.
                "gen_ai.provider.name": "openai",
                "gen_ai.request.model": choice.name,
                "server.address": (url := urlsplit(choice.url)).hostname,
                "server.port": url.port or (443 if url.scheme == "https" else 80),
                "wayplan.role": role,
            }
            for role, choice in choices.items()
        }

    def prompt_budget(self, role: Role) -> int:
        return self._model.prompt_budget(role)

    def price(self, role: Role, input_tokens: int, output_tokens: int) -> float | None:
        return self._model.price(role, input_tokens, output_tokens)

    async def complete(self, request: ModelRequest) -> ModelReply:
        role, attributes = request.role, self._attributes[request.role]
        with (
            _counted(metrics.MODEL_CALLS, role, metrics.MODEL_DURATION.labels(role)),
            self._observer.span("chat", attributes["gen_ai.request.model"], attributes) as span,
        ):
            reply = await self._model.complete(request)
            for type, tokens in (("input", reply.input_tokens), ("output", reply.output_tokens)):
                metrics.MODEL_TOKENS.labels(role, type).inc(max(tokens, 0))
                if span:
                    span.set_attribute(f"gen_ai.usage.{type}_tokens", tokens)
            if reply.cost is not None:
                metrics.MODEL_COST.labels(role).inc(max(reply.cost, 0))
        return reply


@dataclass(frozen=True)
class _ObservedToolbox:
    observer: Observer
    toolbox: Toolbox

    @property
    def catalogue(self) -> Catalogue:
        return self.toolbox.catalogue

    async def call(self, name: str, args: JsonObject, idempotency_key: str | None = None) -> Json:
        attributes = {"gen_ai.tool.name": name, "gen_ai.tool.type": "function"}
        if idempotency_key:
            attributes["gen_ai.tool.call.id"] = idempotency_key
        with (
            _counted(metrics.TOOL_CALLS, name, metrics.TOOL_DURATION.labels(name.partition(".")[0])),
            self.observer.span("execute_tool", name, attributes),
        ):
            return await self.toolbox.call(name, args, idempotency_key)
