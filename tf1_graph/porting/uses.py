"""Finds the legacy uses in one program."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tf1_graph.porting.arguments import argument_advice, settled
from tf1_graph.porting.effects import EFFECTS
from tf1_graph.porting.methods import Objects
from tf1_graph.porting.scopes import Mention, Names, without_package
from tf1_graph.porting.table import Advice, advice_for, is_kept, known_part, modules, stands_for
from tf1_graph.program.api import attribute_path, detect_api

COMPAT = "tensorflow.compat.v1"
_SIGNS = ("feed_dict", "sess")  # arguments that show graph code in a module that imports no TensorFlow


class Use(NamedTuple):
    cell: int | None
    line: int
    name: str
    tf2: str
    numbers: str
    reason: str


def find_uses(cells: dict[int | None, ast.Module], folder: Path, own_modules: dict[Path, Names]) -> list[Use]:
    """A script is one cell, without a number. `own_modules` keeps those that have been read."""
    trees = list(cells.values())
    mentions = list(Names(folder, own_modules).mentions(trees))
    cell_of = {node: number for number, tree in cells.items() for node in ast.walk(tree)}
    calls = {node.func: node for node in cell_of if isinstance(node, ast.Call)}
    is_tf1 = bool(mentions) and detect_api(trees, folder) == 1

    found: list[tuple[ast.expr | ast.stmt | ast.alias, str, Advice]] = [
        (mention.node, _spelling(mention), advice)
        for mention in mentions
        for advice in _advice(mention, calls.get(mention.node), is_tf1)  # type: ignore[arg-type]
    ]
    is_graph_code = is_tf1 or any(mention.name.startswith(COMPAT) for mention in mentions)
    if is_graph_code or (not mentions and any(getattr(node, "arg", "") in _SIGNS for node in cell_of)):
        found += Objects(list(cell_of), {node: without_package(name) for node, name in mentions}).uses()

    def place(node: ast.expr | ast.stmt | ast.alias) -> tuple[int | None, int]:
        # In a chain of calls over several lines, an attribute stands on its last.
        return cell_of[node], (isinstance(node, ast.Attribute) and node.end_lineno) or node.lineno

    found.sort(key=lambda use: (*place(use[0]), use[0].end_col_offset))
    uses = (
        Use(*place(node), name, advice.in_tf2, *EFFECTS[advice.numbers][:2]) for node, name, advice in found
    )
    return list(dict.fromkeys(uses))


def _spelling(mention: Mention) -> str:
    return "tf" + mention.name.removeprefix("tensorflow")


def _advice(mention: Mention, call: ast.Call | None, is_tf1: bool) -> Iterator[Advice]:
    name = without_package(mention.name)
    in_compat = mention.name.startswith(COMPAT)
    if not name:
        if in_compat:
            yield Advice("`import tensorflow as tf`, once the rest is ported")
        return
    known = known_part(name)
    # A name that both have means TF2's own in a TF2 program.
    is_old = is_tf1 or in_compat or not is_kept(known)
    advice = advice_for(name) if is_old else None
    arguments = list(argument_advice(stands_for(name), call, is_old)) if call else []
    if advice and name in modules():
        yield Advice("no such module; its names are listed where they are used")
    elif advice:
        yield settled(advice, call) if call else advice
    elif in_compat and known != name and (not known or known in modules()) and not name.startswith("__"):
        yield Advice("its like outside compat.v1; 1.15 had no such name", "unknown")
    elif in_compat and not arguments and _spells_compat(mention.node):
        yield Advice(f"tf.{known or name}")
    yield from arguments


def _spells_compat(node: ast.AST) -> bool:
    """If an alias hides it, only that alias need change."""
    return isinstance(node, ast.alias) or "v1" in attribute_path(node)[1]
