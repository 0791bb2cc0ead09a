"""Hooks into the functions that add ops to a graph, and the one that exports it."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from tensorflow.python.autograph.impl import api as autograph
from tensorflow.python.eager import context
from tensorflow.python.framework import ops, random_seed
from tensorflow.python.ops import (
    nn_ops,
    special_math_ops,
)
from tensorflow.python.util import (
    dispatch,
    tf_decorator,
)

from tf1_graph.runtime import loading
from tf1_graph.runtime.internals.graphs import Graph

einsum_from_parts = special_math_ops._einsum_v1
noise_shape = nn_ops._get_noise_shape


@contextlib.contextmanager
def outside_all_scopes(graph: Graph) -> Iterator[None]:
    """Build in `graph` as if no `with` block, branch or loop were open."""
    with (
        graph.as_default(),
        graph.control_dependencies(None),
        graph.name_scope(None),
        graph.device(None),
        graph.colocate_with(None, ignore_existing=True),
    ):
        yield


def _layer_methods(private: str, keras: str, method: str) -> list[str]:
    return [f"tensorflow.python.keras.layers.{private}:{method}", f"tf_keras.src.layers.{keras}:{method}"]


# Where each builder that `legacy` wraps is looked up.
_BUILDERS = {
    "all_axes": ["tensorflow.python.ops.math_ops:_ReductionDims"],
    "boolean_mask": ["tensorflow.python.ops.array_ops:boolean_mask"],
    "build_convolution": _layer_methods("convolutional", "convolutional.base_conv", "Conv.build"),
    "clip_by_global_norm": ["tensorflow.python.ops.clip_ops:clip_by_global_norm"],
    "crop": ["tensorflow.python.ops.image_ops_impl:crop_to_bounding_box"],
    "deconvolve": _layer_methods("convolutional", "convolutional.conv2d_transpose", "Conv2DTranspose.call"),
    "dropout": ["tensorflow.python.ops.nn_ops:_dropout"],
    "einsum": ["tensorflow.python.ops.special_math_ops:_einsum_v2"],
    "embed": _layer_methods("embeddings", "core.embedding", "Embedding.call"),
    "fill_evenly": ["tensorflow.python.ops.array_ops:zeros", "tensorflow.python.ops.array_ops:ones"],
    "flatten": _layer_methods("core", "reshaping.flatten", "Flatten.call"),
    "fused_batch_norm": [
        "tf_keras.src.layers.normalization.batch_normalization:BatchNormalizationBase._fused_batch_norm"
    ],
    "gate_gradients": ["tensorflow.python.ops.control_flow_ops:tuple"],
    "import_graph": ["tensorflow.python.framework.importer:_ProcessGraphDefParam"],
    "linspace": ["tensorflow.python.ops.math_ops:linspace_nd"],
    "make_iterator": ["tensorflow.python.data.ops.dataset_ops:DatasetV1._make_initializable_iterator"],
    "matrix_diag": ["tensorflow.python.ops.array_ops:matrix_diag"],
    "matrix_diag_part": ["tensorflow.python.ops.array_ops:matrix_diag_part"],
    "matrix_set_diag": ["tensorflow.python.ops.array_ops:matrix_set_diag"],
    "moments": ["tensorflow.python.ops.nn_impl:moments", "tensorflow.python.ops.nn:moments"],
    "norm": ["tensorflow.python.ops.linalg_ops:norm"],
    "parse_example": ["tensorflow.python.ops.parsing_ops:parse_example"],
    "parse_single_example": ["tensorflow.python.ops.parsing_ops:parse_single_example"],
    "random_gamma": ["tensorflow.python.ops.random_ops:random_gamma"],
    "random_uniform": ["tensorflow.python.ops.random_ops:random_uniform"],
    "range": ["tensorflow.python.ops.math_ops:range"],
    "restore": ["tensorflow.python.training.saver:Saver.restore"],
    "shape_of_draws": ["tensorflow.python.ops.shape_util:shape_tensor"],
    "split": ["tensorflow.python.ops.array_ops:split"],
    "stack_array": ["tensorflow.python.ops.tensor_array_ops:_GraphTensorArray.stack"],
    "standardize_image": ["tensorflow.python.ops.image_ops_impl:per_image_standardization"],
    "tensordot": ["tensorflow.python.ops.math_ops:tensordot", "tensorflow.python.ops.standard_ops:tensordot"],
    "upsample": _layer_methods("convolutional", "reshaping.up_sampling2d", "UpSampling2D.call"),
}


def intercept_builder(builder: str, wrapper: Callable[..., Any]) -> None:
    """Send the builder's calls to `wrapper(builder, ...)`, from when its module is imported."""
    done: list[Any] = []

    def patch(path: str, module: ModuleType) -> None:
        *owners, name = path.split(".")
        owner = functools.reduce(getattr, owners, module)
        stock = getattr(owner, name)
        if stock in done:  # this module imported it from one that was patched
            return

        def wrapped(*args: Any, **keywords: Any) -> Any:
            return wrapper(stock, *args, **keywords)

        done.append(tf_decorator.make_decorator(stock, autograph.do_not_convert(wrapped)))
        setattr(owner, name, done[-1])
        overloads = dispatch._TYPE_BASED_DISPATCH_SIGNATURES
        if stock in overloads:  # ragged tensors will add theirs when they are loaded
            overloads[done[-1]] = overloads[stock]

    for place in _BUILDERS[builder]:
        module, path = place.split(":")
        loading.after_import(functools.partial(patch, path), module)


def choose_op_seeds(choose: Callable[[Graph, int | None], int | None]) -> None:
    """Let `choose(graph, op_seed)` give the op seed of each random op that is added to a graph."""
    stock = random_seed.get_seed

    @functools.wraps(stock)
    def get_seed(op_seed: int | None) -> Any:
        return stock(op_seed if context.executing_eagerly() else choose(ops.get_default_graph(), op_seed))

    random_seed.get_seed = get_seed


def layers_of(stack: Any) -> list[Any]:
    """The cells of a MultiRNNCell."""
    return list(stack._cells)


def set_layers(stack: Any, cells: list[Any]) -> None:
    stack._cells = cells


def edit_exported_graphs(edit: Callable[[Graph, Any], None]) -> None:
    """Let `edit(graph, graph_def)` change every GraphDef that a graph gives out."""
    stock = ops.Graph._as_graph_def

    @functools.wraps(stock)
    def as_graph_def(graph: Graph, *args: Any, **keywords: Any) -> Any:
        graph_def, version = stock(graph, *args, **keywords)
        edit(graph, graph_def)
        return graph_def, version

    ops.Graph._as_graph_def = as_graph_def
