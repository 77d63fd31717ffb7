"""Turning a model's reply into the run's next version. The replanner and the repair search share this."""

from graphs.context import RunContext
from graphs.data import Json, digest
from graphs.ending import end_without_answer
from graphs.errors import InvalidPlan, RepeatsFailure, Stuck
from graphs.plan.expressions import expressions_in
from graphs.plan.references import with_ancestors
from graphs.plan.review import write_allowance
from graphs.plan.schema import read_plan
from graphs.plan.types import Plan, Step
from graphs.plan.validation import admit
from graphs.record import PlanSource, RunRecord
from graphs.tokens import clip
from graphs.versions import add_version


def read_revision(context: RunContext, reply: Json) -> Plan:
    """A valid plan that repeats no failed call. Raises InvalidPlan."""
    try:
        plan = read_plan(reply)
    except Stuck as stuck:
        raise InvalidPlan(f"it gives no way forward: {stuck}") from None
    return admit_revision(context, plan)


def admit_revision(context: RunContext, plan: Plan) -> Plan:
    record = context.record
    failed_ids = {step.id for step in record.failures}
    for step in plan.steps:
        if step.id in failed_ids and _same_call(record.definitions[step.id], step):
            raise RepeatsFailure(f"step {step.id} has failed, and would make the same call again")
    plan = admit(plan, record, context.tools.catalogue, context.checkers)
    if not plan.steps and plan.answer is None:
        raise InvalidPlan("give the steps that remain, or an answer")
    for step in plan.steps:
        if (failed := _failed_twin(record, step)) and not _follows_a_change(context, plan, step):
            raise RepeatsFailure(f"step {step.id} repeats the call that failed in step {failed}")
    return plan


def propose(
    context: RunContext, plan: Plan, source: PlanSource, reason: str | None = None, analysis: str | None = None
) -> None:
    record = context.record
    only_answers = not plan.steps and record.latest.plan.answer is None and not record.current_failures
    if not only_answers:
        context.meter.require_replan()
        record.usage.replans += 1
    add_version(record, context.tools.catalogue, plan, source, reason=reason, analysis=analysis)


def give_up(context: RunContext, message: str) -> None:
    message = f"{message} {describe_failures(context.record)}".strip()
    end_without_answer(context.record, "no_way_forward", context.naming_outages(message))


def describe_failures(record: RunRecord, *, current: bool = False) -> str:
    failures = record.current_failures if current else record.failures
    return clip(
        " ".join(f"Step {step.id} failed: {clip(step.error or '', 150).rstrip('.')}." for step in failures), 1500
    )


def _same_call(failed: Step, step: Step) -> bool:
    fields = {"tool", "args", "paginate", "for_each", "max_items", "when", "require", "check"}
    return step.kind == "tool" and all(getattr(failed, name) == getattr(step, name) for name in fields)


def _failed_twin(record: RunRecord, step: Step) -> str | None:
    for failure in record.failures:
        if _same_call(record.definitions[failure.id], step):
            return failure.id
    if step.tool and not any(expressions_in(step.args)):
        for effect in record.effects.values():
            if effect.status == "failed" and effect.tool == step.tool and digest(effect.args) == digest(step.args):
                return effect.step
    return None


def _follows_a_change(context: RunContext, plan: Plan, step: Step) -> bool:
    """A failed call may work once a write or a person has removed its cause."""
    steps = {planned.id: planned for planned in plan.steps}
    earlier = (steps[id] for id in with_ancestors([step.id], steps, steps) if id in steps and id != step.id)
    return any(before.kind == "ask" or write_allowance(before, context.tools.catalogue) for before in earlier)
