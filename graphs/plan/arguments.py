"""Checking values against JSON Schemas: a tool's arguments, an agent's output."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

import regex
from jsonschema import Draft202012Validator, SchemaError, ValidationError
from jsonschema.exceptions import best_match
from jsonschema.protocols import Validator
from jsonschema.validators import extend, validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from graphs.data import Json, JsonObject, as_json
from graphs.plan.expressions import BadExpression, expressions_in, lone_expression
from graphs.ports import ToolSpec
from graphs.tokens import clip

MAX_PROBLEMS = 5
PATTERN_SECONDS = 0.25
NOTHING_TO_FETCH: Registry[Json] = Registry()
"""A schema's $ref never makes the service fetch anything."""
SHAPE_RULES = ("required", "additionalProperties", "type", "minItems", "maxItems")
"""Rules that a template inside the value cannot satisfy later."""
OPEN_ENDED = ("additionalProperties", "patternProperties", "unevaluatedProperties", "allOf", "anyOf", "oneOf", "$ref")


def schema_problem(schema: JsonObject) -> str | None:
    """For a schema that a caller or a model wrote."""
    try:
        Draft202012Validator.check_schema(schema)
    except SchemaError as error:
        return f"not a JSON Schema: at {error.json_path}, {clip(error.message, 60)}"
    text = as_json(_without_dialect(schema))
    # Either would bring in pattern matching that has no time limit.
    used = [keyword for keyword in ("patternProperties", "$schema") if f'"{keyword}":' in text]
    if used:
        return f"`{used[0]}` is not supported here"
    try:
        return _dangling_reference(schema)
    except ValueError as error:
        return f"not a JSON Schema: an $id is not a URI ({clip(str(error), 40)})"


def _dangling_reference(schema: JsonObject) -> str | None:
    root = DRAFT202012.create_resource(schema)
    found = [(root, NOTHING_TO_FETCH.resolver_with_root(root))]
    for part, resolver in found:
        rules = part.contents if isinstance(part.contents, dict) else {}
        for keyword in rules.keys() & {"$ref", "$dynamicRef"}:
            try:
                resolver.lookup(rules[keyword])
            except Unresolvable, ValueError, TypeError:
                return f"the {keyword} `{clip(rules[keyword], 40)}` points to nothing in this schema"
        found += [(inner, resolver.in_subresource(inner)) for inner in part.subresources()]
    return None


def mismatches(
    schema: JsonObject, value: Json, name: str, *, templates: bool = False, formats: bool = False
) -> list[str]:
    """With `templates`, what depends on an expression's value is left for when the step runs."""
    validator: Validator = _with_timed_patterns(validator_for(schema, Draft202012Validator))(
        _without_dialect(schema),
        registry=NOTHING_TO_FETCH,
        format_checker=Draft202012Validator.FORMAT_CHECKER if formats else None,
    )
    errors = (error for error in validator.iter_errors(value) if not (templates and _awaits_a_value(error)))
    try:
        return [_describe(best_match([error]) or error, name) for error in islice(errors, MAX_PROBLEMS)]
    except BadExpression:
        raise
    except Exception as error:
        # A $ref can point anywhere, and the validator then fails in any way at all.
        return [f"{name}: its schema cannot be applied ({type(error).__name__}: {clip(str(error), 40)})"]


def _without_dialect(schema: JsonObject) -> JsonObject:
    return {keyword: rule for keyword, rule in schema.items() if keyword != "$schema"}


@cache
def _with_timed_patterns(kind: Any) -> Any:
    def pattern(validator: Validator, wanted: str, value: Json, schema: JsonObject) -> Iterator[ValidationError]:
        if isinstance(value, str) and not regex.search(wanted, value, timeout=PATTERN_SECONDS):
            yield ValidationError(f"{value!r} does not match {wanted!r}")

    return extend(kind, {"pattern": pattern})  # type: ignore[no-untyped-call]


def argument_problems(tool: ToolSpec, args: JsonObject, *, templates: bool = False) -> list[str]:
    problems = [] if tool.surely_accepts(args) else mismatches(tool.parameters, args, "args", templates=templates)
    declared = tool.parameters.get("properties")
    # Many tools drop an unknown argument silently, so the call would not be the one that was approved.
    if declared is not None and not any(keyword in tool.parameters for keyword in OPEN_ENDED):
        accepted = ", ".join(declared) or "none"
        problems += [
            f"args.{name}: {tool.name} has no such argument (it takes {accepted})"
            for name in args
            if name not in declared
        ]
    return problems


def _awaits_a_value(error: ValidationError) -> bool:
    if isinstance(error.instance, str) and lone_expression(error.instance):
        return True
    return error.validator not in SHAPE_RULES and any(expressions_in(error.instance))


def _describe(error: ValidationError, name: str) -> str:
    message = error.message if len(error.message) < 300 else f"{error.message[:150]} … {error.message[-150:]}"
    return f"{'.'.join([name, *map(str, error.absolute_path)])}: {message}"
