"""What the agent needs from the outside world. The service supplies the adapters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Protocol

import jsonschema_rs
from pydantic import BaseModel

from graphs.data import Json, JsonObject, digest

Role = Literal["planner", "replanner", "executor", "thinker", "grader"]
Message = JsonObject
"""A message in the Chat Completions format."""

SANDBOX_TOOL = "python"


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: JsonObject
    access: Literal["read", "idempotent_write", "write"]
    confirm: bool = False
    returns: JsonObject | None = None
    """A JSON Schema of the result, declared by the tool or inferred from an earlier call."""

    @property
    def writes(self) -> bool:
        return self.access != "read"

    @cached_property
    def fingerprint(self) -> str:
        """What an approval pins."""
        return digest([self.parameters, self.access])

    def surely_accepts(self, args: JsonObject) -> bool:
        """A quick yes, even for megabytes. A no may only mean that the schema is sloppy."""
        return self._validator is not None and self._validator.is_valid(args)

    @cached_property
    def _validator(self) -> jsonschema_rs.Validator | None:
        try:
            # A pattern that cannot be matched in linear time is refused, and so gets the check with a time limit.
            linear = jsonschema_rs.RegexOptions()
            return jsonschema_rs.validator_for(
                self.parameters, offline=True, validate_formats=False, pattern_options=linear
            )
        except ValueError:
            return None


type Catalogue = Mapping[str, ToolSpec]


class Toolbox(Protocol):
    """The tools of one run."""

    @property
    def catalogue(self) -> Catalogue: ...

    async def call(self, name: str, args: JsonObject, idempotency_key: str | None = None) -> Json:
        """Send one call, once. Returns plain data, or raises ToolFailed, ToolUnreachable or OutcomeUnknown."""


class Sandbox(Protocol):
    async def run(self, code: str, variables: Mapping[str, Json]) -> Json:
        """The value of the code's last expression as plain data, or SandboxError.

        `json`, `datetime`, `math` and `re` are already imported.
        """


@dataclass(frozen=True)
class ReplySchema:
    name: str
    schema: JsonObject
    """Obeys OpenAI's strict rules. Endpoints may ignore it, so prompts describe the format too."""


@dataclass(frozen=True)
class ModelRequest:
    role: Role
    messages: Sequence[Message]
    schema: ReplySchema | None = None
    tools: Sequence[ToolSpec] = ()


class ToolCall(BaseModel, frozen=True):
    id: str
    name: str
    """The tool's name in the catalogue, whatever it was called on the wire."""
    args: JsonObject | None
    """None when the arguments were cut off or are not a JSON object."""


class ModelReply(BaseModel, frozen=True):
    text: str
    """Without reasoning in <think> tags."""
    tool_calls: tuple[ToolCall, ...] = ()
    truncated: bool = False
    message: Message
    """The turn to send back in later requests, with every field that the endpoint wants returned."""
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None


class Model(Protocol):
    async def complete(self, request: ModelRequest) -> ModelReply:
        """Raises ModelError."""

    def prompt_budget(self, role: Role) -> int:
        """The most tokens that a prompt for this role may take."""

    def price(self, role: Role, input_tokens: int, output_tokens: int) -> float | None:
        """In US dollars, or None when the model has no known price."""


class Journal(Protocol):
    """Makes the run's record durable, and brings in what people did meanwhile."""

    async def commit(self) -> None:
        """Returns once all that was saved to the record is stored. Raises Suspended if another worker has the run."""

    def commit_soon(self) -> None:
        """Store what was saved without waiting for it."""

    async def changed(self) -> None:
        """Returns when a person has next acted on the run, and the record shows it."""
