"""Reading a plan's expressions and templates, without running them."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from graphs.data import Json, as_text
from graphs.syntax import unsupported_syntax

MAX_EXPRESSION_CHARACTERS = 20_000
MAX_CLOSINGS_TRIED = 50
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class BadExpression(ValueError):
    pass


@dataclass(frozen=True)
class Expression:
    source: str
    names: frozenset[str]
    """The names that it reads as values."""
    functions: frozenset[str]
    """The names that it calls."""
    path: tuple[str | int, ...] | None
    """A name and its keys, if it is nothing but a look-up such as `orders['rows'][0]`."""
    attributes: tuple[tuple[str, str], ...]
    """Look-ups followed by a dot and a field, as `(name, field)`."""
    unsupported: str | None
    """Why the sandbox cannot run it. Only validation refuses it, so that a stored plan can still be read."""


@lru_cache(maxsize=8192)
def parse_expression(source: str) -> Expression:
    source = source.strip()
    if len(source) > MAX_EXPRESSION_CHARACTERS:
        raise BadExpression(f"an expression may have at most {MAX_EXPRESSION_CHARACTERS} characters")
    try:
        # Brackets let an expression span lines; parsing it in both kinds keeps it from closing them itself.
        ast.parse(f"[{source}\n]", mode="eval")
        tree = ast.parse(f"({source}\n)", mode="eval").body
        free = list(_free_names(tree, frozenset()))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it is nested too deeply"
        raise BadExpression(f"`{source[:200]}` is not a Python expression: {cause}") from None
    if not source:
        raise BadExpression("the expression is empty")
    if any(isinstance(node, ast.Set) and isinstance(node.elts[0], ast.Set) for node in ast.walk(tree)):
        raise BadExpression(f"`{source[:200]}` is already an expression; leave out the {{{{ }}}} inside it")
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    return Expression(
        source,
        names=frozenset(name.id for name in free if name not in called),
        functions=frozenset(name.id for name in free if name in called),
        path=_path(tree),
        attributes=tuple(
            (str(path[0]), node.attr)
            for node in ast.walk(tree)
            if isinstance(node, ast.Attribute) and node not in called and (path := _path(node.value))
        ),
        unsupported=unsupported_syntax(tree),
    )


def parse_bare(source: str) -> Expression:
    """A field such as `when`, which needs no braces but may have them."""
    source = source.strip()
    if source.startswith("{{") and (only := lone_expression(source)):
        return only
    return parse_expression(source)


def split_template(text: str) -> tuple[str | Expression, ...]:
    return _split(text) if "{{" in text else (text,)


def lone_expression(text: str) -> Expression | None:
    first, *others = split_template(text)
    return first if isinstance(first, Expression) and not others else None


def texts_in(template: Json) -> Iterator[str]:
    if isinstance(template, str):
        yield template
    elif isinstance(template, dict | list):
        for item in template.values() if isinstance(template, dict) else template:
            yield from texts_in(item)


def expressions_in(template: Json) -> Iterator[Expression]:
    return (part for text in texts_in(template) for part in split_template(text) if isinstance(part, Expression))


def fill(template: Json, values: Mapping[str, Json]) -> Json:
    """Put each expression's value, given by its source, in its place. The values are never expanded again."""
    if isinstance(template, dict):
        return {key: fill(item, values) for key, item in template.items()}
    if isinstance(template, list):
        return [fill(item, values) for item in template]
    if not isinstance(template, str):
        return template
    if only := lone_expression(template):
        return values[only.source]
    return "".join(part if isinstance(part, str) else as_text(values[part.source]) for part in split_template(template))


def literal(text: str) -> str:
    """A template that gives exactly this text."""
    return text.replace("{{", "{{ '{{' }}")


@lru_cache(maxsize=8192)
def _split(text: str) -> tuple[str | Expression, ...]:
    parts: list[str | Expression] = []
    position = 0
    while (start := text.find("{{", position)) >= 0:
        expression, end = _read_marker(text, start)
        parts += filter(None, [text[position:start], expression])
        position = end
    return (*parts, text[position:]) if text[position:] else tuple(parts)


def _read_marker(text: str, start: int) -> tuple[Expression, int]:
    """An expression may hold `}}` itself, so the marker ends at the first one that completes it."""
    faults: list[BadExpression] = []
    end = start + 1
    while len(faults) < MAX_CLOSINGS_TRIED and (end := text.find("}}", end + 1)) >= 0:
        try:
            return parse_expression(text[start + 2 : end]), end + 2
        except BadExpression as fault:
            faults.append(fault)
    raise faults[0] if faults else BadExpression("`{{` is never closed; write `{{ '{{' }}` for the braces themselves")


def _path(node: ast.expr) -> tuple[str | int, ...] | None:
    keys: list[str | int] = []
    while isinstance(node, ast.Subscript):
        if not (isinstance(node.slice, ast.Constant) and isinstance(node.slice.value, str | int)):
            return None
        keys.append(node.slice.value)
        node = node.value
    return (node.id, *reversed(keys)) if isinstance(node, ast.Name) else None


def _free_names(node: ast.AST, bound: frozenset[str]) -> Iterator[ast.Name]:
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Name) and node.id not in bound:
        yield node
    elif isinstance(node, ast.NamedExpr | ast.Await | ast.Yield | ast.YieldFrom):
        raise SyntaxError("`:=`, `await` and `yield` are not allowed")
    elif isinstance(node, ast.Lambda):
        yield from _free_names(node.args, bound)
        bound |= {argument.arg for argument in ast.walk(node.args) if isinstance(argument, ast.arg)}
        children = [node.body]
    elif isinstance(node, COMPREHENSIONS):
        children = [child for child in children if not isinstance(child, ast.comprehension)]
        for loop in node.generators:
            yield from _free_names(loop.iter, bound)
            bound |= {name.id for name in ast.walk(loop.target) if isinstance(name, ast.Name)}
            children += loop.ifs
    for child in children:
        yield from _free_names(child, bound)
