"""How much of Grappler, TensorFlow's rewriter of graphs, a Session on the CPU gets."""

from typing import Any

from tf1_graph.runtime import devices, internals
from tf1_graph.runtime.backend import tf

_WORTH_FUSING = 2**18  # elements in a weight


def configure(config: Any, graph: Any) -> None:
    """Fill in what the program has not set. The first three halve the compiling, and slow no step."""
    if devices.may_use_gpu():
        return
    options = config.graph_options.rewrite_options
    options.memory_optimization = options.memory_optimization or options.NO_MEM_OPT
    options.meta_optimizer_iterations = options.meta_optimizer_iterations or options.ONE
    options.disable_tfg_optimizer = True
    if not options.remapping and internals.uses_onednn() and _has_only_small_weights(graph):
        options.remapping = options.OFF  # oneDNN's fused layers take longer to set up than these do to run


def _has_only_small_weights(graph: Any) -> bool:
    graph = graph if isinstance(graph, tf.Graph) else tf.get_default_graph()
    weights = graph.get_collection(tf.GraphKeys.TRAINABLE_VARIABLES)
    sizes = [weight.shape.num_elements() or 0 for weight in weights if isinstance(weight, tf.Variable)]
    return 0 < max(sizes, default=0) <= _WORTH_FUSING
