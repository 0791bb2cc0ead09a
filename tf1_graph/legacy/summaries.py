"""The summaries of 0.x, which took their tag as it was written, not from the name scope."""

from collections.abc import Sequence
from typing import Any

from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Tensor

Keys = Sequence[str] | None


def _collected(summary: Tensor, collections: Keys) -> Tensor:
    tf.add_to_collections([tf.GraphKeys.SUMMARIES] if collections is None else collections, summary)
    return summary


def scalar_summary(tags: Any, values: Any, collections: Keys = None, name: str | None = None) -> Tensor:
    return _collected(tf.raw_ops.ScalarSummary(tags=tags, values=values, name=name), collections)


def histogram_summary(tag: Any, values: Any, collections: Keys = None, name: str | None = None) -> Tensor:
    return _collected(tf.raw_ops.HistogramSummary(tag=tag, values=values, name=name), collections)


def image_summary(
    tag: Any, tensor: Any, max_images: int = 3, collections: Keys = None, name: str | None = None
) -> Tensor:
    return _collected(
        tf.raw_ops.ImageSummary(tag=tag, tensor=tensor, max_images=max_images, name=name), collections
    )


def audio_summary(
    tag: Any,
    tensor: Any,
    sample_rate: Any,
    max_outputs: int = 3,
    collections: Keys = None,
    name: str | None = None,
) -> Tensor:
    rate = tf.cast(sample_rate, tf.float32)
    summary = tf.raw_ops.AudioSummaryV2(
        tag=tag, tensor=tensor, sample_rate=rate, max_outputs=max_outputs, name=name
    )
    return _collected(summary, collections)
