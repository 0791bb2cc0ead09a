"""The shapes that tensors have for given feeds, found without running anything."""

from collections.abc import Callable, Sequence

from tf1_graph.checks import flow
from tf1_graph.runtime import internals
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Operation, Tensor
from tf1_graph.runtime.repeats import bare_node

Shape = tuple[int | None, ...] | None  # None where the rank is unknown
ShapeOf = Callable[[Tensor], Shape]


def declared(tensor: Tensor) -> Shape:
    return None if tensor.shape.rank is None else tuple(tensor.shape.as_list())


def written(shape: Sequence[int | None]) -> str:
    return str(tuple(shape)).replace("None", "?")


def when_fed(roots: Sequence[Operation], fed: dict[int, tuple[int, ...]]) -> ShapeOf:
    """Copy the ops up to `roots` into a scratch graph, whose placeholders have the shapes `fed` (by id)."""

    def is_copied(op: Operation) -> bool:
        return (
            not op.type.endswith(("Exit", "Placeholder"))
            and not any(tensor.dtype in (tf.resource, tf.variant) for tensor in op.inputs)
            and not any(id(tensor) in fed or internals.is_reference(tensor) for tensor in op.outputs)
            # Whole numbers may be sizes, whose values decide the shapes that follow.
            and any(tensor.dtype.is_integer or not tensor.shape.is_fully_defined() for tensor in op.outputs)
        )

    copies: dict[int, Tensor] = {}

    def copy_of(tensor: Tensor) -> Tensor:
        if id(tensor) not in copies:
            shape = tf.TensorShape(fed.get(id(tensor), tensor.shape)).as_proto()
            attributes = {
                "dtype": tf.AttrValue(type=tensor.dtype.base_dtype.as_datatype_enum),
                "shape": tf.AttrValue(shape=shape),
            }
            copies[id(tensor)] = scratch.create_op("Placeholder", [], attrs=attributes).outputs[0]
        return copies[id(tensor)]

    scratch = tf.Graph()
    ops = internals.ancestors(roots, lambda op: flow.producers(op) if is_copied(op) else ())
    for op in filter(is_copied, flow.in_order(ops)):
        try:
            copy = scratch.create_op(op.type, [*map(copy_of, op.inputs)], attrs=dict(bare_node(op).attr))
            for tensor, twin in zip(op.outputs, copy.outputs, strict=True):
                twin.set_shape(tensor.shape)
                copies[id(tensor)] = twin
        except (ValueError, TypeError, tf.errors.OpError):
            continue  # it does not stand alone, or these feeds are not for it: its declared shapes hold
    return lambda tensor: fed[id(tensor)] if id(tensor) in fed else declared(copies.get(id(tensor), tensor))
