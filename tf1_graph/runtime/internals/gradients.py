"""Hooks into `tf.gradients` and `minimize`."""

import functools
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any

from tensorflow.python.framework import ops
from tensorflow.python.ops import gradients_util
from tensorflow.python.training import optimizer
from tensorflow.python.util import nest

from tf1_graph.runtime.internals.graphs import Graph, Operation, Tensor, ancestors

Listener = Callable[[list[Operation], list[Operation]], None]
_listener: Listener | None = None


def listen_to_gradients(listener: Listener | None) -> None:
    """Tell `listener` of the ops that each `tf.gradients` differentiates, and with respect to which."""
    global _listener
    _listener = listener


def intercept_gradient(op_type: str, wrapper: Callable[..., Any]) -> None:
    """Send the calls of an op's gradient function to `wrapper(function, op, *gradients)`."""
    entry = ops._gradient_registry._registry[op_type]
    entry["type"] = functools.partial(wrapper, entry["type"])


def confine_gradient_search() -> None:
    """Make `tf.gradients` search the loss's ancestors, not every consumer that the variables ever had."""
    stock_count, stock_consumers = gradients_util._PendingCount, gradients_util._Consumers
    search = threading.local()

    def pending_count(to_ops: Any, from_ops: Any, colocate: bool, func_graphs: Any, xs_set: Any) -> Any:
        if func_graphs:  # captured tensors lead into other graphs
            return stock_count(to_ops, from_ops, colocate, func_graphs, xs_set)
        if _listener:
            _listener(to_ops, from_ops)
        search.consumers = defaultdict(list)
        try:
            for op in ancestors(to_ops):
                for tensor in op.inputs:
                    search.consumers[id(tensor)].append(op)
            return stock_count(to_ops, from_ops, colocate, func_graphs, xs_set)
        finally:
            search.consumers = None

    def consumers(tensor: Tensor, func_graphs: Any) -> Any:
        known = getattr(search, "consumers", None)
        return stock_consumers(tensor, func_graphs) if known is None else known[id(tensor)]

    gradients_util._PendingCount, gradients_util._Consumers = pending_count, consumers


def intercept_minimize(gradients: Callable[[Graph, Hashable, Callable[[], Any]], Any]) -> None:
    """Have `minimize` ask `gradients(graph, key, build)`, wherever a key can describe its gradients."""
    stock = optimizer.Optimizer.compute_gradients
    minimize = optimizer.Optimizer.minimize.__code__

    @functools.wraps(stock)
    def compute_gradients(self: Any, loss: Any, var_list: Any = None, *args: Any, **options: Any) -> Any:
        build = functools.partial(stock, self, loss, var_list, *args, **options)
        graph = loss.graph if isinstance(loss, ops.SymbolicTensor) else None
        # From any other caller, the program could see that two sets of gradients are one.
        if sys._getframe(1).f_code is not minimize or graph is None or _is_scoped(graph):
            return build()
        if var_list is None:
            var_list = graph.get_collection(ops.GraphKeys.TRAINABLE_VARIABLES)
        if not isinstance(var_list, list | tuple) or options.get("grad_loss") is not None:
            return build()
        return gradients(graph, (id(loss), *map(id, nest.flatten(var_list)), *options.items()), build)

    optimizer.Optimizer.compute_gradients = compute_gradients


def _is_scoped(graph: Graph) -> bool:
    """Whether an open `with` block would change the next op, beyond its name."""
    return bool(
        graph is not ops.get_default_graph()
        or graph.building_function
        or graph._control_flow_context
        or graph._control_dependencies_stack
        or graph._device_function_stack
        or graph._colocation_stack
        or graph._gradient_override_map
        or graph._gradient_function_map
        or graph._attr_scope_map
        or graph._distribution_strategy_stack
    )
