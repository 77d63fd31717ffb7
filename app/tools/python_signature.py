"""What a LangChain tool takes and returns, and how arguments get through LangChain to its function."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, get_type_hints

from langchain_core.tools import BaseTool, Tool
from langchain_core.utils.pydantic import get_fields, model_json_schema
from pydantic import AliasChoices, TypeAdapter

from app.tools.source import closed_parameters
from graphs.data import JsonObject
from graphs.ports import ToolSpec

KEY_PARAMETER = "idempotency_key"
FUNCTION_FIELDS = ("func", "coroutine")


def describe(tool: BaseTool) -> ToolSpec:
    """Raises if the tool's arguments cannot be given as JSON."""
    parameters = _parameters(tool)
    for function in _functions(tool).values():
        for name in ("args", "kwargs"):
            if f"v__{name}" in parameters["properties"] and _takes_by_name(function, name):
                raise ValueError(f"LangChain cannot pass a parameter named {name}; rename it.")
    return ToolSpec(tool.name, tool.description, parameters, "write", returns=_returns(tool))


def argument_names(tool: BaseTool) -> list[str]:
    if isinstance(tool.args_schema, dict):
        return list(tool.args_schema.get("properties", {}))
    return list(get_fields(tool.get_input_schema()))


def bind(tool: BaseTool, args: JsonObject) -> tuple[BaseTool, JsonObject]:
    """The tool to run and its input, such that the function gets each argument that the schema shows."""
    schema: Any = tool.args_schema
    if isinstance(schema, type):
        args = {_validated_as(schema, name): value for name, value in args.items()}
    if "config" in args and not isinstance(tool, Tool) and (functions := _functions(tool)):
        # LangChain puts its own configuration in this argument's place.
        config = schema(**args).config if isinstance(schema, type) else args["config"]
        tool = tool.model_copy(update={name: partial(function, config=config) for name, function in functions.items()})
    return tool, args


def _validated_as(schema: Any, name: str) -> str:
    """LangChain shows a field by its name, and may validate it by an alias."""
    field = get_fields(schema).get(name)
    if field is None or getattr(schema, "model_config", {}).get("validate_by_alias") is False:
        return name
    alias = getattr(field, "validation_alias", field.alias)
    choices = alias.choices if isinstance(alias, AliasChoices) else [alias]
    return next((choice for choice in choices if isinstance(choice, str)), name)


def _functions(tool: BaseTool) -> dict[str, Callable[..., Any]]:
    return {name: function for name in FUNCTION_FIELDS if (function := getattr(tool, name, None))}


def _takes_by_name(function: Callable[..., Any], name: str) -> bool:
    parameter = inspect.signature(function).parameters.get(name)
    return parameter is not None and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)


def _parameters(tool: BaseTool) -> JsonObject:
    if isinstance(tool, Tool) and tool.args_schema is None:
        return closed_parameters({"properties": tool.args, "required": list(tool.args)}, [])
    shown = tool.tool_call_schema
    schema = shown if isinstance(shown, dict) else model_json_schema(shown)
    # A reworded docstring must not change the fingerprint that approvals pin.
    return closed_parameters(
        {key: schema[key] for key in schema if key not in ("title", "description")}, [KEY_PARAMETER]
    )


def _returns(tool: BaseTool) -> JsonObject | None:
    function = next(iter(_functions(tool).values()), None)
    if tool.response_format != "content":
        return None
    try:
        return TypeAdapter(get_type_hints(function)["return"]).json_schema(mode="serialization", by_alias=True)
    except Exception:
        return None
