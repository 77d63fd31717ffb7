"""The facts of one run. Nodes decide from these alone, so any of them can be entered again after a crash."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal, Self

from pydantic import BaseModel, Field

from graphs.data import Json, JsonObject, digest
from graphs.limits import Limits, Usage
from graphs.plan.diff import PlanDiff
from graphs.plan.types import Plan, Step

Approval = Literal["always", "writes", "never"]
Confirm = Literal["model_values", "all", "none"]
Strategy = Literal["auto", "plan", "direct", "react", "search"]
EndStatus = Literal["succeeded", "partial", "failed", "rejected", "cancelled"]
RunStatus = Literal["queued", "planning", "awaiting_approval", "running", "awaiting_input", EndStatus]
PlanSource = Literal["caller", "procedure", "planner", "reviewer", "replanner", "search", "retry", "tool_change"]
StepStatus = Literal["pending", "running", "waiting", "succeeded", "skipped", "failed", "dropped"]
RequestKind = Literal["question", "confirmation", "unknown_outcome"]


def now() -> datetime:
    return datetime.now(UTC)


class Frozen(BaseModel, frozen=True):
    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Brief(Frozen, frozen=True):
    """What the caller asked for."""

    goal: str
    inputs: JsonObject = {}
    strategy: Strategy = "auto"
    approval: Approval = "always"
    confirm: Confirm = "model_values"
    tools: list[str] | None = None
    limits: Limits = Limits()
    escalate_after: int = 1
    on_failure: Literal["replan", "stop"] = "replan"
    parent: str | None = None
    procedure: str | None = None
    procedure_version: int | None = None


class Signature(Frozen, frozen=True):
    """Who decided, and when. No key means that a rule did."""

    key_id: str | None = None
    actor: str | None = None
    at: datetime = Field(default_factory=now)


class Decision(Signature, frozen=True):
    decision: Literal["approved", "edited", "revise", "rejected"]
    comment: str | None = Field(None, description="The feedback, the reason for rejecting, or the rule that approved.")
    confirm: Confirm | None = None


class PlanVersion(Frozen, frozen=True):
    version: int
    plan: Plan
    source: PlanSource
    reason: str | None = Field(None, description="Why this version was made.")
    analysis: str | None = Field(None, description="The model's own account of the goal and its approach.")
    review_reason: str | None = Field(None, description="Why it needs a person.")
    mends: list[str] = Field([], description="The failed steps that it answers.")
    diff: PlanDiff | None = None
    pins: dict[str, str] = Field({}, description="A digest of each tool's schema and read/write class.")
    writes: dict[str, int] = Field({}, description="The most writes that each writing step can make.")
    decisions: list[Decision] = []
    created_at: datetime = Field(default_factory=now)

    def decided(self, decision: str) -> Decision | None:
        return next((made for made in self.decisions if made.decision == decision), None)


class StepRecord(Frozen, frozen=True):
    id: str
    status: StepStatus
    version: int = Field(description="The plan version under which it last ran.")
    attempt: int = Field(1, description="Raised when a person retries a failed step.")
    result: Json = None
    error: str | None = None
    started_at: datetime | None = None
    finished_at: datetime | None = None

    @property
    def done(self) -> bool:
        return self.status in ("succeeded", "skipped")


class Effect(Frozen, frozen=True):
    """One write: its intent, stored before the call, and its outcome."""

    key: str = Field(description="Run, step, item and call number; also the idempotency key that the tool is offered.")
    step: str
    item: int | None
    attempt: int
    version: int
    tool: str
    args: JsonObject
    status: Literal["sent", "succeeded", "failed", "unknown", "unsent"]
    sends: int = Field(1, description="How many times it was sent, always with the same key.")
    result: Json = None
    error: str | None = None
    created_at: datetime = Field(default_factory=now)
    finished_at: datetime | None = None


class Response(Signature, frozen=True):
    decision: Literal["approve", "reject", "done", "retry", "failed"] | None = None
    value: Json = Field(None, description="A question's answer, or the result of a write that was done.")
    reason: str | None = None


class Call(Frozen, frozen=True):
    tool: str
    args: JsonObject

    @property
    def fingerprint(self) -> str:
        return digest([self.tool, self.args])


class Request(Frozen, frozen=True):
    """Something that only a person can settle."""

    id: str
    kind: RequestKind
    step: str
    prompt: str
    options: list[Json] | None = None
    calls: list[Call] = Field([], description="The calls to confirm, or the one whose outcome is unknown.")
    effect: str | None = Field(None, description="The key of the write whose outcome is unknown.")
    status: Literal["open", "answered", "withdrawn"] = "open"
    response: Response | None = None
    created_at: datetime = Field(default_factory=now)


class Note(Frozen, frozen=True):
    """Work that must not be bought twice: a model's reply, a read's result, a loop's items."""

    key: str
    value: Json


class Thought(Frozen, frozen=True):
    """One node of a search tree, as the search serialises it."""

    tree: str
    id: int
    data: JsonObject


class Failure(Frozen, frozen=True):
    code: str
    message: str


class Outcome(Frozen, frozen=True):
    status: EndStatus
    answer: Json = None
    error: Failure | None = None
    at: datetime = Field(default_factory=now)


type Fact = PlanVersion | StepRecord | Effect | Request | Note | Thought


@dataclass
class RunRecord:
    id: str
    brief: Brief
    usage: Usage = field(default_factory=Usage)
    retries: int = 0
    cancel_requested: bool = False
    outcome: Outcome | None = None

    versions: dict[int, PlanVersion] = field(default_factory=dict)
    definitions: dict[str, Step] = field(default_factory=dict)
    """Each step as the newest version that lists it has it."""
    steps: dict[str, StepRecord] = field(default_factory=dict)
    effects: dict[str, Effect] = field(default_factory=dict)
    requests: dict[str, Request] = field(default_factory=dict)
    notes: dict[str, Json] = field(default_factory=dict)
    trees: defaultdict[str, dict[int, JsonObject]] = field(default_factory=lambda: defaultdict(dict))
    unsaved: list[Fact] = field(default_factory=list)

    def save(self, fact: Fact) -> None:
        """Take the fact in now, and store it with the next commit."""
        self.learn(fact)
        self.unsaved.append(fact)

    def learn(self, fact: Fact) -> None:
        match fact:
            case PlanVersion():
                if fact.version not in self.versions:
                    self.definitions.update((step.id, step) for step in fact.plan.steps)
                self.versions[fact.version] = fact
            case StepRecord():
                self.steps[fact.id] = fact
            case Effect():
                self.effects[fact.key] = fact
            case Request():
                self.requests[fact.id] = fact
            case Note():
                self.notes[fact.key] = fact.value
            case Thought():
                self.trees[fact.tree][fact.id] = fact.data

    def write_key(self, step_id: str, item: int | None, call_number: str) -> str:
        return f"{self.id}:{step_id}:{item or 0}:{call_number}"

    @property
    def latest(self) -> PlanVersion:
        return self.versions[len(self.versions)]

    @property
    def approved_versions(self) -> list[PlanVersion]:
        return [version for version in self.versions.values() if version.decided("approved")]

    @property
    def needs_plan(self) -> bool:
        return not self.versions or self.latest.decided("revise") is not None

    @property
    def open_requests(self) -> list[Request]:
        return [request for request in self.requests.values() if request.status == "open"]

    @property
    def has_unknown_outcome(self) -> bool:
        return any(request.kind == "unknown_outcome" for request in self.open_requests)

    @property
    def failures(self) -> list[StepRecord]:
        """Every step that failed, in any version."""
        return [step for step in self.steps.values() if step.status == "failed"]

    def is_done(self, step_id: str) -> bool:
        return step_id in self.steps and self.steps[step_id].done

    def has_started(self, step_id: str) -> bool:
        """Whether the step's definition is fixed. One that has only waited for a person may still change."""
        step = self.steps.get(step_id)
        return step is not None and (
            step.done
            or step.status == "failed"
            or (step.started_at is not None and self.definitions[step_id].kind != "ask")
        )

    @property
    def current_failures(self) -> list[StepRecord]:
        """The failed steps that no revision has answered yet."""
        listed = (self.steps.get(step.id) for step in self.latest.plan.steps)
        return [step for step in listed if step and step.status == "failed"]

    @property
    def confirm(self) -> Confirm:
        if self.brief.approval == "never":
            return "none"
        chosen = [made.confirm for version in self.versions.values() for made in version.decisions if made.confirm]
        return chosen[-1] if chosen else self.brief.confirm

    @property
    def status(self) -> RunStatus:
        """The one place that decides a run's status."""
        if self.outcome:
            return self.outcome.status
        if self.needs_plan and not self.has_unknown_outcome:
            return "planning" if self.usage.model_calls or self.versions else "queued"
        if self.cancel_requested:
            return "running"
        if not self.latest.decisions:
            return "awaiting_approval"
        return "awaiting_input" if self.open_requests else "running"
