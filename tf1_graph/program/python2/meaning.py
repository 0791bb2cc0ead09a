"""Gives a parsed program Python 2's meaning, where Python 3 reads the same text another way."""

import ast
from typing import Any

HELPERS = "__python2__"  # the `helpers` module, among the program's built-in names
TUPLE_PARAMETER = "_unpack_"
METHODS = """decode has_key items iteritems iterkeys itervalues keys next sort values viewitems viewkeys
    viewvalues""".split()


def _helper(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(ast.Name(HELPERS, ast.Load()), name, ast.Load()), [*arguments], [])


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _tuple_parameters(arguments: ast.arguments) -> list[tuple[ast.expr, ast.expr]]:
    """The pattern and the value of each parameter that `syntax` made from a tuple."""
    unpackings: list[tuple[ast.expr, ast.expr]] = []
    for parameter in arguments.args:
        if parameter.arg.startswith(TUPLE_PARAMETER):
            pattern = bytes.fromhex(parameter.arg.removeprefix(TUPLE_PARAMETER)).decode()
            assignment: Any = ast.parse(f"{pattern} = {parameter.arg}").body[0]
            ast.increment_lineno(assignment, parameter.lineno - 1)
            unpackings.append((assignment.targets[0], assignment.value))
    return unpackings


class OldMeaning(ast.NodeTransformer):
    """One instance serves one file or notebook, since it remembers the `__future__` imports."""

    def __init__(self) -> None:
        self.true_division = False

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        rewrite = getattr(self, f"rewrite_{type(node).__name__}", None)
        new = rewrite(node) if rewrite else None
        return node if new is None else ast.fix_missing_locations(ast.copy_location(new, node))

    def rewrite_ImportFrom(self, node: ast.ImportFrom) -> None:
        if node.module == "__future__" and any(alias.name == "division" for alias in node.names):
            self.true_division = True

    def rewrite_BinOp(self, node: ast.BinOp) -> ast.AST | None:
        if isinstance(node.op, ast.Div) and not self.true_division:
            return _helper("divide", node.left, node.right)
        if isinstance(node.op, ast.Mod) and _is_text(node.left):
            return ast.BinOp(node.left, node.op, _helper("printable_operands", node.right))
        return None

    def rewrite_AugAssign(self, node: ast.AugAssign) -> ast.AST | None:
        if not isinstance(node.op, ast.Div) or self.true_division:
            return None
        # The target's parts are evaluated once, on the right, and kept for the left.
        read: dict[str, Any] = dict(ast.iter_fields(node.target))
        written = dict(read)
        for part in read.keys() & {"value", "slice"}:
            read[part] = ast.NamedExpr(ast.Name(f"__divided_{part}__", ast.Store()), read[part])
            written[part] = ast.Name(f"__divided_{part}__", ast.Load())
        kind = type(node.target)
        old_value = kind(**{**read, "ctx": ast.Load()})
        return ast.Assign([kind(**written)], _helper("divide_in_place", old_value, node.value))

    def rewrite_Call(self, node: ast.Call) -> ast.AST | None:
        function = node.func
        if isinstance(function, ast.Name) and function.id == "str" and len(node.args) == 1:
            return ast.Call(function, [_helper("printable", node.args[0])], node.keywords)
        if isinstance(function, ast.Attribute) and function.attr == "format" and _is_text(function.value):
            return ast.Call(_helper("formatter", function.value), node.args, node.keywords)
        if isinstance(function, ast.Attribute) and function.attr in METHODS:
            method = _helper("method", function.value, ast.Constant(function.attr))
            return ast.Call(method, node.args, node.keywords)
        return None

    def rewrite_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        start = int(ast.get_docstring(node) is not None)
        node.body[start:start] = [ast.Assign([to], value) for to, value in _tuple_parameters(node.args)]
        return node

    def rewrite_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        defined = {item.name for item in node.body if isinstance(item, ast.FunctionDef)}
        for old, new in (("next", "__next__"), ("__nonzero__", "__bool__")):
            if old in defined and new not in defined:
                node.body.append(ast.Assign([ast.Name(new, ast.Store())], ast.Name(old, ast.Load())))
        return node

    def rewrite_Lambda(self, node: ast.Lambda) -> ast.AST:
        loops = [
            ast.comprehension(to, ast.List([value], ast.Load()), [], 0)
            for to, value in _tuple_parameters(node.args)
        ]
        if loops:
            node.body = ast.Subscript(ast.ListComp(node.body, loops), ast.Constant(0), ast.Load())
        return node
