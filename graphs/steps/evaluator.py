"""Evaluating a plan's expressions over the run's results."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from pydantic_core import to_json

from graphs.context import RunContext
from graphs.data import MAX_RESULT_BYTES, Json, JsonObject
from graphs.errors import SandboxError, StepFailed
from graphs.plan.expressions import Expression, expressions_in, fill, parse_bare
from graphs.tokens import clip, preview

Frame = JsonObject
"""The names that belong to one call: `item`, `result`."""

MAX_FILLED_BYTES = 4 * MAX_RESULT_BYTES
FOR_EVERY_ITEM = """
_values = []
try:
    for item in _items:
        _values.append(({source}
))
except Exception:
    pass
_values
"""


class Evaluator:
    """Each method takes a frame per item, so that a loop costs one trip to the sandbox, not one per item."""

    def __init__(self, context: RunContext) -> None:
        self._record = context.record
        self._context = context

    async def render(self, template: Json, frames: Sequence[Frame]) -> list[Json]:
        return [fill(template, values) for values in await self.values(template, frames)]

    async def values(self, template: Json, frames: Sequence[Frame]) -> list[dict[str, Json]]:
        """For each frame, the value of each of the template's expressions, by its source."""
        uses = Counter(expressions_in(template))
        columns = {expression.source: await self.evaluate(expression, frames) for expression in uses}
        # One result always fits; only repeating it can add up to more than a worker should hold.
        if uses.total() * len(frames) > 1:
            _require_room((value, count) for expression, count in uses.items() for value in columns[expression.source])
        return [{source: column[index] for source, column in columns.items()} for index in range(len(frames))]

    async def test(self, field: str, source: str, frames: Sequence[Frame]) -> list[bool]:
        verdicts = await self.evaluate(parse_bare(source), frames)
        for verdict in verdicts:
            if not isinstance(verdict, bool):
                raise StepFailed(f"`{field}` must be True or False, but `{source}` gave {preview([verdict], 40)[1:-1]}")
        return verdicts

    async def evaluate(self, expression: Expression, frames: Sequence[Frame]) -> list[Json]:
        if not frames:
            return []
        shared = self.variables(expression.names)
        if not expression.names & frames[0].keys():
            return [await self._one(expression, shared, {})] * len(frames)
        values: list[Json] = []
        if len(frames) > 1 and not expression.path:
            items = [frame["item"] for frame in frames]
            values = await self._run(
                expression, FOR_EVERY_ITEM.format(source=expression.source), shared | {"_items": items}
            )
        # The batch stops at an item that raises. Evaluating that one alone gives the message.
        return values + [await self._one(expression, shared, frame) for frame in frames[len(values) :]]

    def variables(self, names: frozenset[str]) -> JsonObject:
        results = {name: self._record.steps[name].result for name in names if name in self._record.steps}
        return results | ({"inputs": self._record.brief.inputs} if "inputs" in names else {})

    async def _one(self, expression: Expression, shared: JsonObject, frame: Frame) -> Json:
        variables = shared | {name: value for name, value in frame.items() if name in expression.names}
        if expression.path:
            try:
                value: Json = variables
                for key in expression.path:
                    value = value[key]
                return value
            except LookupError, TypeError:
                pass  # The sandbox words the error, as it does for every other expression.
        return await self._run(expression, f"({expression.source}\n)", variables)

    async def _run(self, expression: Expression, code: str, variables: Mapping[str, Json]) -> Json:
        self._context.meter.raise_if_stopped()
        try:
            return await self._context.sandbox.run(code, variables)
        except SandboxError as error:
            item = f" for item {preview(variables['item'], 60)}" if "item" in variables else ""
            raise StepFailed(f"`{clip(expression.source, 100)}` failed{item}: {clip(str(error), 300)}") from None


def _require_room(values: Iterable[tuple[Json, int]]) -> None:
    total = 0
    for value, uses in values:
        if (total := total + len(to_json(value)) * uses) > MAX_FILLED_BYTES:
            raise StepFailed(f"its templates would come to more than {MAX_FILLED_BYTES >> 20} MiB over all its items")
