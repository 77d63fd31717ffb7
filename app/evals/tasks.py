"""A task: a goal, the world that it runs in, and how its end is judged."""

import ast
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
    model_validator,
)

from graphs.data import Json, JsonObject, digest
from graphs.limits import Limits
from graphs.record import EndStatus
from graphs.search.settings import CheckerCode, SearchSettings
from graphs.syntax import parse_supported


def _beside_task_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    path = (folder / path.expanduser()).resolve()
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    return path


def _python(code: str) -> str:
    try:
        statements = parse_supported(code.strip()).body
    except (SyntaxError, ValueError) as error:
        raise ValueError(f"it is not valid Python: {error}") from None
    if not statements or not isinstance(statements[-1], ast.Expr):
        raise ValueError("it must end in an expression")
    return code.strip()


type OneOrMore[T] = Annotated[list[T], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
File = Annotated[Path, AfterValidator(_beside_task_file)]
Code = Annotated[str, AfterValidator(_python)]


class Write(BaseModel, frozen=True, extra="forbid"):
    """Matches a call of `tool`, which may be a pattern, that has these arguments among others."""

    tool: str
    args: JsonObject = {}

    @model_validator(mode="before")
    @classmethod
    def _may_be_only_a_name(cls, write: Any) -> Any:
        return {"tool": write} if isinstance(write, str) else write

    def matches(self, tool: str, args: JsonObject) -> bool:
        shared = {name: args[name] for name in self.args if name in args}
        return fnmatchcase(tool, self.tool) and digest(shared) == digest(self.args)


class Task(BaseModel, frozen=True, extra="forbid", coerce_numbers_to_str=True):
    id: str = Field(min_length=1, max_length=200)
    goal: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    inputs: JsonObject = {}
    tags: OneOrMore[str] = []
    notes: str = ""

    world: File | None = None
    state: JsonObject = {}
    tools: OneOrMore[str] | None = None
    limits: Limits | None = None
    checker: str | CheckerCode | None = None
    search: SearchSettings | None = None

    replies: OneOrMore[Json] = []
    unknown_outcome: Literal["done", "retry", "failed"] | None = None

    answer: Json = Field(None, validation_alias=AliasChoices("answer", "expected", "expected_answer"))
    check: OneOrMore[Code] = []
    writes: OneOrMore[Write] | None = Field(None, validation_alias=AliasChoices("writes", "expected_writes"))
    may_write: OneOrMore[Write] | None = None
    status: OneOrMore[EndStatus] = Field(["succeeded", "partial"], min_length=1)

    @field_validator("checker")
    @classmethod
    def _read_from_its_file(cls, checker: str | CheckerCode | None, info: ValidationInfo) -> str | CheckerCode | None:
        if isinstance(checker, str) and checker.endswith(".py"):
            return str(_beside_task_file(Path(checker), info))
        return checker

    @model_validator(mode="after")
    def _can_be_judged(self) -> Self:
        if self.state and not self.world:
            raise ValueError("state: it needs a `world`")
        if not (self.has_expectation or self.checker):
            raise ValueError("say how the task is judged, with answer, check, checker, writes or status")
        return self

    @property
    def has_expectation(self) -> bool:
        """Without one, the search checker judges the answer."""
        expects_failure = "succeeded" not in self.status
        return self.answer is not None or bool(self.check) or self.writes is not None or expects_failure

    @property
    def checker_file(self) -> Path | None:
        return Path(self.checker) if isinstance(self.checker, str) and self.checker.endswith(".py") else None
