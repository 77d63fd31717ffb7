"""The checkers that the configuration names."""

import ast
from pathlib import Path

from app.config import ConfigFile, SetupError
from graphs.syntax import parse_supported


def load_checkers(config: ConfigFile) -> dict[str, str]:
    """The code of each checker in `[checkers]`, by name. It is parsed here, and only ever run in the sandbox."""
    paths = config.section("checkers", dict[str, str])
    return {name: _read(config.resolve(path), f"Mend checkers.{name} in {config.path}") for name, path in paths.items()}


def _read(path: Path, remedy: str) -> str:
    try:
        code = path.read_text(encoding="utf-8-sig")
        module = parse_supported(code, path.name)
    except OSError as error:
        raise SetupError(f"{remedy}: {path}: {error.strerror}.") from None
    except (SyntaxError, ValueError) as error:
        raise SetupError(f"{remedy}: {path} is not valid Python in UTF-8: {error}.") from None
    if not any(isinstance(statement, ast.FunctionDef) and statement.name == "check" for statement in module.body):
        raise SetupError(f"{remedy}: {path} must define check(problem, thoughts).")
    return code
