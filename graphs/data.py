"""Plain JSON data: the only kind of value that a run stores or passes between steps."""

import hashlib
import json
import re
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

# Plain aliases: pydantic would give a `type` alias its own entry in every schema that uses it.
Json = Any
JsonObject = dict[str, Any]

MAX_RESULT_BYTES = 32 * 1024 * 1024
REDACTED = "[redacted]"
"""Stands for a secret in what a tool says."""
MAX_DEPTH = 64
MAX_INTEGER_BITS = 10_000
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def clean_text(text: str) -> str:
    """Replace NUL and lone surrogates, which Postgres and UTF-8 refuse."""
    return UNSTORABLE.sub("\ufffd", text)


def plain(value: object, depth: int = 0) -> Json:
    """The value as it will read back from the record, so that a restart changes nothing."""
    if isinstance(value, str):
        return clean_text(str.__str__(value))
    if value is None or isinstance(value, bool):
        return value
    if type(value) is int:
        if value.bit_length() > MAX_INTEGER_BITS:
            raise ValueError("the number is too large for JSON")
        return value
    if isinstance(value, float):
        return float(value) if value - value == 0 else None
    if depth >= MAX_DEPTH:
        raise ValueError(f"the value is nested more than {MAX_DEPTH} levels deep")
    if isinstance(value, dict):
        return {as_text(plain(key)): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, depth + 1) for item in value]
    return plain(to_jsonable_python(value, bytes_mode="base64", fallback=str), depth + 1)


def as_json(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)


def as_text(value: Json) -> str:
    return value if isinstance(value, str) else as_json(value)


def digest(value: Json) -> str:
    """Equal for equal data, whatever the order of its keys, and for 5 and 5.0."""
    return hashlib.sha256(json.dumps(_whole_numbers(value), sort_keys=True).encode()).hexdigest()[:24]


def _whole_numbers(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _whole_numbers(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_whole_numbers(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def without_nulls(fields: Json) -> Json:
    """Generated clients and strict reply schemas send null for a field that they mean to leave out."""
    return {name: value for name, value in fields.items() if value is not None} if isinstance(fields, dict) else fields


def describe_errors(error: ValidationError) -> list[str]:
    """One line for each fault, naming the field."""
    return [
        ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")]))
        for fault in error.errors()
    ]
