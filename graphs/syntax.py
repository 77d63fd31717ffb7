"""Python's parser takes syntax that the sandbox cannot run. It is refused here, before anything is approved."""

import ast


def refuse_unsupported(tree: ast.AST) -> None:
    """Raises SyntaxError."""
    for node in ast.walk(tree):
        match node:
            case ast.TemplateStr():
                raise SyntaxError("the sandbox has no t-strings; write an f-string")
            case (
                ast.ListComp(elt=ast.Starred())
                | ast.SetComp(elt=ast.Starred())
                | ast.GeneratorExp(elt=ast.Starred())
                | ast.DictComp(value=None)
            ):
                raise SyntaxError("the sandbox cannot unpack in a comprehension; add a second `for`")
