"""Turning the value of sandboxed code into plain data."""

import ast
import re
from collections import deque
from datetime import date, time, timedelta
from decimal import Decimal

from graphs.data import MAX_DEPTH, MAX_INTEGER_BITS, MAX_RESULT_BYTES, Json, as_json, as_text, clean_text, plain
from graphs.errors import SandboxError

PRINTED_OBJECT = re.compile(
    r"dict_(keys|values|items)\(\[|range\(-?\d|deque\(\[|\[\.\.\.\]$|\{\.\.\.\}$"
    r"|<(function|class|module|built-in|bound|[\w.]+ object)\b"
)
"""How Monty hands over a value that has no counterpart outside it: as its repr, which is not an error."""
CONTAINERS = (dict, list, tuple, set, frozenset, deque)
SCALARS = (int, float, type(None), bytes, Decimal, date, time, timedelta)
LISTED = """
def wayplan_listed(value):
    if isinstance(value, dict):
        return {key: wayplan_listed(item) for key, item in value.items()}
    if isinstance(value, (str, bytes)):
        return value
    try:
        items = iter(value)
    except TypeError:
        if repr(value).startswith("<"):
            raise TypeError("the result must be data, not " + repr(value))
        return value
    listed = [wayplan_listed(item) for item in items]
    return sorted(listed, key=repr) if isinstance(value, (set, frozenset)) else listed
"""


class PrintedObject(Exception):
    """The value holds text that may be the repr of a range, a dict view or an iterator."""


def with_listed_result(code: str) -> str:
    """The code, changed so that everything iterable in its value becomes a list before it leaves the sandbox."""
    try:
        *statements, last = ast.parse(code).body
        if isinstance(last, ast.Expr):
            lines = [*map(ast.unparse, statements), f"wayplan_listed(({ast.unparse(last)}))"]
            return "\n".join([LISTED, *lines])
    except SyntaxError, ValueError, RecursionError, MemoryError:
        pass
    raise SandboxError("TypeError: the result must be data; wrap ranges, dict views and iterators in list()")


class ResultReader:
    """Reads one value. Its parts can be shared, so its size as JSON has no bound in the sandbox's memory limit."""

    def __init__(self, trust_text: bool) -> None:
        self._trust_text = trust_text
        self._room = MAX_RESULT_BYTES
        self._seen: dict[int, tuple[Json, int]] = {}

    def read(self, value: object, depth: int = 0) -> Json:
        if isinstance(value, str):
            if not self._trust_text and PRINTED_OBJECT.match(value):
                raise PrintedObject
            self._spend(len(value) + 2)
            return clean_text(value)
        if isinstance(value, CONTAINERS):
            return self._container(value, depth)
        if isinstance(value, int) and value.bit_length() > MAX_INTEGER_BITS:
            raise SandboxError(f"OverflowError: the result holds an integer of more than {MAX_INTEGER_BITS:,} bits")
        if not isinstance(value, SCALARS):
            raise SandboxError("TypeError: the result must be data: text, numbers, dates, lists and dicts")
        value = plain(value)
        self._spend(len(str(value)) + 1)
        return value

    def _container(self, value: Json, depth: int) -> Json:
        if id(value) in self._seen:
            data, size = self._seen[id(value)]
            self._spend(size)
            return data
        if depth >= MAX_DEPTH:
            raise SandboxError(f"ValueError: the result is nested more than {MAX_DEPTH} levels deep")
        room = self._room
        self._spend(2)
        if isinstance(value, dict):
            data = {as_text(self.read(key, depth + 1)): self.read(item, depth + 1) for key, item in value.items()}
        else:
            data = [self.read(item, depth + 1) for item in value]
        if isinstance(value, (set, frozenset)):
            # A set's order differs between processes, and a loop over it must be the same after a restart.
            data = sorted(data, key=lambda item: (0, item) if isinstance(item, int | float) else (1, as_json(item)))
        self._seen[id(value)] = data, room - self._room
        return data

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise SandboxError(f"MemoryError: the result is larger than {MAX_RESULT_BYTES >> 20} MiB")
