"""Which calls pause again to show a person their real arguments."""

from collections.abc import Callable, Sequence

from graphs.data import REDACTED, Json, as_json
from graphs.errors import StepFailed
from graphs.plan.diff import same_work
from graphs.plan.references import VALUE_FIELDS, reachable, references
from graphs.plan.types import Step
from graphs.ports import ToolSpec
from graphs.record import Call, Effect, Request, RunRecord
from graphs.requests import open_request, response_to

type MarkerCheck = Callable[[str, Call], bool]
"""Takes a step's id and one of its calls."""


def confirmation_reason(
    record: RunRecord,
    step: Step,
    calls: Sequence[tuple[ToolSpec, Call]],
    repeated: Sequence[Effect],
    is_marker_real: MarkerCheck | None,
) -> str | None:
    for earlier in repeated:
        return f"This repeats a call to {earlier.tool} that step {earlier.step} already sent ({earlier.status})."
    rejected = {call.fingerprint for request in _rejections(record) for call in request.calls}
    if rejected and any(call.fingerprint in rejected for _, call in calls):
        return "A person rejected a batch that held one of these calls."
    if marked := sorted({tool.name for tool, _ in calls if tool.confirm}):
        return f"{', '.join(marked)} always needs a confirmation."
    if any(
        tool.writes and _holds_redaction(record, step, call) and (not is_marker_real or is_marker_real(step.id, call))
        for tool, call in calls
    ):
        return f"These arguments hold {REDACTED}, which would be written in place of the secret that it stands for."
    writes = any(tool.writes for tool, _ in calls)
    if writes and record.confirm == "all":
        return "The approval asked to confirm every write."
    if writes and record.confirm == "model_values" and _has_model_values(record, step):
        return "A model produced these arguments after the plan was approved."
    return None


def repeated_writes(record: RunRecord, step: Step, attempt: int, calls: Sequence[Call]) -> list[Effect]:
    """The writes of earlier versions and attempts that these would repeat."""
    version = record.latest.version
    if version == attempt == 1 or not calls:
        return []
    tools = {call.tool for call in calls}
    sent = {
        Call(tool=effect.tool, args=effect.args).fingerprint: effect
        for effect in record.effects.values()
        if effect.tool in tools
        and effect.status != "unsent"
        and (effect.version < version or (effect.step == step.id and effect.attempt < attempt))
        # A tool step sends an item again only when it failed and a person asked for a retry.
        and not (effect.step == step.id and step.kind == "tool")
    }
    return [sent[call.fingerprint] for call in calls if call.fingerprint in sent]


def refuse_if_rejected_before(record: RunRecord, step: Step, calls: Sequence[Call]) -> None:
    """A model may propose a rejected batch again; the person is not asked again."""
    for request in _rejections(record):
        retried_by_a_person = request.step == step.id and step.kind == "tool"
        if not retried_by_a_person and {call.fingerprint for call in request.calls} == {
            call.fingerprint for call in calls
        }:
            raise StepFailed("a person already rejected this call; do not propose it again")


def confirm(record: RunRecord, subject: Json, step: Step, reason: str, calls: Sequence[Call]) -> None:
    """Returns once a person has approved these very calls."""
    request = open_request(record, subject, "confirmation", step=step.id, prompt=reason, calls=list(calls))
    response = response_to(request)
    if response.decision != "approve":
        raise StepFailed(f"a person rejected the call{f': {response.reason}' if response.reason else ''}")
    if not {call.fingerprint for call in calls} <= {call.fingerprint for call in request.calls}:
        raise StepFailed("the arguments are no longer the ones that were confirmed")


def _holds_redaction(record: RunRecord, step: Step, call: Call) -> bool:
    """Markers that a person wrote into the first plan, or asked for in the goal, stand for nothing."""
    if not (markers := as_json(call.args).count(REDACTED)):
        return False
    first = record.versions[1]
    asked_for = first.source != "planner" or REDACTED in record.brief.goal
    meant = asked_for and any(same_work(own, step) for own in first.plan.steps)
    return not meant or markers > as_json([step.args, step.prompt]).count(REDACTED)


def _has_model_values(record: RunRecord, step: Step) -> bool:
    approved_in = _first_approved_by_a_person(record, step)

    def is_fresh(id: str) -> bool:
        return id == step.id or not record.has_started(id) or record.steps[id].version >= approved_in

    def sources(id: str) -> set[str]:
        fields = (*VALUE_FIELDS, "options")
        return references(record.definitions[id], record.definitions, fields) if is_fresh(id) else set()

    return any(
        record.definitions[id].kind in ("agent", "search") and is_fresh(id) for id in reachable([step.id], sources)
    )


def _first_approved_by_a_person(record: RunRecord, step: Step) -> int:
    """Approving a revision that only carries the step along is no sign that anyone has read its arguments."""
    for version in record.approved_versions:
        by_a_person = any(made.key_id for made in version.decisions if made.decision == "approved")
        if by_a_person and any(listed.id == step.id and same_work(listed, step) for listed in version.plan.steps):
            return version.version
    return 0


def _rejections(record: RunRecord) -> list[Request]:
    """Feedback on the plan gives a person's newer word, so it clears earlier rejections."""
    feedback = [made.at for version in record.versions.values() if (made := version.decided("revise"))]
    return [
        request
        for request in record.requests.values()
        if request.response
        and request.response.decision == "reject"
        and all(request.response.at > at for at in feedback)
    ]
