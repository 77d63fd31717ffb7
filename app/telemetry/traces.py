"""OpenTelemetry traces. This module is imported only when an exporter is configured.

A run is one trace, whichever workers take part, because its ids are computed from the run's id. The provider is not
made the global one: FastAPI and the MCP library would then export query strings and error messages.
"""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

from opentelemetry.context import Context
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, ConsoleSpanExporter, SpanExporter
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator
from opentelemetry.sdk.trace.sampling import Decision
from opentelemetry.trace import (
    NonRecordingSpan,
    Span,
    SpanContext,
    SpanKind,
    StatusCode,
    TraceFlags,
    set_span_in_context,
)
lazy from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter

from app.config import SetupError
from app.runs.stored import Change
from graphs.data import JsonObject
from graphs.errors import RunStopped, Suspended

ROOT = "run"


def ids_of(run_id: str) -> tuple[int, int]:
    """Of the run's trace and of its root span."""
    digest = hashlib.sha256(run_id.encode()).digest()
    return int.from_bytes(digest[:16]), int.from_bytes(digest[16:24])


class _Ids(RandomIdGenerator):
    chosen: tuple[int, int] | None = None

    def generate_trace_id(self) -> int:
        return self.chosen[0] if self.chosen else super().generate_trace_id()

    def generate_span_id(self) -> int:
        return self.chosen[1] if self.chosen else super().generate_span_id()


class Traces:
    def __init__(self, exporter: str) -> None:
        resource = Resource.create({"service.version": version("wayplan")})
        if str(resource.attributes["service.name"]).startswith("unknown_service"):
            resource = resource.merge(Resource({"service.name": "wayplan"}))
        self._ids = _Ids()
        self._provider = TracerProvider(resource=resource, id_generator=self._ids, shutdown_on_exit=False)
        self._provider.add_span_processor(BatchSpanProcessor(_exporter(exporter)))
        self._tracer = self._provider.get_tracer("wayplan")

    def close(self) -> None:
        """Blocks until the spans in hand are sent, or the exporter gives up."""
        self._provider.shutdown()

    @contextmanager
    def span(self, name: str, attributes: JsonObject, *, run_id: str | None, remote: bool) -> Iterator[Span]:
        """Under the run's root if a run is given, and otherwise under the current span."""
        parent = self._root(run_id) if run_id else None
        kind = SpanKind.CLIENT if remote else SpanKind.INTERNAL
        with self._tracer.start_as_current_span(
            name, parent, kind, attributes, record_exception=False, set_status_on_exception=False
        ) as span:
            try:
                yield span
            except Suspended:
                raise
            except Exception as error:
                _fail(span, error.code if isinstance(error, RunStopped) else type(error).__name__)
                raise

    def end_run(self, change: Change, attributes: JsonObject) -> None:
        """The root span is made last, by the process that ends the run."""
        run = change.row
        started, ended = (int(run[name].timestamp() * 1e9) for name in ("created_at", "updated_at"))
        self._ids.chosen = ids_of(run["id"])
        span = self._tracer.start_span(ROOT, Context(), attributes=attributes, start_time=started)
        self._ids.chosen = None
        if run["status"] == "failed":
            _fail(span, run["error"]["code"])
        span.end(ended)

    def _root(self, run_id: str) -> Context:
        trace_id, span_id = ids_of(run_id)
        sampled = self._provider.sampler.should_sample(Context(), trace_id, ROOT).decision is Decision.RECORD_AND_SAMPLE
        root = SpanContext(trace_id, span_id, is_remote=True, trace_flags=TraceFlags(sampled))
        return set_span_in_context(NonRecordingSpan(root), Context())


def _fail(span: Span, type: str) -> None:
    span.set_attribute("error.type", type)
    span.set_status(StatusCode.ERROR)


def _exporter(name: str) -> SpanExporter:
    if name == "console":
        return ConsoleSpanExporter(out=sys.stderr, formatter=lambda span: f"{span.to_json(indent=None)}\n")
    if name != "otlp":
        raise SetupError("Set OTEL_TRACES_EXPORTER to otlp, console or none.")
    protocol = os.environ.get("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL") or os.environ.get("OTEL_EXPORTER_OTLP_PROTOCOL")
    if protocol not in (None, "", "http/protobuf"):
        raise SetupError("Set OTEL_EXPORTER_OTLP_TRACES_PROTOCOL to http/protobuf, and the endpoint to its port.")
    return OTLPSpanExporter()
