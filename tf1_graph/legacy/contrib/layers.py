"""The layers of tf.contrib.layers that tf_slim lacks."""

from typing import Any

from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Tensor


def embed_sequence(
    ids: Tensor,
    vocab_size: int | None = None,
    embed_dim: int | None = None,
    unique: bool = False,
    initializer: Any = None,
    regularizer: Any = None,
    trainable: bool = True,
    scope: Any = None,
    reuse: Any = None,
) -> Tensor:
    """Look each id up in a table of its own. `unique` changed only the speed."""
    with tf.variable_scope(scope, "EmbedSequence", reuse=reuse):
        shape = None if vocab_size is None or embed_dim is None else [vocab_size, embed_dim]
        table = tf.contrib.framework.model_variable(
            "embeddings", shape, initializer=initializer, regularizer=regularizer, trainable=trainable
        )
        return tf.nn.embedding_lookup(table, ids)
