"""How much of Grappler, TensorFlow's rewriter of graphs, a Session gets, and a rewrite that it has lost."""

from collections.abc import Collection
from typing import Any, NamedTuple

from tf1_graph.runtime import devices, internals
from tf1_graph.runtime.internals import Operation, Tensor
from tf1_graph.runtime.repeats import Request

_RISING = {*"Ceil Elu Erf Exp Floor Relu Relu6 Rint Selu Sigmoid Sign Softplus Softsign Tanh".split()}
_FUSED_WITH_BIAS, _ADDS_BIAS = {"Elu", "Relu", "Relu6"}, ("BiasAdd", "FusedBatchNorm")


def configure(config: Any) -> None:
    """Fill in what the program has not set. The first three halve the compiling, and slow no step."""
    if devices.may_use_gpu():
        return
    options = config.graph_options.rewrite_options
    options.memory_optimization = options.memory_optimization or options.NO_MEM_OPT
    options.meta_optimizer_iterations = options.meta_optimizer_iterations or options.ONE
    options.disable_tfg_optimizer = True
    if not options.remapping and internals.uses_onednn():
        options.remapping = options.OFF  # oneDNN's fused ReLU turns NaN into 0


class Ties(NamedTuple):
    bypassed: list[tuple[Tensor, Tensor]]  # an activation's input, and the output that it stands in for
    kept: list[Operation]  # activations that 1.15 left in place, and that 2.21 would pass over


def ties_as_in_1_15(config: Any, request: Request, ops: Collection[Operation]) -> Ties:
    """1.15 gave `argmax` an activation's input, unless the step fetched the `argmax` or used the output too.

    That decides between classes that tie, as at a ReLU's zero or a sigmoid's one, so it shows in an accuracy.
    """
    options, roots, ties = config.graph_options.rewrite_options, {*request.roots()}, Ties([], [])
    choosers = {op for op in ops if op.type in ("ArgMax", "ArgMin")} - roots
    if not choosers or options.disable_meta_optimizer or options.arithmetic_optimization == options.OFF:
        return ties
    fed = {tensor.op for tensor in request.feeds}
    needed = request.executed() - fed
    used = {*roots, *(tensor.op for op in needed - choosers for tensor in op.inputs)}
    for activation in {op.inputs[0].op for op in choosers & needed} - used - fed:
        if activation.type in _RISING and not internals.is_in_control_flow(activation):
            source = activation.inputs[0].op
            if (
                activation.type in _FUSED_WITH_BIAS
                and source.type.startswith(_ADDS_BIAS)
                and source not in roots
            ):
                ties.kept.append(activation)
            elif source not in fed:  # a fed tensor cannot be connected
                ties.bypassed.append((activation.inputs[0], activation.outputs[0]))
    return ties
