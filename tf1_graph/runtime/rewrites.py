"""How much of Grappler, TensorFlow's rewriter of graphs, a Session gets, and a rewrite that it has lost."""

from collections.abc import Collection
from typing import Any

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


def bypassed_activations(
    config: Any, request: Request, ops: Collection[Operation]
) -> list[tuple[Tensor, Tensor]]:
    """Each activation's input and output, where 1.15 gave `argmax` the first in place of the second.

    It did so unless the step fetched the `argmax` itself or had another use for the activation. That decides
    between classes that tie, as at a ReLU's zero or a sigmoid's one, and so it shows in an accuracy.
    """
    options, roots = config.graph_options.rewrite_options, {*request.roots()}
    choosers = {op for op in ops if op.type in ("ArgMax", "ArgMin")} - roots
    if not choosers or options.disable_meta_optimizer or options.arithmetic_optimization == options.OFF:
        return []
    used = {*roots, *(tensor.op for op in ops if op not in choosers for tensor in op.inputs)}
    fed = {tensor.op for tensor in request.feeds}
    pairs = []
    for activation in {op.inputs[0].op for op in choosers} - used - fed:
        if activation.type in _RISING and not internals.is_in_control_flow(activation):
            source = activation.inputs[0].op
            is_fused = activation.type in _FUSED_WITH_BIAS and source.type.startswith(_ADDS_BIAS)
            if source not in fed and (source in roots or not is_fused):  # a fed tensor cannot be connected
                pairs.append((activation.inputs[0], activation.outputs[0]))
    return pairs
