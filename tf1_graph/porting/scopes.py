"""Follows a program's imports and aliases, to find what each expression means in TensorFlow."""

import ast
import builtins
from collections import ChainMap, deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tf1_graph.porting.table import known_part
from tf1_graph.program.api import attribute_path, imports
from tf1_graph.program.source import own_modules

# A variable's full name in TensorFlow, or None if it holds something else.
Scope = ChainMap[str, str | None]
_PACKAGES = {"tensorflow": "tensorflow", "tensorflow_core": "tensorflow", "keras": "tensorflow.keras"}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Mention(NamedTuple):
    node: ast.expr | ast.alias
    name: str  # such as "tensorflow.nn.relu"


def _in_tensorflow(name: str) -> str | None:
    package, dot, rest = name.partition(".")
    return _PACKAGES[package] + dot + rest if package in _PACKAGES else None


def without_package(name: str) -> str:
    """What follows "tensorflow." or "tensorflow.compat.v1."."""
    return ".".join(name.replace("tensorflow.compat.v1", "tensorflow", 1).split(".")[1:])


class Names:
    """One module's names. Code is read in the order that it runs: a function's body after what defines it."""

    def __init__(self, folder: Path, modules: dict[Path, "Names"]) -> None:
        self._folder = folder
        self._modules = modules  # the program's own, each read once
        self._globals: Scope = ChainMap()
        self._stars: list[str] = []
        self._has_other_stars = False
        self._bodies: deque[tuple[list[ast.AST], Scope]] = deque()

    def mentions(self, trees: list[ast.Module]) -> Iterator[Mention]:
        self._bodies.append(([*trees], self._globals))
        while self._bodies:
            nodes, scope = self._bodies.popleft()
            pending = [(node, scope) for node in reversed(nodes)]  # no recursion: a long sum is a deep tree
            while pending:
                node, scope = pending.pop()
                if isinstance(node, ast.Import | ast.ImportFrom):
                    yield from self._import(node, scope)
                elif isinstance(node, ast.expr) and (name := self._meaning(node, scope)):
                    yield Mention(node, name)
                elif isinstance(node, ast.Assign) and (name := self._meaning(node.value, scope)):
                    yield Mention(node.value, name)
                    scope.update({target.id: name for target in node.targets if isinstance(target, ast.Name)})
                else:
                    pending += reversed(self._parts(node, scope))

    def _parts(self, node: ast.AST, scope: Scope) -> list[tuple[ast.AST, Scope]]:
        """Binds what `node` binds, and gives its parts in the order that they run."""
        parts: list[ast.AST] = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(id=variable, ctx=ast.Store()):
                scope[variable] = None
            case ast.Assign(value=value, targets=targets):
                # `tf = None` beside a failed import leaves `tf` what it was meant to be.
                parts = [] if isinstance(value, ast.Constant) and value.value is None else [value, *targets]
            case ast.For():
                parts = [node.iter, node.target, *node.body, *node.orelse]
            case ast.ClassDef():
                inner = scope.new_child({"<class>": None})
                outside = [(part, scope) for part in parts if not isinstance(part, ast.stmt)]
                return [
                    *outside,
                    *((part, inner) for part in node.body),
                    (ast.Name(node.name, ast.Store()), scope),
                ]
            case _ if isinstance(node, _COMPREHENSIONS):
                scope = scope.new_child()
                parts.sort(key=lambda part: not isinstance(part, ast.comprehension))
            case ast.comprehension():
                parts = [node.iter, node.target, *node.ifs]
            case _ if isinstance(node, _FUNCTIONS):
                body: list[ast.AST] = [*node.body] if isinstance(node.body, list) else [node.body]
                around = scope.parents if "<class>" in scope.maps[0] else scope
                parameters = [
                    part.arg for part in ast.iter_child_nodes(node.args) if isinstance(part, ast.arg)
                ]
                self._bodies.append((body, around.new_child(dict.fromkeys(parameters))))
                parts = [part for part in parts if part not in body]
                if not isinstance(node, ast.Lambda):
                    parts.append(ast.Name(node.name, ast.Store()))
        return [(part, scope) for part in parts]

    def _meaning(self, node: ast.expr, scope: Scope) -> str | None:
        root, path = attribute_path(node)
        match root:
            case ast.Name(id=variable, ctx=ast.Load()):
                name = scope[variable] if variable in scope else self._unbound(variable)
            case ast.Call(
                func=ast.Name(id="__import__" | "import_module") | ast.Attribute(attr="import_module"),
                args=[ast.Constant(value=str(module))],
            ):
                name = _in_tensorflow(module)
            case ast.Call(func=ast.Name(id="getattr"), args=[owner, ast.Constant(value=str(attribute))]):
                name, path = self._meaning(owner, scope), [attribute, *path]
            case _:
                return None
        return name and ".".join([name, *path])

    def _unbound(self, variable: str) -> str | None:
        if variable == "tf":  # from a cell that could not be read, a %run, or a module that is not here
            return "tensorflow"
        if hasattr(builtins, variable):
            return None
        candidates = [f"{module}.{variable}" for module in reversed(self._stars)]
        for name in candidates:
            if known_part(without_package(name)) == without_package(name):
                return name
        return candidates[0] if len(candidates) == 1 and not self._has_other_stars else None

    def _import(self, node: ast.Import | ast.ImportFrom, scope: Scope) -> Iterator[Mention]:
        for alias, (imported, variable, meaning) in zip(node.names, imports(node), strict=True):
            name = _in_tensorflow(imported.removesuffix(".*"))
            if name:
                yield Mention(alias, name)
            own = None if name or isinstance(node, ast.Import) else self._own_module(node)
            if variable != "*":
                scope[variable] = own._globals.get(alias.name) if own else _in_tensorflow(meaning)
            elif name:
                self._stars.append(name)
            elif own:
                scope.update(own._globals)
                self._stars += own._stars
                self._has_other_stars |= own._has_other_stars
            else:
                self._has_other_stars = True

    def _own_module(self, node: ast.ImportFrom) -> "Names | None":
        """It may hand on its `tf`, as in `from utils import *`."""
        folder = self._folder.joinpath(*[".."] * (node.level - 1))
        statement = ast.Import([ast.alias(node.module or "__init__")])
        for module in own_modules([ast.Module([statement], [])], folder):
            path = module.path.resolve()
            if path not in self._modules:
                self._modules[path] = Names(path.parent, self._modules)
                deque(self._modules[path].mentions([module.tree]), maxlen=0)
            return self._modules[path]
        return None
