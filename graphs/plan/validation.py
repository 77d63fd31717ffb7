"""The validator: no plan reaches a reviewer or the executor without passing it."""

import builtins
import keyword
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from graphs.data import Json
from graphs.errors import InvalidPlan, LimitExceeded
from graphs.plan.arguments import argument_problems, schema_problem
from graphs.plan.diff import same_work
from graphs.plan.expressions import BadExpression, Expression, texts_in
from graphs.plan.references import BARE_FIELDS, coded_fields, dependencies, expressions_of
from graphs.plan.types import Plan, Step
from graphs.ports import Catalogue
from graphs.procedures import ProcedurePlan, inputs_guarded, inputs_read, inputs_read_by
from graphs.record import RunRecord

MAX_PROBLEMS = 20
MAX_EXPRESSIONS = 15_000
MAX_CODE_CHARACTERS = 500_000
STEP_ID = re.compile(r"[a-z][a-z0-9_]{0,63}")
MODULES = frozenset({"json", "datetime", "math", "re"})
RESERVED = MODULES | {"inputs", "item", "result"}
BUILTINS = frozenset(name for name in dir(builtins) if not name.startswith("_"))
BUILTIN_VALUES = frozenset({"abs", "bool", "dict", "float", "int", "len", "list", "max", "min", "round", "str", "sum"})
"""Builtins that are passed by name, as in `key=len`. Any other bare name is more likely a missing step."""
JSON_WORDS = {"true": "True", "false": "False", "null": "None"}
SEES_RESULT = ("check", "paginate.while", "paginate.args")


def admit(plan: Plan, record: RunRecord, catalogue: Catalogue, checkers: Collection[str]) -> Plan:
    """The plan as the run's next version, without any finished step that it lists again. Raises InvalidPlan."""
    if len(plan.steps) > record.brief.limits.steps:
        raise LimitExceeded("steps", record.brief.limits.steps)
    _require_readable_size(plan)
    remaining = [
        step for step in plan.steps if not (record.is_done(step.id) and same_work(record.definitions[step.id], step))
    ]
    if len(record.steps.keys() | {step.id for step in remaining}) > record.brief.limits.steps:
        raise LimitExceeded("steps", record.brief.limits.steps)
    admitted = plan.model_copy(update={"steps": remaining})
    if problems := list(islice(Validator(admitted, record, catalogue, checkers).problems(), MAX_PROBLEMS)):
        raise InvalidPlan(*problems)
    return Plan(steps=remaining, answer=plan.answer)


def _require_readable_size(plan: Plan) -> None:
    """Before any parsing, which would otherwise hold up every other request."""
    fields = [("answer", plan.answer), *(field for step in plan.steps for field in coded_fields(step).items())]
    texts = [(name in BARE_FIELDS, text) for name, value in fields for text in texts_in(value)]
    count = sum(bare or text.count("{{") for bare, text in texts)
    size = sum(
        len(text) if bare else text.rfind("}}") - text.find("{{") for bare, text in texts if bare or "{{" in text
    )
    if count > MAX_EXPRESSIONS or size > MAX_CODE_CHARACTERS:
        raise InvalidPlan(f"a plan may have at most {MAX_EXPRESSIONS} expressions, in {MAX_CODE_CHARACTERS} characters")


class Validator:
    def __init__(self, plan: Plan, record: RunRecord, catalogue: Catalogue, checkers: Collection[str]) -> None:
        self._plan = plan
        self._record = record
        self._catalogue = catalogue
        self._checkers = checkers
        self._listed = {step.id: step for step in plan.steps}
        self._known = self._listed.keys() | record.definitions.keys()
        self._earlier = {step.id for step in record.latest.plan.steps} if record.versions else set()

    def problems(self) -> Iterator[str]:
        if not self._plan.steps and self._plan.answer is None and not self._record.steps:
            yield "the plan has no steps and no answer"
        for id, count in Counter(step.id for step in self._plan.steps).items():
            if count > 1:
                yield f"step {id}: the id is used {count} times; give each step its own"
        for step in self._plan.steps:
            for check in (self._identity, self._links, self._code, self._tools):
                yield from (f"step {step.id[:80]}: {problem}" for problem in check(step))
        yield from self._field("answer", self._plan.answer, None)
        yield from self._cycle()

    def _identity(self, step: Step) -> Iterator[str]:
        if not STEP_ID.fullmatch(step.id):
            yield "id: use up to 64 lower-case letters, digits and underscores, starting with a letter"
        if keyword.iskeyword(step.id) or step.id in RESERVED:
            yield "id: this name is reserved"
        if not (past := self._record.steps.get(step.id)):
            return
        if past.status == "failed":
            yield f"id: this step has failed; give the new attempt a new id and `replaces: {step.id}`"
        elif self._record.has_started(step.id) and not same_work(self._record.definitions[step.id], step):
            yield "id: a step with this id has already run and cannot change; use a new id"

    def _links(self, step: Step) -> Iterator[str]:
        for id in step.depends_on:
            yield from (f"depends_on: {problem}" for problem in self._reference(id, step))
        for id in step.replaces:
            if id not in self._record.definitions or id in self._listed or self._record.is_done(id):
                yield f"replaces: `{id}` is not a failed or dropped step of an earlier version"

    def _code(self, step: Step) -> Iterator[str]:
        for field, value in coded_fields(step).items():
            yield from self._field(field, value, step)
        if step.output is not None and (problem := schema_problem(step.output)):
            yield f"output: {problem}"
        if isinstance(step.checker, str) and step.checker not in self._checkers:
            yield f"checker: none is named `{step.checker}`{_suggestion(step.checker, self._checkers)}"

    def _field(self, field: str, value: Json, step: Step | None) -> Iterator[str]:
        try:
            for expression in expressions_of(field, value):
                if expression.unsupported:
                    yield f"{field}: `{expression.source[:200]}`: {expression.unsupported}"
                yield from (f"{field}: {problem}" for problem in self._names(expression, field, step))
        except BadExpression as error:
            yield f"{field}: {error}"

    def _names(self, expression: Expression, field: str, step: Step | None) -> Iterator[str]:
        for name in sorted(expression.functions):
            if name in self._known:
                yield f"`{name}(…)` calls a name that is also a step's id; rename the step"
            elif name not in BUILTINS:
                yield f"`{name}` is not a function; expressions can call Python's builtins, not tools"
        for name in sorted(expression.names - MODULES - {"inputs"}):
            if name == "item":
                if not (step and step.for_each) or field == "for_each":
                    yield "`item` exists only in the other fields of a step with `for_each`"
            elif name == "result":
                if field not in SEES_RESULT:
                    yield "`result` exists only in `check` and `paginate`"
            elif name in self._known or name not in BUILTIN_VALUES:
                yield from self._reference(name, step)
        # With no run, as when a procedure is stored, there are no inputs to compare with.
        if "inputs" in expression.names and self._record.id:
            yield from self._inputs(expression)
        for name, attribute in expression.attributes:
            if name in expression.names - MODULES - BUILTIN_VALUES:
                yield f"results are plain dicts: write ['{attribute}'], not .{attribute}"

    def _inputs(self, expression: Expression) -> Iterator[str]:
        given = self._record.brief.inputs
        for name in inputs_read_by(expression.source):
            if name not in given and name not in self._may_be_absent:
                advice = (
                    _suggestion(name, given) or f"; give it, write the value itself, or use inputs.get({name[:80]!r})"
                )
                yield f"the run has no input `{name[:80]}`{advice}"

    @cached_property
    def _may_be_absent(self) -> set[str]:
        """A revision may keep a step whose guard has already run, so what earlier versions read counts too."""
        plan, earlier = self._plan, self._record.versions.values()
        try:
            names = {*inputs_guarded(plan), *(name for one in earlier for name in inputs_read(one.plan))}
            return names | set(filter(plan.declares, inputs_read(plan))) if isinstance(plan, ProcedurePlan) else names
        except BadExpression:
            return set()  # Reported with its own field.

    def _reference(self, id: str, step: Step | None) -> Iterator[str]:
        past = self._record.steps.get(id)
        if id in self._listed or (past and past.done):
            return
        if id in JSON_WORDS:
            yield f"write Python's {JSON_WORDS[id]}, not {id}"
        elif id not in self._known:
            yield f"there is no step `{id}`{_suggestion(id, self._known)}"
        elif past is None or past.result is None:
            yield f"step `{id}` has no result, because it failed or is left out of this version"
        elif step and step.id in self._earlier and id in self._earlier:
            yield f"it was planned on step `{id}`, which failed; give it a new id if it should run regardless"

    def _absent_source(self, tool: str) -> str:
        source, dot, _ = tool.partition(".")
        if not dot or any(name.startswith(source + dot) for name in self._catalogue):
            return ""
        return f", nor any from `{source}`, which is down or is not one of this run's sources"

    def _tools(self, step: Step) -> Iterator[str]:
        for name in step.tool_names:
            if name not in self._catalogue:
                yield f"there is no tool `{name}`{self._absent_source(name)}{_suggestion(name, self._catalogue)}"
        if not (tool := self._catalogue.get(step.tool or "")):
            return
        if step.paginate and tool.writes:
            yield f"paginate: {tool.name} is a write, and only reads can be repeated"
        try:
            problems = argument_problems(tool, step.args, templates=True)
            if step.paginate and not problems:
                problems = argument_problems(tool, step.args | step.paginate.args, templates=True)
        except BadExpression:
            return  # Reported with the step's expressions.
        yield from problems

    def _cycle(self) -> Iterator[str]:
        try:
            TopologicalSorter({id: dependencies(step, self._known) for id, step in self._listed.items()}).prepare()
        except CycleError as error:
            yield f"the steps form a cycle: {' → '.join(error.args[1])}"
        except BadExpression:
            return


def _suggestion(name: str, names: Iterable[str]) -> str:
    close = [known for known in names if known.endswith(f".{name}")] or get_close_matches(name[:100], list(names), n=3)
    return f"; did you mean {' or '.join(close[:3])}?" if close else ""
