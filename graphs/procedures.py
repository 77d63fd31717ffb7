"""A procedure is a stored plan with typed inputs. A caller names one, or the planner answers with one."""

import ast
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Literal

from graphs.data import Json, JsonObject, as_json, as_text
from graphs.plan.arguments import OPEN_ENDED, mismatches
from graphs.plan.expressions import Expression, lone_expression
from graphs.plan.references import coded_fields, dependencies, expressions_of
from graphs.plan.rewriting import Parts, Rewriter, as_template, syntax_tree
from graphs.plan.types import Plan, Step
from graphs.ports import ToolSpec
from graphs.record import Brief, Frozen


class ProcedurePlan(Plan, frozen=True):
    """On its way to the validator, which must know that a procedure's optional inputs may be absent."""

    inputs: JsonObject

    def declares(self, name: str) -> bool:
        # Anywhere in the schema, since $ref and allOf can hold properties too.
        return f"{as_json(name)}:" in as_json(self.inputs)


class Procedure(Frozen, frozen=True):
    name: str
    version: int
    description: str
    inputs: JsonObject
    plan: Plan
    on_failure: Literal["replan", "stop"]

    @cached_property
    def tool_names(self) -> set[str]:
        return {name for step in self.plan.steps for name in step.tool_names}

    @cached_property
    def signature(self) -> ToolSpec:
        """Procedures are ranked for a goal as tools are."""
        return ToolSpec(self.name, self.description, self.inputs, "write")

    @property
    def whole_plan(self) -> Plan:
        """With an answer, so that the end of a run needs no model."""
        steps, answer = self.plan.steps, self.plan.answer
        if steps and answer is None:
            answer = results_of(steps)
        return ProcedurePlan(steps=steps, answer=answer, inputs=self.inputs)

    def adopted_by(self, brief: Brief) -> Brief:
        on_failure = "stop" if "stop" in (brief.on_failure, self.on_failure) else "replan"
        return brief.but(procedure=self.name, procedure_version=self.version, on_failure=on_failure)

    def fill(self, given: JsonObject) -> tuple[JsonObject, list[str]]:
        """The inputs with their defaults, and what is wrong with them."""
        inputs: JsonObject = _with_defaults(self.inputs, given)
        # A misspelt input would otherwise be dropped, and its default used in silence.
        schema = self.inputs | {"additionalProperties": False} if is_closed(self.inputs) else self.inputs
        return inputs, mismatches(schema, inputs, "inputs", formats=True)

    def bound(self, values: JsonObject) -> Plan:
        """The plan with these inputs written into it, where a reviewer sees them."""
        return ProcedurePlan(**dict(_Binder(values).plan(self.whole_plan)), inputs=self.inputs)


type ProcedureShelf = Callable[[], Awaitable[Sequence[Procedure]]]
"""Gives the newest version of each of the tenant's procedures."""


def is_closed(schema: JsonObject) -> bool:
    return "properties" in schema and not any(keyword in schema for keyword in OPEN_ENDED)


def last_steps(steps: Sequence[Step]) -> list[str]:
    """Those that no other waits for."""
    ids = {step.id for step in steps}
    awaited = {id for step in steps for id in dependencies(step, ids)}
    return [step.id for step in steps if step.id not in awaited]


def results_of(steps: Sequence[Step]) -> JsonObject:
    return {id: f"{{{{ {id} }}}}" for id in last_steps(steps)}


def input_name(node: ast.AST) -> str | None:
    """The key, if the node is `inputs['key']`."""
    match node:
        case ast.Subscript(value=ast.Name(id="inputs"), slice=ast.Constant(value=str(name))):
            return name
    return None


def inputs_read(plan: Plan) -> list[str]:
    """The names that the plan looks up as `inputs['name']`."""
    return list(dict.fromkeys(name for source in _using_inputs(plan) for name in inputs_read_by(source)))


@lru_cache(maxsize=8192)
def inputs_read_by(source: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(input_name, ast.walk(syntax_tree(source))))))


def inputs_guarded(plan: Plan) -> Iterator[str]:
    """The names that the plan tests, as in `'name' in inputs` and `inputs.get('name')`."""
    for node in (node for source in _using_inputs(plan) for node in ast.walk(syntax_tree(source))):
        match node:
            case (
                ast.Compare(left=ast.Constant(value=str(name)), ops=[ast.In() | ast.NotIn()], comparators=[holder])
                | ast.Call(func=ast.Attribute(value=holder, attr="get"), args=[ast.Constant(value=str(name)), *_])
            ) if _is_inputs(holder):
                yield name


def _is_inputs(node: ast.AST) -> bool:
    """Also as `inputs.keys()`, and as the `{**inputs, …}` of a bound plan."""
    match node:
        case ast.Call(func=ast.Attribute(value=inner, attr="keys")) | ast.Dict(keys=[None, *_], values=[inner, *_]):
            return _is_inputs(inner)
    return isinstance(node, ast.Name) and node.id == "inputs"


def _using_inputs(plan: Plan) -> list[str]:
    fields = [field for step in plan.steps for field in coded_fields(step).items()] + [("answer", plan.answer)]
    sources = [found.source for field in fields for found in expressions_of(*field) if "inputs" in found.names]
    return list(dict.fromkeys(sources))


def _with_defaults(schema: Json, value: Json) -> Json:
    if not isinstance(schema, dict):
        return value
    if isinstance(value, list):
        return [_with_defaults(schema.get("items"), item) for item in value]
    if not isinstance(value, dict):
        return value
    fields = schema.get("properties", {})
    defaults = {
        name: field["default"]
        for name, field in fields.items()
        if name not in value and isinstance(field, dict) and "default" in field
    }
    return {name: _with_defaults(fields.get(name), item) for name, item in (value | defaults).items()}


class _Binder(Rewriter):
    def __init__(self, values: JsonObject) -> None:
        self._values = values

    def leaf(self, value: Json) -> Json:
        if isinstance(value, str) and (only := lone_expression(value)) and (name := self._bound_name(only)):
            return as_template(self._values[name])
        return super().leaf(value)

    def part(self, part: str | Expression) -> Parts:
        name = self._bound_name(part) if isinstance(part, Expression) else None
        return [(name and as_text(self._values[name])) or part]

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if (name := input_name(node)) is None:
            return self.generic_visit(node)
        return syntax_tree(repr(self._values[name])) if name in self._values else node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return syntax_tree(f"{{**inputs, **{self._values!r}}}") if node.id == "inputs" and self._values else node

    def _bound_name(self, expression: Expression) -> str | None:
        name = input_name(syntax_tree(expression.source))
        return name if name in self._values else None
