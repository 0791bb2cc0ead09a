"""Whether code that Python 3 accepts was written for Python 2 all the same."""

import ast
import re
from collections.abc import Iterable, Iterator

ONLY_IN_PYTHON_2 = frozenset(
    """
    StandardError apply basestring cmp execfile file intern long raw_input reduce reload unichr unicode
    xrange
    """.split()
)
# `from X import *` brings some of those names back.
_RESTORING_PACKAGES = {"builtins", "functools", "future", "imp", "importlib", "past", "six"}
_VERSION_TEST = re.compile(r"(?i)version|py_?(thon)?_?[23]|builtins")
_PYTHON_3_NODES = (
    *(ast.AnnAssign, ast.AsyncFunctionDef, ast.JoinedStr, ast.MatMult),
    *(ast.Match, ast.NamedExpr, ast.Nonlocal, ast.YieldFrom),
)


def futures(source: str) -> set[str]:
    """The `__future__` features that `source` imports, read without parsing, which depends on them."""
    imports = re.findall(r"(?m)(?:^|;)\s*from +__future__ +import *(\([^)]*\)|(?:\\\n|[^\n#;])*)", source)
    return set(re.findall(r"\w+", " ".join(imports)))


def bound_names(trees: Iterable[ast.AST]) -> set[str]:
    """Every name that the code binds, in whatever scope."""
    names: set[str] = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.ExceptHandler(name=str(name)):
                names.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
            case ast.alias(name=name, asname=alias):
                names.add(alias or name)
            case ast.ImportFrom(module=str(module), names=[ast.alias(name="*")]):
                if module.partition(".")[0] in _RESTORING_PACKAGES:
                    names |= ONLY_IN_PYTHON_2
    return names


def old_name_in(trees: list[ast.Module], imported: Iterable[ast.AST] = ()) -> ast.Name | None:
    """The first unbound, unguarded use of a Python 2 name, in code that Python 2 could have run.

    `imported` are the program's own modules that it imports with a star.
    """
    uses = [use for tree in trees for use in _unguarded_uses(tree)]
    if not uses or needs_python_3(trees):
        return None
    bound = bound_names([*trees, *imported])
    return next((use for use in uses if use.id not in bound), None)


def _unguarded_uses(tree: ast.AST) -> Iterator[ast.Name]:
    pending = [tree]
    while pending:
        node = pending.pop()
        children: list[ast.AST] = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(id=name, ctx=ast.Load()) if name in ONLY_IN_PYTHON_2:
                yield node
            case ast.Try() if any(map(_catches_name_error, node.handlers)):
                children = [*node.handlers, *node.finalbody]
            case ast.If(test=test) | ast.IfExp(test=test) | ast.BoolOp(values=[test, *_]):
                if _VERSION_TEST.search(ast.unparse(test)):
                    children = []
        pending += reversed(children)


def _catches_name_error(handler: ast.ExceptHandler) -> bool:
    return not handler.type or bool(re.search(r"\b(NameError|(Base)?Exception)\b", ast.unparse(handler.type)))


def needs_python_3(trees: list[ast.Module]) -> bool:
    nodes = [node for tree in trees for node in ast.walk(tree)]
    print_function = any(isinstance(node, ast.alias) and node.name == "print_function" for node in nodes)
    for node in nodes:
        match node:
            case ast.Call(func=ast.Name(id="print")) if not print_function:
                if node.keywords or any(isinstance(argument, ast.Starred) for argument in node.args):
                    return True
            case ast.arg(annotation=ast.AST()) | ast.FunctionDef(returns=ast.AST()):
                return True
            case _ if isinstance(node, _PYTHON_3_NODES):
                return True
    return False
