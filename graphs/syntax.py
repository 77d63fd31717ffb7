"""Python's parser takes syntax that the sandbox cannot run. It is found here, before anything is approved."""

import ast


def parse_supported(code: str, filename: str = "<unknown>") -> ast.Module:
    """Raises SyntaxError."""
    module = ast.parse(code, filename)
    if problem := unsupported_syntax(module):
        raise SyntaxError(problem)
    return module


def unsupported_syntax(tree: ast.AST) -> str | None:
    for node in ast.walk(tree):
        match node:
            case ast.TemplateStr():
                return "the sandbox has no t-strings; write an f-string"
            case (
                ast.ListComp(elt=ast.Starred())
                | ast.SetComp(elt=ast.Starred())
                | ast.GeneratorExp(elt=ast.Starred())
                | ast.DictComp(value=None)
            ):
                return "the sandbox cannot unpack in a comprehension; add a second `for`"
    return None
