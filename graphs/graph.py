"""The state machine."""

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from graphs.context import RunContext
from graphs.ending import end_without_answer
from graphs.errors import RunStopped
from graphs.nodes.approval import approval, inbox, needs_new_approval
from graphs.nodes.executor import executor
from graphs.nodes.planner import planner
from graphs.nodes.replanner import replanner
from graphs.search.repair import build_repair_search
from graphs.state import RunState

type RunGraph = CompiledStateGraph[RunState, RunContext, RunState, RunState]

NODE_VISITS = 1_000_000
"""The run's own limits end a loop long before LangGraph's would."""


def build_graph(checkpointer: BaseCheckpointSaver[str]) -> RunGraph:
    return (
        StateGraph(RunState, context_schema=RunContext)
        .add_node(planner)
        .add_node(approval)
        .add_node(executor)
        .add_node(inbox)
        .add_node(replanner)
        .add_node("search", build_repair_search())
        .add_edge(START, "planner")
        .add_edge("planner", "approval")
        .add_conditional_edges("approval", after_decision, ["executor", "planner", "approval", "inbox", END])
        .add_conditional_edges("executor", after_steps, ["replanner", "inbox", "approval"])
        .add_edge("inbox", "approval")
        .add_conditional_edges("replanner", after_review, ["approval", "search", END])
        .add_edge("search", "approval")
        .compile(checkpointer=checkpointer)
    )


async def after_decision(state: RunState, runtime: Runtime[RunContext]) -> str:
    record = runtime.context.record
    if record.outcome:
        return END
    if record.needs_plan:
        return "inbox" if record.has_unknown_outcome else "planner"
    return "executor" if record.latest.decided("approved") else "approval"


async def after_steps(state: RunState, runtime: Runtime[RunContext]) -> str:
    record = runtime.context.record
    if record.has_unknown_outcome:
        return "inbox"
    if record.needs_plan or needs_new_approval(runtime.context):
        return "approval"
    if record.current_failures or all(record.is_done(step.id) for step in record.latest.plan.steps):
        return "replanner"
    return "inbox" if record.open_requests else "approval"


async def after_review(state: RunState, runtime: Runtime[RunContext]) -> str:
    if runtime.context.record.outcome:
        return END
    return "search" if state["escalated"] else "approval"


async def advance(graph: RunGraph, context: RunContext, *, resume: bool) -> None:
    """Take the run on until it ends or needs a person. With `resume`, from the wait where it was checkpointed."""
    record = context.record
    try:
        context.meter.raise_if_stopped()
        await graph.ainvoke(
            Command(resume=True) if resume else RunState(version=len(record.versions)),
            {"configurable": {"thread_id": record.id}, "recursion_limit": NODE_VISITS},
            context=context,
            # Every fact is committed when it happens, so a checkpoint between two waits would add nothing.
            durability="exit",
        )
    except RunStopped as stop:
        end_without_answer(record, stop.code, str(stop))
