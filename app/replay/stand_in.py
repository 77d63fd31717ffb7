"""What a tenant's runs get in place of the service's model and tools, so that they can be recorded or replayed."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from graphs.context import RunContext
from graphs.ports import Model, Toolbox
from graphs.search.settings import SearchSettings


@dataclass(frozen=True)
class StandIn:
    model: Model
    tools: Toolbox
    checkers: Mapping[str, str]
    repair_search: SearchSettings
    masked_calls: Container[str]

    def fit(self, context: RunContext) -> RunContext:
        """The tools are fitted by `Toolboxes`, which also serves the checks of submitted plans."""
        return replace(
            context,
            model=self.model,
            checkers=self.checkers,
            repair_search=self.repair_search,
            masked_calls=self.masked_calls,
        )
