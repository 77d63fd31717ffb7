"""The one gate. Every tool call, from any step or search, is made here or not at all."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from graphs.confirmations import MarkerCheck, confirm, confirmation_reason, refuse_if_rejected_before, repeated_writes
from graphs.data import Json, JsonObject
from graphs.dispatch import Dispatcher
from graphs.errors import StepFailed, StepPaused
from graphs.meter import Meter
from graphs.plan.arguments import argument_problems
from graphs.plan.review import may_read
from graphs.plan.types import Step
from graphs.ports import Journal, Toolbox, ToolSpec
from graphs.record import Call, Effect, Note, RunRecord
from graphs.requests import find_request


@dataclass(frozen=True)
class Site:
    """Where in the run some work happens."""

    step: Step
    attempt: int
    item: int | None = None

    @property
    def key(self) -> str:
        return f"{self.step.id}.{self.attempt}" + ("" if self.item is None else f"[{self.item}]")


@dataclass
class Permit:
    """A call that the approved version names. It can be sent once it is cleared."""

    site: Site
    key: str
    tool: ToolSpec
    call: Call
    cleared: bool = False


class Gate:
    def __init__(
        self, record: RunRecord, journal: Journal, tools: Toolbox, meter: Meter, is_marker_real: MarkerCheck | None
    ) -> None:
        self._record = record
        self._tools = tools
        self._is_marker_real = is_marker_real
        self._dispatcher = Dispatcher(record, journal, tools, meter)
        self._claimed: defaultdict[str, set[str]] = defaultdict(set)
        for effect in record.effects.values():
            self._claimed[effect.step].add(_claim(record.definitions[effect.step], effect.item, effect.key))
        self.halted = False
        """Set when a step has failed: no new write starts until the replanner has looked."""

    def permit(self, site: Site, number: str, tool_name: str, args: JsonObject) -> Permit:
        """Check one call against the approval. `number` tells it from the site's other calls."""
        step, version = site.step, self._record.latest
        if not version.decided("approved") or self._record.definitions.get(step.id) != step:
            raise StepFailed(f"step {step.id} is not part of an approved plan")
        if tool_name not in step.tool_names:
            raise StepFailed(f"{tool_name} is not among the tools approved for this step")
        tool = self._checked_tool(tool_name, args)
        self._pause_if_changed(tool_name, version.pins.get(tool_name))
        key = self._record.write_key(step.id, site.item, number)
        if tool.writes:
            if step.paginate:
                raise StepFailed(f"{tool_name} has become a write, and only reads can be repeated by `paginate`")
            claimed, claim = self._claimed[step.id], _claim(step, site.item, key)
            allowance = version.writes.get(step.id, 0)
            if claim not in claimed and len(claimed) >= allowance:
                raise StepFailed(f"{tool_name} was not called: this step was approved for {allowance} writes in all")
            claimed.add(claim)
        return Permit(site, key, tool, Call(tool=tool_name, args=args))

    def clear(self, permits: Sequence[Permit], batch: Json) -> None:
        """Clear a batch of one step's calls, asking a person first if any of them needs that."""
        record = self._record
        if fresh := [permit for permit in permits if self._is_new(permit)]:
            site, calls = fresh[0].site, [permit.call for permit in fresh]
            repeated = repeated_writes(record, site.step, site.attempt, [p.call for p in fresh if p.tool.writes])
            subject = ["confirm", site.step.id, site.attempt, batch]
            # A confirmation that was given before an equal write was sent does not cover repeating it.
            subject += [max(effect.version for effect in repeated)] if repeated else []
            asked = find_request(record, subject)
            with_tools = [(permit.tool, permit.call) for permit in fresh]
            reason = confirmation_reason(record, site.step, with_tools, repeated, self._is_marker_real)
            if reason := asked.prompt if asked else reason:
                try:
                    if not asked:
                        self._pause_if_halted()
                        refuse_if_rejected_before(record, site.step, calls)
                    confirm(record, subject, site.step, reason, calls)
                except StepFailed:
                    self._claimed[site.step.id] -= {permit.key for permit in fresh}
                    raise
        for permit in permits:
            permit.cleared = True

    async def send(self, permit: Permit) -> Json:
        """The call's result. A write that is already on record is not sent again."""
        if not permit.cleared:
            raise StepFailed(f"{permit.tool.name} was not cleared")

        def recheck(is_new_write: bool) -> None:
            self._pause_if_changed(permit.tool.name, permit.tool.fingerprint)
            if is_new_write:
                self._pause_if_halted()

        if not permit.tool.writes:
            return await self._dispatcher.read(permit.call, recheck)
        site = permit.site
        intent = Effect(
            key=permit.key,
            step=site.step.id,
            item=site.item,
            attempt=site.attempt,
            version=self._record.latest.version,
            tool=permit.call.tool,
            args=permit.call.args,
            status="unsent",
            sends=0,
        )
        return await self._dispatcher.write(intent, permit.tool, recheck)

    def may_probe(self, tool_name: str) -> bool:
        tool = self._tools.catalogue.get(tool_name)
        return tool is not None and not tool.confirm and may_read(self._record, tool)

    async def probe(self, key: str, tool: str, args: JsonObject) -> Json:
        """One read for a search, kept in the record under `key`, failure included."""

        def recheck(is_new_write: bool = False) -> None:
            if not self.may_probe(tool):
                raise StepFailed(f"{tool} is not a read that the approval allows")

        if key not in self._record.notes:
            try:
                recheck()
                self._checked_tool(tool, args)
                found = {"result": await self._dispatcher.read(Call(tool=tool, args=args), recheck)}
            except StepFailed as failure:
                found = {"error": str(failure)}
            self._record.save(Note(key=key, value={"tool": tool, "args": args} | found))
        if "error" in (note := self._record.notes[key]):
            raise StepFailed(note["error"])
        return note["result"]

    def _checked_tool(self, name: str, args: JsonObject) -> ToolSpec:
        if not (tool := self._tools.catalogue.get(name)):
            raise StepFailed(f"the tool {name} is not available")
        if problems := argument_problems(tool, args):
            raise StepFailed(f"{name} was not called: {'; '.join(problems)}")
        return tool

    def _is_new(self, permit: Permit) -> bool:
        effect = self._record.effects.get(permit.key)
        return effect is None or effect.status == "unsent"

    def _pause_if_changed(self, name: str, pin: str | None) -> None:
        """A source that reconnects may come back with another tool under the same name."""
        if (tool := self._tools.catalogue.get(name)) and tool.fingerprint != pin:
            self.halted = True
            raise StepPaused

    def _pause_if_halted(self) -> None:
        if self.halted or self._record.needs_plan:
            raise StepPaused


def _claim(step: Step, item: int | None, key: str) -> str:
    """What counts against a step's allowance: each write of an agent, each item of a tool step."""
    return key if step.kind == "agent" else str(item)
