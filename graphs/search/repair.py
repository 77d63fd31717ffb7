"""Repairing a plan: thoughts are next steps, and the rules are the plan validator and the run's failures."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from pydantic import BaseModel, ValidationError, field_validator

from graphs.asking import reply_json
from graphs.context import RunContext
from graphs.data import Json, JsonObject, as_json, as_text, digest, plain
from graphs.errors import InvalidPlan, LimitExceeded, StepFailed, Stuck
from graphs.memory import Recalled, recall
from graphs.plan.schema import OBJECT_AS_TEXT, PLAN_FIELDS, TEXT, read_plan, strict_object
from graphs.plan.types import Plan
from graphs.ports import ModelReply, ReplySchema
from graphs.prompts import render
from graphs.revision import describe_failures, give_up, propose, read_revision
from graphs.search.engine import run_search, why_nothing
from graphs.search.tree import Candidate, Header, Node, Tree
from graphs.situation import plan_language, situation
from graphs.state import RunState
from graphs.tokens import clip, count_tokens, preview

STORED_PROBLEM_TOKENS = 4000
OBSERVATION_TOKENS = 1500
REASON_TOKENS = 200

THOUGHT_SCHEMA = strict_object(
    idea=TEXT,
    probe={"anyOf": [strict_object(tool=TEXT, args=OBJECT_AS_TEXT), {"type": "null"}]},
    steps=PLAN_FIELDS["steps"],
    complete={"type": "boolean"},
    answer=PLAN_FIELDS["answer"],
)
WAYS_FORWARD = ReplySchema("ways_forward", strict_object(thoughts={"type": "array", "items": THOUGHT_SCHEMA}))


def build_repair_search() -> CompiledStateGraph[RunState, RunContext, RunState, RunState]:
    return (
        StateGraph(RunState, context_schema=RunContext)
        .add_node(repair)
        .add_edge(START, "repair")
        .compile(checkpointer=False)
    )


async def repair(state: RunState, runtime: Runtime[RunContext]) -> RunState:
    """Send the best complete way forward to approval, or end the run saying what was tried."""
    context, record = runtime.context, runtime.context.record
    memories = await recall(context.memory, record, context.tools.catalogue, context.model.prompt_budget("thinker"))
    problem = Repair(context, f"repair-{record.latest.version}.{record.retries}", memories)
    # Stored without the memories, so that deleting one leaves no copy here.
    header = Header(kind="repair", problem=situation(context, STORED_PROBLEM_TOKENS), settings=context.repair_search)
    tree = Tree(problem.tree_id, header)
    best = await run_search(context, problem, tree)
    if best and header.outcome == "solved":
        path = tree.path(best)
        plan = read_revision(context, _joined([node.plan for node in path]))
        ideas = " ".join(node.text.rpartition("\n")[0] for node in path).strip()
        propose(context, plan, "search", describe_failures(record, current=True), ideas or None)
    else:
        give_up(context, f"The search found no way forward: {why_nothing(tree)}.")
    return {"escalated": False}


class Probe(BaseModel):
    tool: str
    args: JsonObject = {}

    @field_validator("args", mode="before")
    @classmethod
    def _may_be_text(cls, args: Json) -> Json:
        return plain(json.loads(args or "{}")) if isinstance(args, str) else args or {}


class Repair:
    valid_ends_search = False
    schema = WAYS_FORWARD

    def __init__(self, context: RunContext, tree_id: str, memories: Sequence[Recalled]) -> None:
        self.tree_id = tree_id
        self._context = context
        self._memories = memories
        self._probing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def instructions(self, tokens: int) -> str:
        context = self._context
        probes = ", ".join(name for name in context.tools.catalogue if context.gate.may_probe(name))
        task = render("search_repair", probes=clip(probes, tokens // 10), thought=context.repair_search.thought)
        return f"{task}\n\n{plan_language(context, tokens - count_tokens(task))}"

    def statement(self, tokens: int) -> str:
        return situation(self._context, tokens, self._memories)

    def read(self, reply: ModelReply) -> list[Json]:
        said = reply_json(reply)
        thoughts = said.get("thoughts", said) if isinstance(said, dict) else said
        return thoughts if isinstance(thoughts, list) else [thoughts]

    async def check(self, path: Sequence[Node], thought: Json) -> Candidate:
        try:
            return await self._admit(path, thought)
        except (InvalidPlan, Stuck, StepFailed) as fault:
            return _rejected(thought, fault)

    async def _admit(self, path: Sequence[Node], thought: Json) -> Candidate:
        piece, probe = _read_thought(thought)
        # A bare plan does not say whether it is complete, and is.
        complete = bool(thought.get("complete", piece["answer"] is not None or probe is None))
        if not (complete or probe or piece["steps"]):
            raise InvalidPlan("it adds no step and probes nothing")
        whole = _joined([*(node.plan for node in path), piece])
        plan = self._validated(whole) if complete or whole["steps"] else Plan()
        probes = [part["probe"] for part in (*(node.plan or {} for node in path), piece) if "probe" in part]
        return Candidate(
            text=f"{_own_words(thought)}\n{as_json(piece)}".lstrip(),
            idea=_idea(thought, piece),
            plan=piece,
            verdict="valid" if complete else "partial",
            final=complete,
            state=digest([plan.model_dump(mode="json", exclude={"steps": {"__all__": {"title"}}}), probes]),
            observation=await self._observe(probe) if probe else None,
        )

    def _validated(self, whole: JsonObject) -> Plan:
        try:
            return read_revision(self._context, whole)
        except LimitExceeded:
            # Nothing was spent: a shorter sibling may still fit.
            raise InvalidPlan("it has more steps than the run's steps limit allows") from None

    async def _observe(self, probe: Probe) -> str:
        key = f"{self.tree_id}/probe/{digest(probe.model_dump())}"
        try:
            # Siblings that ask the same thing share one call.
            async with self._probing[key]:
                result = await self._context.gate.probe(key, probe.tool, probe.args)
        except StepFailed as failure:
            raise StepFailed(f"its probe failed: {failure}") from None
        return preview(as_json(result) if isinstance(result, str) else result, OBSERVATION_TOKENS)


def _rejected(thought: Json, fault: Exception) -> Candidate:
    piece = None
    with suppress(InvalidPlan, Stuck):
        piece, _ = _read_thought(thought)
    return Candidate(
        text=clip(as_text(thought), OBSERVATION_TOKENS),
        idea=_idea(thought, piece),
        plan=piece,
        verdict="invalid",
        reason=clip(str(fault), REASON_TOKENS),
    )


def _own_words(thought: Json) -> str:
    if isinstance(thought, dict):
        return as_text(thought.get("idea") or thought.get("analysis") or "").strip()
    return thought.strip() if isinstance(thought, str) else ""


def _idea(thought: Json, piece: JsonObject | None) -> str:
    """A bare plan states none, so its steps speak for it."""
    steps = ", ".join(step.get("title") or step["id"] for step in piece["steps"]) if piece else ""
    return clip(_own_words(thought) or steps or "A way forward", OBSERVATION_TOKENS)


def _read_thought(thought: Json) -> tuple[JsonObject, Probe | None]:
    """What it adds to its path, and its probe. Raises InvalidPlan or Stuck."""
    if not isinstance(thought, dict):
        raise InvalidPlan("a thought is an object with `steps`")
    piece = read_plan({"steps": []} | thought).model_dump(mode="json")
    if probe := _read_probe(thought):
        piece["probe"] = probe.model_dump()
    return piece, probe


def _read_probe(thought: JsonObject) -> Probe | None:
    try:
        return Probe.model_validate(thought["probe"]) if thought.get("probe") else None
    except ValidationError, RecursionError:
        raise InvalidPlan("a probe is an object with `tool` and `args`") from None


def _joined(pieces: Sequence[JsonObject | None]) -> JsonObject:
    """The plan that a path spells out. A step that is listed again takes the place of the earlier one."""
    steps: list[JsonObject] = []
    answer = None
    for piece in filter(None, pieces):
        again = {step["id"] for step in piece["steps"]}
        steps = [step for step in steps if step["id"] not in again] + piece["steps"]
        answer = piece["answer"]
    return {"steps": steps, "answer": answer}
