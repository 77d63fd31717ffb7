"""Reading the environment and the TOML file. Each domain declares the settings and the section that are its own."""

import tomllib
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from graphs.data import describe_errors

DEFAULT_CONFIG = Path("wayplan.toml")
SECTIONS = ("tools", "http", "checkers", "search", "limits", "ceilings", "memory", "prices")


class SetupError(Exception):
    """Stops start-up. The message is one sentence that says what to set."""


class Environment(BaseSettings):
    """A group of WAYPLAN_ variables."""

    model_config = SettingsConfigDict(env_prefix="WAYPLAN_", env_ignore_empty=True, frozen=True)


def read_environment[S: BaseSettings](group: type[S]) -> S:
    try:
        return group()
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0]).upper() if fault["loc"] else ""
        variable = name if name.startswith(("WAYPLAN_", "OPENAI_")) else f"WAYPLAN_{name}"
        cause = fault["msg"].removeprefix("Value error, ").rstrip(".")
        raise SetupError(f"Set {variable} to a valid value: {cause}." if name else f"{cause}.") from None


@dataclass(frozen=True)
class ConfigFile:
    path: Path = DEFAULT_CONFIG
    sections: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path | None) -> ConfigFile:
        """The named file, which must exist, or the default one if it does."""
        if path is None and not DEFAULT_CONFIG.exists():
            return cls(DEFAULT_CONFIG.absolute())
        path = (path or DEFAULT_CONFIG).expanduser().absolute()
        try:
            sections = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except OSError as error:
            raise SetupError(f"Set WAYPLAN_CONFIG to a readable file: {path}: {error.strerror}.") from None
        except ValueError as error:
            raise SetupError(f"{path} is not valid TOML in UTF-8: {error}.") from None
        for name in sections:
            if name not in SECTIONS:
                raise SetupError(f"{path} has an unknown section [{name}]; use one of {', '.join(SECTIONS)}.")
        return cls(path, sections)

    def section[T](self, name: str, shape: type[T]) -> T:
        adapter = TypeAdapter(shape)
        try:
            return adapter.validate_python(self.sections.get(name, {}))
        except ValidationError as error:
            fault = _misspelt_key(error, adapter) or f"{describe_errors(error)[0]}."
            raise SetupError(f"Mend [{name}] in {self.path}: {fault}") from None

    def resolve(self, path: str | Path) -> Path:
        """Paths in the file are relative to the file."""
        return self.path.parent / Path(path).expanduser()


def _misspelt_key(error: ValidationError, adapter: TypeAdapter[Any]) -> str | None:
    schema = adapter.json_schema()
    keys = {key for table in (schema, *schema.get("$defs", {}).values()) for key in table.get("properties", ())}
    for fault in error.errors():
        if fault["type"] == "extra_forbidden":
            key = str(fault["loc"][-1])
            for near in get_close_matches(key.lower(), keys - {key}, n=1):
                return f"{'.'.join(map(str, fault['loc']))} is not a setting; did you mean {near}?"
    return None
