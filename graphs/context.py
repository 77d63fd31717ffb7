"""The collaborators that every node receives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from graphs.confirmations import MarkerCheck
from graphs.gate import Gate
from graphs.memory import Memory
from graphs.meter import Meter
from graphs.ports import Journal, Model, Sandbox, Toolbox
from graphs.procedures import ProcedureShelf
from graphs.record import RunRecord
from graphs.search.settings import SearchSettings


@dataclass(frozen=True)
class RunContext:
    record: RunRecord
    journal: Journal
    model: Model
    tools: Toolbox
    sandbox: Sandbox
    checkers: Mapping[str, str] = field(default_factory=dict)
    """The code of each configured checker, by name."""
    repair_search: SearchSettings = field(default_factory=SearchSettings)
    parent: RunRecord | None = None
    procedures: ProcedureShelf | None = None
    memory: Memory | None = None
    sources_down: Callable[[], Sequence[str]] = tuple
    is_marker_real: MarkerCheck | None = None
    """Set in a replay, where a redaction marker may hide a value that the run really had."""

    def naming_outages(self, why_no_plan: str) -> str:
        """A model that finds no plan cannot know of the tools that are missing."""
        down = ", ".join(self.sources_down())
        return f"{why_no_plan} (Tool sources that are down: {down}. See /v1/tools.)" if down else why_no_plan

    @cached_property
    def meter(self) -> Meter:
        return Meter(self.record, self.journal, self.model)

    @cached_property
    def gate(self) -> Gate:
        return Gate(self.record, self.journal, self.tools, self.meter, self.is_marker_real)
