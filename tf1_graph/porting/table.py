"""Looks a name up in the table: the runtime's rows, those of `forms`, and the derived renames."""

import functools
import json
from typing import Any, NamedTuple

from tf1_graph.files import DATA
from tf1_graph.legacy.names import NAMES, Name
from tf1_graph.porting.forms import FORMS


class Advice(NamedTuple):
    in_tf2: str
    numbers: str = "same"  # a key of EFFECTS


@functools.cache
def changes() -> dict[str, dict[str, Any]]:
    """For each of 1.15's public names: "now", if TF2 has another name or none, and its changed arguments."""
    return dict(json.loads((DATA / "changes_in_tf2.json").read_bytes()))


def is_kept(name: str) -> bool:
    """Whether TF2 has this name of 1.15's."""
    return name in changes() and "now" not in changes()[name]


def runtime_rows() -> list[Name]:
    """But for those of 0.x's argument orders, which only a call can show."""
    return [row for row in NAMES if not is_kept(row.spelling)]


@functools.cache
def _rows() -> dict[str, Name]:
    return {row.spelling: row for row in reversed([*runtime_rows(), *FORMS])}


def _prefixes(name: str) -> list[str]:
    return [name.rsplit(".", cut)[0] for cut in range(name.count(".") + 1)]


@functools.cache
def modules() -> frozenset[str]:
    return frozenset(module for name in (*changes(), *_rows()) for module in _prefixes(name)[1:])


def known_part(name: str) -> str:
    """The longest start of `name` that the table has: "Session" of "Session.run". Empty if none."""
    known = (part for part in _prefixes(name) if part in changes() or {part, f"{part}.*"} & _rows().keys())
    return next(known, "")


def _row(part: str) -> Name | None:
    if part in _rows() or changes().get(part, {}).get("now", part in changes()):
        return _rows().get(part)
    return next(filter(None, (_rows().get(f"{module}.*") for module in _prefixes(part))), None)


def stands_for(name: str) -> str:
    """The name of 1.15's that `name` is an older spelling of, or else `name`."""
    part = known_part(name)
    row = _row(part)
    if row and row.implementation and row.implementation.startswith("tf."):
        rest = name[len(row.spelling.removesuffix(".*")) :]
        other = stands_for(row.implementation.removeprefix("tf.") + rest)
        if other in changes() or other in _rows():
            return other
    return name


@functools.cache
def advice_for(name: str) -> Advice | None:
    """`name` is what follows "tf.". None if a port can keep it."""
    if (other := stands_for(name)) != name:
        return advice_for(other) or Advice(f"tf.{other}")
    part = known_part(name)
    if row := _row(part):
        return Advice(row.in_tf2, row.numbers)
    if now := changes().get(part, {}).get("now"):
        # A name such as where_v2 had TF2's meaning already.
        behind = None if part.endswith("_v2") else advice_for(now)
        return behind or Advice(f"tf.{now}")
    return None
