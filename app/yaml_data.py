"""YAML as JSON data. Only what JSON would call a number, boolean or null is one: `no`, dates and `007` stay text."""

import json
import math
import re
from typing import Any, NoReturn

import yaml

MAX_VALUES = 1_000_000
"""After aliases are expanded."""
NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
WORDS = {
    spelling: value
    for word, value in {"true": True, "false": False, "null": None, "~": None, "": None}.items()
    for spelling in (word, word.title(), word.upper())
}
HINTS = {
    "\xa0": "replace the no-break spaces with plain ones",
    "\t": "indent with spaces, not tabs",
    "{{": "put quotes around text that starts with {{",
}
PLAIN = "plain"
TAGS = (PLAIN, *(f"tag:yaml.org,2002:{name}" for name in ("str", "seq", "map")))


class _Loader(yaml.BaseLoader):
    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        return PLAIN if kind is yaml.ScalarNode and implicit[0] else super().resolve(kind, value, implicit)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        """Quotes text that would read back as a number, and escapes line breaks, which YAML would fold."""
        if tag.endswith(":str") and (NUMBER.fullmatch(value) or not value.isprintable()):
            style = '"'
        return super().represent_scalar(tag, value, style)


def parse_yaml(text: str) -> Any:
    """Raises ValueError, naming the line."""
    try:
        documents = [node for node in yaml.compose_all(text, _Loader) if node.value != ""]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        written = "".join(text.split("\n")[max(line - 2, 0) : line])
        hint = next((f"; {hint}" for sign, hint in HINTS.items() if sign in written), "")
        raise ValueError(f"line {line}: not YAML: {error.problem}{hint}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise ValueError(f"line {line}: YAML does not allow the character U+{error.character:04X}") from None
    if len(documents) > 1:
        _refuse(documents[1], "a second document starts here; keep one in each file")
    return _Reader().read(documents[0])[0] if documents else None


def dump_yaml(value: Any) -> str:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=math.inf)


class _Reader:
    """Reads each node once, and counts how large it is with its aliases expanded."""

    def __init__(self) -> None:
        self._known: dict[yaml.Node, tuple[Any, int] | None] = {}

    def read(self, node: yaml.Node) -> tuple[Any, int]:
        if node in self._known:
            return self._known[node] or _refuse(node, "an alias refers to the value that holds it")
        if node.tag not in TAGS:
            _refuse(node, f"the tag {node.tag} has no meaning here; remove it")
        self._known[node] = None
        if isinstance(node, yaml.ScalarNode):
            value, size = _scalar(node), 1 + len(node.value) // 64
        elif isinstance(node, yaml.SequenceNode):
            items = [self.read(item) for item in node.value]
            value, size = [item for item, _ in items], 1 + sum(size for _, size in items)
        else:
            value, size = self._mapping(node)
        if size > MAX_VALUES:
            _refuse(node, f"with its aliases expanded, this has more than {MAX_VALUES:,} values")
        self._known[node] = value, size
        return value, size

    def _mapping(self, node: yaml.Node) -> tuple[dict[str, Any], int]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        total = 1
        for key, child in node.value:
            if not isinstance(key, yaml.ScalarNode):
                _refuse(key, f"a key must be text; {HINTS['{{']}")
            if key.value in own:
                _refuse(key, f"the key {key.value} is given twice")
            value, size = self.read(child)
            total += size
            if (key.tag, key.value) != (PLAIN, "<<"):
                own[key.value] = value
                continue
            for base in value if isinstance(value, list) else [value]:
                merged = (base if isinstance(base, dict) else _refuse(key, "<< takes only mappings")) | merged
        return merged | own, total


def _scalar(node: yaml.Node) -> Any:
    if node.tag != PLAIN:
        return node.value
    if not NUMBER.fullmatch(node.value):
        return WORDS.get(node.value, node.value)
    if abs(number := json.loads(node.value)) == math.inf:
        _refuse(node, f"{node.value} is too large a number; put quotes around it if it is text")
    return number


def _refuse(node: yaml.Node, cause: str) -> NoReturn:
    raise ValueError(f"line {node.start_mark.line + 1}: {cause}")
