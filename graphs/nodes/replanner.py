"""The replanner: ends a finished run with no model call, and calls the model only for a reason."""

from functools import partial

from langgraph.runtime import Runtime

from graphs.context import RunContext
from graphs.drafting import draft_plan
from graphs.ending import end_with_answer, end_without_answer, settled_steps
from graphs.errors import InvalidReply, RepeatsFailure, StepFailed, Stuck
from graphs.plan.types import Plan
from graphs.record import RunRecord
from graphs.revision import admit_revision, describe_failures, give_up, propose
from graphs.state import RunState
from graphs.steps.evaluator import Evaluator

NO_ANSWER_YET = "Every step has finished, and the plan left the next move open."


async def replanner(state: RunState, runtime: Runtime[RunContext]) -> RunState:
    context, record = runtime.context, runtime.context.record
    context.meter.raise_if_stopped()
    if record.current_failures:
        return {"escalated": await _mend_failure(context)}
    occasion = NO_ANSWER_YET
    if (template := record.latest.plan.answer) is not None:
        try:
            [answer] = await Evaluator(context).render(template, [{}])
        except StepFailed as failure:
            occasion = f"The answer could not be filled in: {failure}"
            if not _may_replan(context, "answer_failed", occasion):
                return {"escalated": False}
        else:
            end_with_answer(record, answer)
            return {"escalated": False}
    try:
        await _revise(context, occasion)
    except Stuck as stuck:
        give_up(context, f"The replanner found no way to reach the goal: {stuck}")
    except InvalidReply as invalid:
        end_without_answer(
            record, "invalid_plan", context.naming_outages(f"The replanner gave no valid plan: {invalid}")
        )
    return {"escalated": False}


async def _mend_failure(context: RunContext) -> bool:
    """Try a plain revision if the failure still has one due. Returns whether the search must take over."""
    record = context.record
    occasion = describe_failures(record, current=True)
    if not _may_replan(context, "step_failed", occasion):
        return False
    if _revisions_spent(record) >= record.brief.escalate_after:
        return True
    try:
        # The reply is kept, because a search that resumes after a crash comes through here again.
        await _revise(context, occasion, key=f"revision/{record.latest.version}.{record.retries}")
    except Stuck, InvalidReply:
        return True
    return False


def _may_replan(context: RunContext, code: str, occasion: str) -> bool:
    if context.record.brief.on_failure == "stop":
        end_without_answer(context.record, code, occasion)
        return False
    context.meter.require_replan()
    return True


async def _revise(context: RunContext, occasion: str, key: str | None = None) -> None:
    draft = await draft_plan(context, "replanner", partial(_accept, context), occasion=occasion, key=key)
    propose(context, draft.plan, "replanner", occasion, draft.analysis)


def _accept(context: RunContext, plan: Plan) -> Plan:
    try:
        return admit_revision(context, plan)
    except RepeatsFailure as repeat:
        if context.record.current_failures:
            raise Stuck(str(repeat)) from None
        raise


def _revisions_spent(record: RunRecord) -> int:
    """How many revisions in a row led to the current failures without mending what they set out to."""
    settled = settled_steps(record)
    spent: dict[str, int] = {}
    for version in record.versions.values():
        before = max((1 + spent[id] for id in version.mends if id not in settled), default=0)
        spent = dict.fromkeys((step.id for step in version.plan.steps), before) | spent
    return max(spent[step.id] for step in record.current_failures)
