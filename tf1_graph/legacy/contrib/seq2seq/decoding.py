"""The decoding loop, and the decoder that takes one sample a step."""

from typing import Any, NamedTuple

from tf1_graph.legacy.contrib.seq2seq.helpers import Helper, swap_time_and_batch
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Tensor


class Decoder:
    """Has `batch_size`, `output_size` and `output_dtype` besides."""

    tracks_own_finished = False

    def initialize(self, name: str | None = None) -> Any:
        """Which sequences are finished, the first inputs, and the first state."""
        raise NotImplementedError

    def step(self, time: Tensor, inputs: Any, state: Any, name: str | None = None) -> Any:
        """The outputs, the next state, the next inputs, and which sequences are finished."""
        raise NotImplementedError

    def finalize(self, outputs: Any, final_state: Any, sequence_lengths: Tensor) -> Any:
        return outputs, final_state


class BasicDecoderOutput(NamedTuple):
    rnn_output: Any
    sample_id: Any


class BasicDecoder(Decoder):
    def __init__(self, cell: Any, helper: Helper, initial_state: Any, output_layer: Any = None) -> None:
        self._cell, self._helper, self._initial_state, self._output_layer = (
            cell,
            helper,
            initial_state,
            output_layer,
        )

    batch_size = property(lambda self: self._helper.batch_size)

    @property
    def output_size(self) -> BasicDecoderOutput:
        size = self._cell.output_size
        if self._output_layer is not None:
            size = self._output_layer.compute_output_shape(tf.TensorShape([None]).concatenate(size))[1:]
        return BasicDecoderOutput(size, self._helper.sample_ids_shape)

    @property
    def output_dtype(self) -> BasicDecoderOutput:
        return BasicDecoderOutput(
            tf.nest.flatten(self._initial_state)[0].dtype, self._helper.sample_ids_dtype
        )

    def initialize(self, name: str | None = None) -> Any:
        return *self._helper.initialize(), self._initial_state

    def step(self, time: Tensor, inputs: Any, state: Any, name: str | None = None) -> Any:
        outputs, state = self._cell(inputs, state)
        if self._output_layer is not None:
            outputs = self._output_layer(outputs)
        ids = self._helper.sample(time=time, outputs=outputs, state=state)
        finished, inputs, state = self._helper.next_inputs(
            time=time, outputs=outputs, state=state, sample_ids=ids
        )
        return BasicDecoderOutput(outputs, ids), state, inputs, finished


def is_per_sequence(part: Any) -> bool:
    """False of the parts of a state that all sequences share, such as the time."""
    return not isinstance(part, tf.TensorArray) and part.shape.rank != 0


def dynamic_decode(
    decoder: Any,
    output_time_major: bool = False,
    impute_finished: bool = False,
    maximum_iterations: Any = None,
    parallel_iterations: int = 32,
    swap_memory: bool = False,
    scope: Any = None,
) -> tuple[Any, Any, Tensor]:
    """Step until every sequence has ended. Returns the outputs, the last state, and the lengths."""
    each = tf.nest.map_structure

    def step(time: Tensor, written: Any, state: Any, inputs: Any, finished: Tensor, lengths: Tensor) -> Any:
        outputs, next_state, next_inputs, ends = decoder.step(time, inputs, state)
        if impute_finished:  # an ended sequence gives zeros, and keeps its state
            outputs = each(lambda part: tf.where(finished, tf.zeros_like(part), part), outputs)
            next_state = each(
                lambda old, new: tf.where(finished, old, new) if is_per_sequence(old) else new,
                state,
                next_state,
            )
        lengths = tf.where_v2(finished, lengths, time + 1)
        written = each(lambda array, part: array.write(time, part), written, outputs)
        ends = ends if decoder.tracks_own_finished else ends | finished
        return (
            time + 1,
            written,
            *each(shaped_like, (state, inputs, finished), (next_state, next_inputs, ends)),
            lengths,
        )

    with tf.variable_scope(scope, "decoder"):
        finished, inputs, state = decoder.initialize()
        arrays = each(lambda dtype: tf.TensorArray(dtype, 0, dynamic_size=True), decoder.output_dtype)
        _, arrays, state, _, _, lengths = tf.while_loop(
            lambda *carried: ~tf.reduce_all(carried[4]),
            step,
            (tf.constant(0), arrays, state, inputs, finished, tf.zeros_like(finished, tf.int32)),
            parallel_iterations=parallel_iterations,
            swap_memory=swap_memory,
            maximum_iterations=maximum_iterations,
        )
        outputs, state = decoder.finalize(each(lambda array: array.stack(), arrays), state, lengths)
        return outputs if output_time_major else each(swap_time_and_batch, outputs), state, lengths


def shaped_like(old: Any, new: Any) -> Any:
    """A loop's variables must keep what is known of their shapes."""
    if not isinstance(new, tf.TensorArray):
        new.set_shape(old.shape)
    return new
