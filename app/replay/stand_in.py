"""What a tenant's runs get in place of the service's model and tools, so that they can be recorded or replayed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from graphs.confirmations import MarkerCheck
from graphs.context import RunContext
from graphs.ports import Model, Toolbox
from graphs.search.settings import SearchSettings


@dataclass(frozen=True)
class StandIn:
    model: Model
    tools: Toolbox
    checkers: Mapping[str, str]
    repair_search: SearchSettings
    is_marker_real: MarkerCheck | None

    def fit(self, context: RunContext) -> RunContext:
        """The tools are fitted by `Toolboxes`, which also serves the checks of submitted plans."""
        return replace(
            context,
            model=self.model,
            checkers=self.checkers,
            repair_search=self.repair_search,
            is_marker_real=self.is_marker_real,
        )
