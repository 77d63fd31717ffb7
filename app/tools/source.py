"""What every kind of tool source provides to the registry."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar

from graphs.data import MAX_RESULT_BYTES, Json, JsonObject
from graphs.ports import ToolSpec

TOO_LARGE = f"its result is larger than {MAX_RESULT_BYTES >> 20} MiB"


@dataclass(frozen=True)
class Call:
    tool: str
    """Without the source's name."""
    args: JsonObject
    idempotency_key: str | None


class UnreadableResult(Exception):
    """The tool ran, but its result is too large or malformed. That fails a read, and never a write."""


class SourceDown(Exception):
    """The source cannot load. The message says why, for the operator."""


class Source(ABC):
    kind: ClassVar[str]

    access_is_hinted: ClassVar[bool] = False
    """The server chooses its tools' access, so the operator's lists replace its word rather than add to it."""

    warnings: Sequence[str] = ()
    """What the last `load` had to leave out."""

    @property
    def connected(self) -> bool:
        return True

    @property
    def stale(self) -> bool:
        """True when `load` should run again before the next call, though the source is connected."""
        return False

    @abstractmethod
    async def load(self) -> list[ToolSpec]:
        """Connect if need be, and list the tools under their own names, with the access that they claim."""

    @abstractmethod
    async def call(self, call: Call) -> Json:
        """Send once. Raises ToolFailed, ToolUnreachable or UnreadableResult; anything else is an unknown outcome."""

    async def before_write(self) -> None:  # noqa: B027 - most sources keep no session
        """A write that is not idempotent gets one attempt. Here a source finds out if it must reconnect first."""

    async def probe(self) -> None:  # noqa: B027 - for most, loading is proof enough
        """Raises ToolUnreachable if the source has loaded but calls could not reach it. Calls no tool."""

    async def close(self) -> None:  # noqa: B027 - most sources hold nothing
        """Release connections and child processes."""


def closed_parameters(schema: JsonObject, hidden: Collection[str]) -> JsonObject:
    """The schema without the arguments that Wayplan supplies. It refuses unknown ones, which would be dropped."""
    return {
        "type": "object",
        "additionalProperties": False,
        **schema,
        "properties": {name: field for name, field in schema.get("properties", {}).items() if name not in hidden},
        "required": sorted(name for name in schema.get("required", ()) if name not in hidden),
    }


def explain(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return f"{type(error).__name__}: {error}".removesuffix(": ")
