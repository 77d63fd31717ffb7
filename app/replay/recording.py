"""A recording: one run's request, its model and tool traffic, what people decided, and how it ended."""

import re
from pathlib import Path
from typing import Literal, Self

import yaml
from pydantic import BaseModel, Field, ValidationError

from app.config import SetupError
from graphs.data import REDACTED, Json, JsonObject, as_json, describe_errors
from graphs.errors import ModelErrorCode
from graphs.plan.types import Plan
from graphs.ports import Message, Role, ToolSpec
from graphs.record import Call, Confirm, EndStatus, Failure, PlanSource, RequestKind
from graphs.search.settings import SearchSettings

SUFFIX = ".yaml"
LINE_WIDTH = 120
OTHER_LINE_BREAKS = re.compile("[\r\x85\u2028\u2029]")
"""YAML reads these as newlines unless they are escaped."""

Outcome = Literal["result", "failed", "unreachable", "unknown", "abandoned"]


class Part(BaseModel, extra="forbid"):
    pass


class Setup(Part):
    """The configuration that shapes a run, so that a replay needs none."""

    tools: list[ToolSpec] = []
    checkers: dict[str, str] = {}
    repair_search: SearchSettings = SearchSettings()
    prompt_budgets: dict[Role, int] = {}
    system_prompts: bool = Field(True, description="False for the plain chain-of-thought baseline.")


class Timed(Part):
    ticks: tuple[int, int] = Field(
        (0, 0), description="When it was sent and when it ended, on a clock that counts those two events."
    )


class ModelCall(Timed):
    role: Role
    messages: list[Message] = []
    tools: list[str] = []
    reply: Message | None = None
    truncated: bool = False
    error: ModelErrorCode | None = None
    tokens: tuple[int, int] = Field((0, 0), description="Input and output.")
    cost: float | None = None


class ToolCall(Timed):
    tool: str
    args: JsonObject
    outcome: Outcome = "abandoned"
    result: Json = Field(None, description="Or the error's message.")


class PlanDecision(Part):
    decision: Literal["approved", "edited", "revise", "rejected"]
    comment: str | None = None
    confirm: Confirm | None = None


class Version(Part):
    source: PlanSource
    plan: Plan
    decisions: list[PlanDecision] = Field([], description="Those of people, not of rules.")


class Answer(Part):
    """A request to a person, with their response as the API takes it."""

    kind: RequestKind
    step: str
    prompt: str
    calls: list[Call] = []
    response: JsonObject


class Ending(Part):
    status: EndStatus
    answer: Json = None
    error: Failure | None = None


class Recording(Part):
    wayplan_recording: Literal[1]
    note: str = Field("", description="Where the replies came from.")
    request: JsonObject
    ending: Ending
    plans: list[Version] = []
    answers: list[Answer] = []
    tool_calls: list[ToolCall] = []
    model_calls: list[ModelCall] = []
    setup: Setup = Setup()

    def saw_marker(self, step: str, call: Call) -> bool:
        """Saving hides secrets behind a marker. The run itself saw one only where it asked about it."""
        return call.fingerprint in (
            shown.fingerprint
            for asked in self.answers
            if (asked.kind, asked.step) == ("confirmation", step) and REDACTED in asked.prompt
            for shown in asked.calls
        )

    @classmethod
    def read(cls, path: Path) -> Self:
        """Raises SetupError."""
        try:
            return cls.model_validate(yaml.load(path.read_text(encoding="utf-8-sig"), _Loader))
        except OSError as error:
            cause = error.strerror
        except ValidationError as error:
            cause = describe_errors(error)[0]
        except (yaml.YAMLError, ValueError) as error:
            cause = " ".join(str(error).split())
        raise SetupError(f"{path} is not a readable recording: {cause}.")

    def write(self, path: Path) -> None:
        data = self.model_dump(mode="json", exclude_defaults=True)
        # YAML writes an object once and refers to it after that, so a repeated message costs one line.
        first: dict[str, Message] = {}
        for call in data.get("model_calls", []):
            call["messages"] = [first.setdefault(as_json(message), message) for message in call.get("messages", [])]
            if "reply" in call:
                call["reply"] = first.setdefault(as_json(call["reply"]), call["reply"])
        text = yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=LINE_WIDTH)
        unfinished = path.with_name(f".{path.name}.new")
        unfinished.write_text(text, encoding="utf-8")
        unfinished.replace(path)


_Loader = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader


class _Dumper(yaml.SafeDumper):
    def text(self, text: str) -> yaml.ScalarNode:
        style = '"' if OTHER_LINE_BREAKS.search(text) else "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def items(self, items: list[Json]) -> yaml.SequenceNode:
        on_one_line = not any(isinstance(item, dict | list) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, on_one_line)


_Dumper.add_representer(str, _Dumper.text)
_Dumper.add_representer(list, _Dumper.items)
