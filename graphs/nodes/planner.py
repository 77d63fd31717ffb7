"""The planner: one call turns a goal, or a reviewer's feedback, into a valid plan."""

from langgraph.runtime import Runtime

from graphs.context import RunContext
from graphs.drafting import draft_plan
from graphs.ending import end_without_answer
from graphs.errors import InvalidPlan, InvalidReply, Stuck
from graphs.offer import Offer, matching_procedures
from graphs.plan.types import Plan
from graphs.plan.validation import admit
from graphs.record import PlanSource
from graphs.requests import ask_about_open_writes
from graphs.state import RunState
from graphs.versions import add_version


async def planner(state: RunState, runtime: Runtime[RunContext]) -> RunState:
    context, record = runtime.context, runtime.context.record
    if record.needs_plan:
        # A worker may have died with a write in flight, after a reviewer's feedback came in.
        ask_about_open_writes(record)
    if record.needs_plan and not record.has_unknown_outcome:
        try:
            await _plan(context)
        except Stuck as stuck:
            message = f"The planner found no way to reach the goal: {stuck}"
            end_without_answer(record, "no_way_forward", context.naming_outages(message))
        except InvalidReply as invalid:
            end_without_answer(
                record, "invalid_plan", context.naming_outages(f"The planner gave no valid plan: {invalid}")
            )
    return {"version": len(record.versions)}


async def _plan(context: RunContext) -> None:
    record = context.record
    needs_steps = record.brief.strategy == "plan" and not record.versions

    def accept(plan: Plan) -> Plan:
        if needs_steps and not plan.steps:
            raise InvalidPlan("the plan needs at least one step")
        return admit(plan, record, context.tools.catalogue, context.checkers)

    offer = Offer(context, await matching_procedures(context))
    draft = await draft_plan(
        context, "planner", accept, form=offer.form, needs_steps=needs_steps, revising=bool(record.steps)
    )
    feedback = record.latest.decided("revise") if record.versions else None
    reason = f"Feedback: {feedback.comment}" if feedback else offer.reason
    if offer.chosen:
        record.brief = offer.chosen.adopted_by(record.brief)
    # A procedure's standing approval does not count here: a model produced the inputs.
    source: PlanSource = "procedure" if offer.chosen else "planner"
    add_version(record, context.tools.catalogue, draft.plan, source, reason=reason, analysis=draft.analysis)
