"""Lets graphs pass between 1.15 and today's TensorFlow. 1.15 refuses an attribute that it does not know."""

import functools
import json
from typing import Any

from tf1_graph.files import DATA
from tf1_graph.runtime import internals

_HINTS = {"grad_a", "grad_b", "grad_x", "grad_y"}  # tell XLA that a product is part of a gradient


@functools.cache
def _new_attributes() -> dict[str, list[str]]:
    return json.loads((DATA / "attributes_since_1_15.json").read_text())  # type: ignore[no-any-return]


def _drop_new_defaults(graph: Any, graph_def: Any) -> None:
    """At its default an attribute says nothing, and any later TensorFlow fills it in again."""
    _drop_disputed_shapes(graph_def)
    functions = (node for function in graph_def.library.function for node in function.node_def)
    for node in (*graph_def.node, *functions):
        if new := _new_attributes().get(node.op):
            for attribute in graph.op_def_for_type(node.op).attr:
                is_idle = attribute.name in _HINTS or node.attr.get(attribute.name) == attribute.default_value
                if is_idle and attribute.name in new and attribute.name in node.attr:
                    del node.attr[attribute.name]


def _drop_disputed_shapes(graph_def: Any) -> Any:
    """The versions disagree on the shape of two outputs that nothing reads, and each refuses the other's."""
    for node in graph_def.node:
        if node.op.startswith("FusedBatchNormGrad") and "_output_shapes" in node.attr:
            del node.attr["_output_shapes"]
    return graph_def


def install() -> None:
    internals.intercept_builder(
        "import_graph", lambda check, graph_def: _drop_disputed_shapes(check(graph_def))
    )
    internals.edit_exported_graphs(_drop_new_defaults)
