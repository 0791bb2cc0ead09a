"""tf.contrib.legacy_seq2seq, once tf.nn.seq2seq: sequences are Python lists, with one tensor a step."""

import copy
import inspect
import weakref
from collections.abc import Callable, Sequence
from typing import Any

from tf1_graph.legacy.contrib.rnn import EmbeddingWrapper, OutputProjectionWrapper, linear
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Tensor

Steps = Sequence[Tensor]
Decoded = tuple[list[Tensor], Any]


_as_first_given: weakref.WeakKeyDictionary[Any, Any] = weakref.WeakKeyDictionary()


def _unused_copy(cell: Any) -> Any:
    """A cell for the encoder. A used one cannot be copied, and each bucket passes the same one."""
    if cell not in _as_first_given:
        _as_first_given[cell] = copy.deepcopy(cell)
    return copy.deepcopy(_as_first_given[cell])


def _unroll(step: Callable[[Tensor, Any], Any], inputs: Steps, state: Any, loop_function: Any) -> Decoded:
    outputs: list[Tensor] = []
    for index, given in enumerate(inputs):
        if outputs:
            tf.get_variable_scope().reuse_variables()
            if loop_function:
                with tf.variable_scope("loop_function", reuse=True):
                    given = loop_function(outputs[-1], index)
        output, state = step(given, state)
        outputs.append(output)
    return outputs, state


def rnn_decoder(
    decoder_inputs: Steps, initial_state: Any, cell: Any, loop_function: Any = None, scope: Any = None
) -> Decoded:
    with tf.variable_scope(scope or "rnn_decoder"):
        return _unroll(cell, decoder_inputs, initial_state, loop_function)


def basic_rnn_seq2seq(
    encoder_inputs: Steps, decoder_inputs: Steps, cell: Any, dtype: Any = tf.float32, scope: Any = None
) -> Decoded:
    with tf.variable_scope(scope or "basic_rnn_seq2seq"):
        _, state = tf.nn.static_rnn(_unused_copy(cell), encoder_inputs, dtype=dtype)
        return rnn_decoder(decoder_inputs, state, cell)


def tied_rnn_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    cell: Any,
    loop_function: Any = None,
    dtype: Any = tf.float32,
    scope: Any = None,
) -> Decoded:
    with tf.variable_scope("combined_tied_rnn_seq2seq"):
        scope = scope or "tied_rnn_seq2seq"
        _, state = tf.nn.static_rnn(cell, encoder_inputs, dtype=dtype, scope=scope)
        tf.get_variable_scope().reuse_variables()
        return rnn_decoder(decoder_inputs, state, cell, loop_function, scope)


def _embedded(
    inputs: Steps, symbols: int, size: int, projection: Any, feed_previous: bool, trains_previous: bool
) -> tuple[Steps, Any]:
    """The embedded inputs and, to feed each step the last one's likeliest symbol, a loop function."""
    table = tf.get_variable("embedding", [symbols, size])

    def likeliest(output: Tensor, _: int) -> Tensor:
        logits = output if projection is None else tf.nn.xw_plus_b(output, *projection)
        embedded = tf.nn.embedding_lookup(table, tf.argmax(logits, 1))
        return embedded if trains_previous else tf.stop_gradient(embedded)

    return [tf.nn.embedding_lookup(table, ids) for ids in inputs], likeliest if feed_previous else None


def embedding_rnn_decoder(
    decoder_inputs: Steps,
    initial_state: Any,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    output_projection: Any = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    scope: Any = None,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_rnn_decoder"):
        inputs, loop = _embedded(
            decoder_inputs,
            num_symbols,
            embedding_size,
            output_projection,
            feed_previous,
            update_embedding_for_previous,
        )
        return rnn_decoder(inputs, initial_state, cell, loop)


def attention_decoder(
    decoder_inputs: Steps,
    initial_state: Any,
    attention_states: Tensor,
    cell: Any,
    output_size: int | None = None,
    num_heads: int = 1,
    loop_function: Any = None,
    dtype: Any = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    """Each head scores the encoder's states as `v·tanh(W·state + U·query)`."""
    width = int(attention_states.shape[2])
    with tf.variable_scope(scope or "attention_decoder", dtype=dtype):
        heads = []
        for head in range(num_heads):
            keys = tf.tensordot(
                attention_states, tf.get_variable(f"AttnW_{head}", [1, 1, width, width])[0, 0], 1
            )
            heads.append((keys, tf.get_variable(f"AttnV_{head}", [width])))

        def attend(state: Any) -> list[Tensor]:
            contexts = []
            for head, (keys, v) in enumerate(heads):
                with tf.variable_scope(f"Attention_{head}", reuse=tf.AUTO_REUSE):
                    query = linear(tf.nest.flatten(state), width)
                weights = tf.nn.softmax(tf.reduce_sum(v * tf.tanh(keys + query[:, None]), 2))
                contexts.append(tf.reduce_sum(weights[:, :, None] * attention_states, 1))
            return contexts

        def step(given: Tensor, carried: Any) -> Any:
            state, contexts = carried
            output, state = cell(linear([given, *contexts], int(given.shape[1])), state)
            contexts = attend(state)
            with tf.variable_scope("AttnOutputProjection"):
                return linear([output, *contexts], output_size or cell.output_size), (state, contexts)

        blank = [tf.zeros([tf.shape(decoder_inputs[0])[0], width], attention_states.dtype)] * num_heads
        start = (initial_state, attend(initial_state) if initial_state_attention else blank)
        outputs, (state, _) = _unroll(step, decoder_inputs, start, loop_function)
    return outputs, state


def embedding_attention_decoder(
    decoder_inputs: Steps,
    initial_state: Any,
    attention_states: Tensor,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_size: int | None = None,
    output_projection: Any = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    dtype: Any = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_attention_decoder", dtype=dtype):
        inputs, loop = _embedded(
            decoder_inputs,
            num_symbols,
            embedding_size,
            output_projection,
            feed_previous,
            update_embedding_for_previous,
        )
        return attention_decoder(
            inputs,
            initial_state,
            attention_states,
            cell,
            output_size,
            num_heads,
            loop,
            initial_state_attention=initial_state_attention,
        )


def _encode(inputs: Steps, cell: Any, symbols: int, size: int) -> Any:
    encoder = EmbeddingWrapper(_unused_copy(cell), symbols, size)
    return tf.nn.static_rnn(encoder, inputs, dtype=tf.get_variable_scope().dtype)


def _decode(decoder: Callable[[bool, bool], Decoded], feed_previous: Any) -> Decoded:
    """`feed_previous` may be a tensor; then both decoders are built, on the same variables."""
    if isinstance(feed_previous, bool):
        return decoder(feed_previous, True)

    def branch(feeds: bool) -> Decoded:
        with tf.variable_scope(tf.get_variable_scope(), reuse=None if feeds else True):
            return decoder(feeds, False)

    return tf.cond(feed_previous, lambda: branch(True), lambda: branch(False), strict=True)  # type: ignore[no-any-return]


def embedding_rnn_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    cell: Any,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    output_projection: Any = None,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_rnn_seq2seq", dtype=dtype):
        _, state = _encode(encoder_inputs, cell, num_encoder_symbols, embedding_size)
        if output_projection is None:
            cell = OutputProjectionWrapper(cell, num_decoder_symbols)
        given = (decoder_inputs, state, cell, num_decoder_symbols, embedding_size, output_projection)
        return _decode(lambda *feeding: embedding_rnn_decoder(*given, *feeding), feed_previous)


def embedding_attention_seq2seq(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    cell: Any,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_projection: Any = None,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_attention_seq2seq", dtype=dtype):
        outputs, state = _encode(encoder_inputs, cell, num_encoder_symbols, embedding_size)
        if output_projection is None:
            cell = OutputProjectionWrapper(cell, num_decoder_symbols)
        given = (
            decoder_inputs,
            state,
            tf.stack(outputs, 1),
            cell,
            num_decoder_symbols,
            embedding_size,
            num_heads,
            None,
            output_projection,
        )
        return _decode(
            lambda feeds, trains: embedding_attention_decoder(
                *given, feeds, trains, initial_state_attention=initial_state_attention
            ),
            feed_previous,
        )


def _step_loss(function: Any, logits: Tensor, labels: Tensor) -> Tensor:
    if function is None:
        return tf.nn.sparse_softmax_cross_entropy_with_logits(labels=tf.reshape(labels, [-1]), logits=logits)
    names = [*inspect.signature(function).parameters]
    if {"labels", "logits"} <= {*names} or len(names) < 2:
        return function(labels=labels, logits=logits)
    # Before 1.1 they went by position: the labels first in 1.0, and last in 0.x.
    return function(labels, logits) if names[0] in ("labels", "targets") else function(logits, labels)


def sequence_loss_by_example(
    logits: Steps,
    targets: Steps,
    weights: Steps,
    average_across_timesteps: bool = True,
    softmax_loss_function: Any = None,
    name: str | None = None,
) -> Tensor:
    if not len(logits) == len(targets) == len(weights):
        raise ValueError(f"there are {len(logits)} logits, {len(targets)} targets and {len(weights)} weights")
    with tf.name_scope(name, "sequence_loss_by_example"):
        steps = zip(logits, targets, weights, strict=True)
        total = tf.add_n(
            [_step_loss(softmax_loss_function, scores, labels) * weight for scores, labels, weight in steps]
        )
        return total / (tf.add_n(list(weights)) + 1e-12) if average_across_timesteps else total


def sequence_loss(
    logits: Steps,
    targets: Steps,
    weights: Steps,
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    softmax_loss_function: Any = None,
    name: str | None = None,
) -> Tensor:
    with tf.name_scope(name, "sequence_loss"):
        total = tf.reduce_sum(
            sequence_loss_by_example(
                logits, targets, weights, average_across_timesteps, softmax_loss_function
            )
        )
        return total / tf.cast(tf.shape(targets[0])[0], total.dtype) if average_across_batch else total


def model_with_buckets(
    encoder_inputs: Steps,
    decoder_inputs: Steps,
    targets: Steps,
    weights: Steps,
    buckets: Sequence[tuple[int, int]],
    seq2seq: Callable[[Steps, Steps], Decoded],
    softmax_loss_function: Any = None,
    per_example_loss: bool = False,
    name: str | None = None,
) -> tuple[list[Steps], list[Tensor]]:
    """One model per pair of lengths, all on the same variables."""
    if len(encoder_inputs) < buckets[-1][0] or min(len(targets), len(weights)) < buckets[-1][1]:
        raise ValueError(f"the inputs, targets and weights must be as long as the last bucket, {buckets[-1]}")
    loss: Any = sequence_loss_by_example if per_example_loss else sequence_loss
    outputs: list[Steps] = []
    losses = []
    with tf.name_scope(name, "model_with_buckets"):
        for read, written in buckets:
            with tf.variable_scope(tf.get_variable_scope(), reuse=bool(outputs) or None):
                outputs.append(seq2seq(encoder_inputs[:read], decoder_inputs[:written])[0])
                losses.append(
                    loss(
                        outputs[-1],
                        targets[:written],
                        weights[:written],
                        softmax_loss_function=softmax_loss_function,
                    )
                )
    return outputs, losses
