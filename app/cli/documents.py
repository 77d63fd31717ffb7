"""JSON and YAML that people write, read as plain JSON data."""

import json
import math
import sys
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any, NoReturn

from app.client.errors import CommandError
lazy from app.yaml_data import parse_yaml


def read_document(path: Path) -> Any:
    """A file, or standard input for `-`. It is YAML unless it is named .json, or has another name and opens as JSON."""
    name = "Standard input" if str(path) == "-" else str(path)
    try:
        text = (sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()).decode("utf-8-sig")
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise CommandError(f"{name}, line {line}: this is not UTF-8; save the file as UTF-8.") from None
    if not text.strip():
        raise CommandError(f"{name} is empty.")
    suffix = path.suffix.lower()
    try:
        if suffix == ".json" or (suffix not in (".yaml", ".yml") and text.lstrip().startswith(("{", "["))):
            return _parse_json(text)
        return parse_yaml(text)
    except json.JSONDecodeError as error:
        raise CommandError(f"{name}, line {error.lineno}, column {error.colno}: not JSON: {error.msg}.") from None
    except ValueError as error:
        raise CommandError(f"{name}, {error}.") from None
    except RecursionError:
        raise CommandError(f"{name} is nested too deeply.") from None


def read_object(path: Path) -> dict[str, Any]:
    if not isinstance(document := read_document(path), dict):
        raise CommandError(f"{path} must hold an object: names, each with a value.")
    return document


def read_plan(path: Path) -> dict[str, Any]:
    if "plan" in (document := read_object(path)) and "steps" not in document:
        raise CommandError(
            f"{path} is a procedure, not a plan. Store it with `wayplan procedures put NAME {path}`, "
            "and then run it with `wayplan procedures run NAME`."
        )
    return document


def read_value(text: str) -> Any:
    """What someone typed: JSON if it is that, and otherwise the text itself."""
    try:
        return _parse_json(text)
    except ValueError, RecursionError:
        return text


def read_pairs(pairs: Iterable[str] | None, option: str) -> dict[str, Any]:
    """The values of a repeated NAME=VALUE option."""
    found: dict[str, Any] = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not (name and equals):
            raise CommandError(f"{option} takes NAME=VALUE, not {pair!r}.")
        if name in found:
            raise CommandError(f"{option} gives {name} twice.")
        found[name] = read_value(value)
    return found


def read_since(text: str | None) -> str | None:
    """A time with no offset is in the local zone."""
    try:
        return text and datetime.fromisoformat(text).astimezone().isoformat()
    except ValueError, OverflowError:
        raise CommandError(f"--since takes a date or time like 2027-03-01 or 2027-03-01T09:30, not {text!r}.") from None


def _parse_json(text: str) -> Any:
    def refuse(cause: str, token: str) -> NoReturn:
        raise json.JSONDecodeError(cause, text, max(text.find(token), 0))

    def finite(token: str) -> float:
        return number if math.isfinite(number := float(token)) else refuse(f"{token} is not a finite number", token)

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name, value in pairs:
            if name in found:
                raise ValueError(f"key {json.dumps(name)}: an object has it twice")
            found[name] = value
        return found

    return json.loads(text, parse_float=finite, parse_constant=finite, object_pairs_hook=unique)
