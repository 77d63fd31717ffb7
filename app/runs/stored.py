"""A run as a process holds it: its record, and the row that says who may work on it.

A run is `queued` for a worker, `working` in one, or `parked`: waiting for a person, or ended. Each trip through the
queue is a segment. A worker that takes a segment raises the epoch, and only the newest epoch can commit.
"""

from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

from app.runs.events import events_for, status_event
from graphs.data import JsonObject
from graphs.limits import Usage
from graphs.record import Brief, EndStatus, Fact, Outcome, RunRecord, now

Activity = Literal["queued", "working", "parked"]
ENDED: tuple[str, ...] = get_args(EndStatus)
WAITING = ("awaiting_approval", "awaiting_input")


@dataclass
class StoredRun:
    record: RunRecord
    row: dict[str, Any]
    """The run's row as it was last read or written."""
    activity: Activity
    checkpointed: bool
    """Its newest checkpoint is at a wait for a person."""
    _announced: list[JsonObject] = field(default_factory=list)

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> Self:
        record = RunRecord(
            id=row["id"],
            brief=Brief(goal=row["goal"], parent=row["parent"], **row["brief"]),
            usage=Usage.model_validate(row["usage"]),
            retries=row["retries"],
            cancel_requested=row["cancel_requested"],
        )
        if row["status"] in ENDED:
            record.outcome = Outcome(status=row["status"], answer=row["answer"], error=row["error"])
        return cls(record, row, row["activity"], row["checkpointed"])

    @property
    def tenant(self) -> str:
        return str(self.row["tenant"])

    def wake(self) -> None:
        """Have a worker look at the run, if there is work. One that has the run notices by itself."""
        if self.activity == "parked" and self.record.status not in (*ENDED, "awaiting_approval"):
            self.activity = "queued"

    def announce(self, type: str, **fields: object) -> None:
        """An event that no fact gives rise to."""
        self._announced.append({"type": type, **fields})

    def take_change(self) -> Change:
        """All that is unsaved, ready to write. `accept` it once it is committed."""
        record, row, at = self.record, self.row, now()
        facts, record.unsaved = record.unsaved, []
        status = record.status
        events, self._announced = [*self._announced, *events_for(facts, row["version"])], []
        if status != row["status"]:
            events.insert(len(events) if status in ENDED + WAITING else _after_decisions(events), status_event(record))
        if record.outcome:
            self.activity, self.checkpointed = "parked", False
        values = {
            "status": status,
            "status_since": row["status_since"]
            if status == row["status"] and len(record.versions) == row["version"]
            else at,
            "updated_at": at,
            "version": len(record.versions),
            "open_requests": len(record.open_requests),
            "needs_person": status in WAITING or bool(record.open_requests),
            "last_event": row["last_event"] + len(events),
            "retries": record.retries,
            "cancel_requested": record.cancel_requested,
            "activity": self.activity,
            "segment": row["segment"] + (self.activity == "queued" and row["activity"] != "queued"),
            "epoch": row["epoch"] + (self.activity != "working" and row["activity"] == "working"),
            "commits": row["commits"],
            "checkpointed": self.checkpointed,
            "usage": record.usage.model_dump(),
        }
        if (status in ENDED) != (row["status"] in ENDED):
            outcome = record.outcome
            values["answer"] = outcome and outcome.answer
            values["error"] = outcome and outcome.error and outcome.error.model_dump()
            values["brief"] = stored_brief(record.brief)
        if record.brief.procedure != row["procedure"]:
            values |= {"procedure": record.brief.procedure, "brief": stored_brief(record.brief)}
        return Change(self, row, values, facts, events)

    def accept(self, change: Change) -> None:
        self.row = change.row


@dataclass(frozen=True)
class Change:
    """One commit of one run."""

    run: StoredRun
    before: dict[str, Any]
    values: dict[str, Any]
    facts: list[Fact]
    events: list[JsonObject]

    @property
    def row(self) -> dict[str, Any]:
        return self.before | self.values

    @property
    def is_new(self) -> bool:
        return self.before["status"] is None

    @property
    def queues_a_segment(self) -> bool:
        return bool(self.values["segment"] != self.before["segment"])

    @property
    def ends_the_run(self) -> bool:
        return self.values["status"] in ENDED and self.before["status"] not in ENDED


def segment_id(run_id: str, segment: int) -> str:
    """Also the id of the segment's workflow in the queue."""
    return f"{run_id}:{segment}"


def run_id_of(segment: str) -> str:
    return segment.rpartition(":")[0]


def stored_brief(brief: Brief) -> JsonObject:
    return brief.model_dump(exclude={"goal", "parent"})


def _after_decisions(events: list[JsonObject]) -> int:
    """A run is running before its steps are."""
    return next((index for index, event in enumerate(events) if event["type"].startswith("step.")), len(events))
