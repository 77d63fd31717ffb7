"""What a run tried, as structure.

Every word of an episode is Wayplan's own, comes from a tool's schema, or is a short value that the caller gave. A later
prompt shows such a value only if its own caller gave it too, so no text passes from one run to another.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

from pydantic import BaseModel

from app.tools.secrets import SECRET_NAME
from graphs.data import Json, JsonObject, as_json, as_text
from graphs.plan.expressions import expressions_in, lone_expression
from graphs.plan.types import Step
from graphs.ports import Catalogue
from graphs.record import Brief, RunRecord

MAX_FAILURES = 4
MAX_REPLACEMENTS = 2
MAX_TOOLS = 10
MAX_ARGUMENTS = 4
MAX_VALUE_CHARACTERS = 80
MAX_INPUT_VALUES = 500
CAUSES = {
    "its `require` was false": re.compile(r"^`require` is false"),
    "its result failed the `check`": re.compile(r"`check` is false: "),
    "a person rejected the call": re.compile(r"a person (already )?rejected"),
    "its arguments were not accepted": re.compile(r" was not called: "),
    "there were more items or pages than planned": re.compile(r"than max_(items|pages) \("),
    "an expression of the plan failed": re.compile(r"^`"),
    "access was denied": re.compile(r"\b40[13]\b|denied|forbidden|unauthori[sz]ed|permission", re.IGNORECASE),
    "something was not found": re.compile(r"\b404\b|not found|no such|does not exist", re.IGNORECASE),
    "it is retired": re.compile(r"\b410\b|deprecated|retired|no longer", re.IGNORECASE),
    "it was unavailable, which may have passed": re.compile(
        r"\b(429|50[234])\b|time[d ]*out|unavailable|is down|cannot connect|rate limit", re.IGNORECASE
    ),
}
"""An error's own words are never kept: they only choose among these."""


class CallerValues:
    """What a run's goal and inputs say in so many words."""

    def __init__(self, brief: Brief) -> None:
        self._brief = brief

    @cached_property
    def inputs(self) -> list[str]:
        return [as_text(value) for value in islice(_scalars(self._brief.inputs), MAX_INPUT_VALUES)]

    def __contains__(self, value: Json) -> bool:
        if not isinstance(value, str | int | float) or not 0 < len(text := as_text(value)) <= MAX_VALUE_CHARACTERS:
            return False
        return text in self.inputs or bool(re.search(rf"(?<!\w){re.escape(text)}(?!\w)", self._brief.goal, re.I))


class Attempt(BaseModel):
    tool: str
    options: JsonObject = {}
    """Arguments that are booleans, or that the tool's schema lists."""
    given: JsonObject = {}
    """Arguments that the caller gave."""

    def describe(self, known: CallerValues | None) -> str:
        shown = {name: as_json(value) for name, value in (self.options | self.given).items()}
        shown |= {name: "<another value>" for name, value in self.given.items() if known and value not in known}
        return f"{self.tool}({', '.join(f'{name}={text}' for name, text in shown.items())})" if shown else self.tool


class DeadEnd(BaseModel):
    call: Attempt
    cause: str
    instead: list[Attempt]

    def describe(self, known: CallerValues | None) -> str:
        instead = ", then ".join(attempt.describe(known) for attempt in self.instead)
        return f"{self.call.describe(known)} failed: {self.cause}." + (instead and f" In its place, {instead} worked.")


class Episode(BaseModel):
    dead_ends: list[DeadEnd]
    worked: list[str]
    rejected: list[str]
    """The tools of the plan that a person rejected."""
    ending: str

    @property
    def tools(self) -> set[str]:
        return {*self.worked, *self.rejected, *(dead_end.call.tool for dead_end in self.dead_ends)}

    def describe(self, known: CallerValues | None = None) -> str:
        sentences = [dead_end.describe(known) for dead_end in self.dead_ends]
        if self.worked:
            sentences.append(f"Calls that worked, in order: {', '.join(self.worked)}.")
        if self.rejected:
            sentences.append(f"A person rejected a plan that used {', '.join(self.rejected)}.")
        return " ".join([*sentences, f"The run ended: {self.ending}."])


class EpisodeBuilder:
    def __init__(self, record: RunRecord, tools: Catalogue, objection: Callable[[str], object]) -> None:
        self._record = record
        self._tools = tools
        self._objection = objection
        self._caller = CallerValues(record.brief)
        self._calls = {(effect.step, str(effect.status)): effect for effect in record.effects.values()}

    def build(self) -> Episode | None:
        """None for a run that says nothing about any tool."""
        record, outcome = self._record, self._record.outcome
        if not outcome or not record.versions:
            return None
        succeeded = [record.definitions[past.id] for past in record.steps.values() if past.status == "succeeded"]
        dead_ends = {}
        for past in record.failures:
            if call := self._attempt(record.definitions[past.id], "failed"):
                instead = [self._attempt(step, "succeeded") for step in self._replacements(past.id, succeeded)]
                dead_end = DeadEnd(call=call, cause=_cause(past.error or ""), instead=list(filter(None, instead)))
                dead_ends[dead_end.describe(None)] = dead_end
        episode = Episode(
            dead_ends=list(dead_ends.values())[:MAX_FAILURES],
            worked=self._names(succeeded),
            rejected=self._names(record.latest.plan.steps) if outcome.status == "rejected" else [],
            ending=outcome.status
            + (f" ({outcome.error.code})" if outcome.status == "failed" and outcome.error else ""),
        )
        return episode if episode.tools else None

    def _names(self, steps: list[Step]) -> list[str]:
        names = (attempt.tool for step in steps if (attempt := self._attempt(step, "succeeded", arguments=False)))
        return list(dict.fromkeys(names))[:MAX_TOOLS]

    def _replacements(self, failed: str, succeeded: list[Step]) -> list[Step]:
        """The steps that say so, or else those that the answering revision added."""
        new: set[str] = set()
        for version in self._record.versions.values():
            if failed in version.mends and version.diff:
                new.update(version.diff.added)
        named = [step for step in succeeded if failed in step.replaces]
        return (named or [step for step in succeeded if step.id in new])[:MAX_REPLACEMENTS]

    def _attempt(self, step: Step, status: str, *, arguments: bool = True) -> Attempt | None:
        effect = self._calls.get((step.id, status))
        if not (tool := self._tools.get(effect.tool if effect else step.tool or "")):
            return None
        attempt = Attempt(tool=tool.name)
        for name, schema in tool.parameters.get("properties", {}).items() if arguments else ():
            value = effect.args.get(name) if effect else self._literal(step.args.get(name))
            if value is None or len(attempt.options | attempt.given) == MAX_ARGUMENTS or SECRET_NAME.search(name):
                continue
            if isinstance(value, bool) or (isinstance(schema, dict) and value in schema.get("enum", ())):
                attempt.options[name] = value
            elif value in self._caller and not self._objection(as_text(value)):
                attempt.given[name] = value
        return attempt

    def _literal(self, template: Json) -> Json:
        """An argument's value, if it is written out or is one of the inputs."""
        if not any(expressions_in(template)):
            return template
        expression = lone_expression(template) if isinstance(template, str) else None
        value: Json = {"inputs": self._record.brief.inputs}
        try:
            for key in (expression and expression.path) or [None]:
                value = value[key]
        except LookupError, TypeError:
            return None
        return value


def _cause(error: str) -> str:
    return next((cause for cause, pattern in CAUSES.items() if pattern.search(error)), "the tool reported an error")


def _scalars(value: Json) -> Iterator[Json]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _scalars(item)
    elif value is not None:
        yield value
