"""The transformations of tf.contrib.data that became arguments of Dataset's methods."""

from collections.abc import Callable
from typing import Any

from tf1_graph.runtime.backend import tf

Transformation = Callable[[Any], Any]


def batch_and_drop_remainder(batch_size: Any) -> Transformation:
    return lambda dataset: dataset.batch(batch_size, drop_remainder=True)


def padded_batch_and_drop_remainder(
    batch_size: Any, padded_shapes: Any, padding_values: Any = None
) -> Transformation:
    return lambda dataset: dataset.padded_batch(
        batch_size, padded_shapes, padding_values, drop_remainder=True
    )


def sliding_window_batch(
    window_size: Any, stride: Any = None, window_shift: Any = None, window_stride: Any = 1
) -> Transformation:
    def batched(*parts: Any) -> Any:
        return tf.data.Dataset.zip(parts if len(parts) > 1 else parts[0]).batch(window_size)

    return lambda dataset: dataset.window(
        window_size, stride or window_shift or 1, window_stride, True
    ).flat_map(batched)
