"""Printing. Everything passes through here, so no text from a user, model or tool can drive the terminal."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TextIO

import typer
from rich.cells import cell_len

from app.text import as_text, inert, one_line

COLOURS = {
    "green": ("succeeded", "approved", "ok", "up"),
    "red": ("failed", "rejected", "fault", "down", "unknown"),
    "yellow": ("partial", "awaiting_approval", "awaiting_input", "waiting", "warning", "write", "idempotent_write"),
}
NARROWEST_COLUMN = 20

_reserved: TextIO | None = None


@dataclass(frozen=True)
class Styled:
    text: str
    colour: str | None = None
    bold: bool = False
    dim: bool = False


type Line = Sequence[str | Styled]
type Column = str | Callable[[dict[str, Any]], object]
"""A field's name, or a function of the item."""


def bold(text: str) -> Styled:
    return Styled(text, bold=True)


def dim(text: str) -> Styled:
    return Styled(text, dim=True)


def status(word: str) -> Styled:
    return Styled(word, next((colour for colour, words in COLOURS.items() if word in words), None))


def local_time(timestamp: str | None, *, seconds: bool = False) -> str:
    form = "%Y-%m-%d %H:%M:%S" if seconds else "%Y-%m-%d %H:%M"
    return datetime.fromisoformat(timestamp).astimezone().strftime(form) if timestamp else ""


def reserve_stdout() -> None:
    """Keeps standard output for `say`. What tools and their child processes print goes to standard error.

    It is never undone, because a tool's thread can outlive its server.
    """
    global _reserved
    if _reserved is None:
        sys.stdout.flush()
        _reserved = os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding, errors=sys.stdout.errors)
        os.dup2(2, 1)
        sys.stdout = sys.stderr


def stdout() -> TextIO:
    return _reserved or sys.stdout


def say(*parts: str | Styled, err: bool = False, end: str = "\n") -> None:
    typer.echo("".join(map(_painted, parts)) + end, None if err else _reserved, nl=False, err=err)


def print_json(value: object, indent: int | None = 2) -> None:
    say(json.dumps(value, ensure_ascii=False, indent=indent))


def print_list(
    items: Sequence[dict[str, Any]], columns: Mapping[str, Column], as_json: bool = False, empty: str = "None."
) -> None:
    """A table, or a JSON array. On a terminal the last column is cut to fit, so put the long text there."""
    if as_json:
        print_json(items)
    elif not items:
        say(empty, err=True)
    else:
        rows = [[_cell(item, column) for column in columns.values()] for item in items]
        widths = [max(map(cell_len, cells)) + 2 for cells in zip(columns, *rows, strict=True)][:-1]
        room = max(shutil.get_terminal_size().columns - sum(widths), NARROWEST_COLUMN) if stdout().isatty() else None
        for row, paint in [(list(columns), bold), *((row, status) for row in rows)]:
            padded = [(paint(cell), " " * (width - cell_len(cell))) for cell, width in zip(row, widths, strict=False)]
            say(*(part for pair in padded for part in pair), paint(one_line(row[-1], room)))


def labelled(label: str, value: object, indent: int = 0) -> Line:
    """Further lines of the value are marked, so that they cannot pass for lines of Wayplan's own."""
    return [" " * indent, dim(f"{one_line(label)}: "), as_text(value).replace("\n", f"\n{' ' * indent}  │ ")]


def print_fields(fields: Mapping[str, object]) -> None:
    """One object, a field to a line. Empty fields are left out."""
    for label, value in fields.items():
        if value not in (None, "", [], {}):
            say(*labelled(label, value))


def _cell(item: dict[str, Any], column: Column) -> str:
    return one_line(column(item) if callable(column) else item.get(column))


def _painted(part: str | Styled) -> str:
    if isinstance(part, str):
        return inert(part)
    if os.environ.get("NO_COLOR") or part == Styled(part.text):
        return inert(part.text)
    return typer.style(inert(part.text), fg=part.colour, bold=part.bold or None, dim=part.dim or None)
