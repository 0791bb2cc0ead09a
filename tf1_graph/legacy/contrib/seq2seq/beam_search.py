"""Beam search. Tensors in its state have the shape (batch, beam, ...)."""

import math
from typing import Any, NamedTuple

from tf1_graph.legacy.contrib.seq2seq.decoding import Decoder, is_per_sequence, shaped_like
from tf1_graph.legacy.contrib.seq2seq.helpers import embedder
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Tensor


class BeamSearchDecoderState(NamedTuple):
    cell_state: Any
    log_probs: Any
    finished: Any
    lengths: Any
    accumulated_attention_probs: Any = ()


class BeamSearchDecoderOutput(NamedTuple):
    scores: Any
    predicted_ids: Any
    parent_ids: Any


class FinalBeamSearchDecoderOutput(NamedTuple):
    predicted_ids: Any
    beam_search_decoder_output: Any


def tile_batch(t: Any, multiplier: int, name: str | None = None) -> Any:
    """Repeat each row `multiplier` times, side by side."""

    def tile(part: Tensor) -> Tensor:
        part = tf.convert_to_tensor(part)
        tiled = tf.gather(part, tf.range(tf.shape(part)[0] * multiplier) // multiplier)
        tiled.set_shape([part.shape[0] * multiplier, *part.shape[1:]])
        return tiled

    return tf.nest.map_structure(tile, t)


def _reshaped(structure: Any, old_axes: int, new_axes: list[int]) -> Any:
    def reshape(part: Any) -> Any:
        if not is_per_sequence(part):
            return part
        result = tf.reshape(part, tf.concat([new_axes, tf.shape(part)[old_axes:]], 0))
        result.set_shape([*(None if size < 0 else size for size in new_axes), *part.shape[old_axes:]])
        return result

    return tf.nest.map_structure(reshape, structure)


def _pick(values: Any, beams: Tensor) -> Any:
    return tf.gather(values, beams, batch_dims=1) if is_per_sequence(values) else values


class BeamSearchDecoder(Decoder):
    tracks_own_finished = True  # beams change places

    def __init__(
        self,
        cell: Any,
        embedding: Any,
        start_tokens: Any,
        end_token: Any,
        initial_state: Any,
        beam_width: int,
        output_layer: Any = None,
        length_penalty_weight: float = 0.0,
        coverage_penalty_weight: float = 0.0,
        reorder_tensor_arrays: bool = True,
    ) -> None:
        if coverage_penalty_weight:
            raise NotImplementedError(
                "tf1_graph's beam search has no coverage penalty; use length_penalty_weight"
            )
        if reorder_tensor_arrays and any(
            isinstance(part, tf.TensorArray) for part in tf.nest.flatten(initial_state)
        ):
            raise NotImplementedError(
                "tf1_graph's beam search cannot reorder a TensorArray in the state;"
                " turn alignment_history off, or pass reorder_tensor_arrays=False"
            )
        self._cell, self._embed, self._output_layer = cell, embedder(embedding), output_layer
        self._start, self._end = (
            tf.convert_to_tensor(start_tokens, tf.int32),
            tf.convert_to_tensor(end_token, tf.int32),
        )
        self._width, self._length_penalty = beam_width, length_penalty_weight
        self._initial_state = _reshaped(initial_state, 1, [-1, beam_width])
        self._dtype = tf.nest.flatten(initial_state)[0].dtype
        self.batch_size = tf.size(self._start)
        self.output_size = BeamSearchDecoderOutput(*[tf.TensorShape([beam_width])] * 3)
        self.output_dtype = BeamSearchDecoderOutput(self._dtype, tf.int32, tf.int32)

    def initialize(self, name: str | None = None) -> Any:
        # Only the first beam is alive, or all would find the same words.
        first = tf.zeros([self.batch_size], tf.int32)
        finished = tf.one_hot(first, self._width, False, True)
        log_probs = tf.one_hot(first, self._width, 0.0, -math.inf, dtype=self._dtype)
        state = BeamSearchDecoderState(
            self._initial_state, log_probs, finished, tf.zeros_like(finished, tf.int64)
        )
        return finished, self._embed(tf.tile(self._start[:, None], [1, self._width])), state

    def step(self, time: Tensor, inputs: Any, state: BeamSearchDecoderState, name: str | None = None) -> Any:
        result = self._cell(*_reshaped((inputs, state.cell_state), 2, [-1]))
        logits, cell_state = _reshaped(result, 1, [-1, self._width])
        if self._output_layer is not None:
            logits = self._output_layer(logits)
        words = tf.shape(logits)[-1]
        # A finished beam can only say "end" again, and pays nothing for it.
        only_end = tf.one_hot(self._end, words, 0.0, self._dtype.min, dtype=self._dtype)
        totals = state.log_probs[:, :, None] + tf.where_v2(
            state.finished[:, :, None], only_end, tf.nn.log_softmax(logits)
        )
        alive = tf.cast(~state.finished, tf.int64)
        lengths = state.lengths[:, :, None] + alive[:, :, None] * tf.one_hot(
            self._end, words, 0, 1, dtype=tf.int64
        )
        scores = totals / ((5.0 + tf.cast(lengths, self._dtype)) / 6.0) ** self._length_penalty

        scores, best = tf.nn.top_k(tf.reshape(scores, [self.batch_size, -1]), self._width)
        ids, parents = best % words, best // words
        state = BeamSearchDecoderState(
            tf.nest.map_structure(lambda part: _pick(part, parents), cell_state),
            _pick(tf.reshape(totals, [self.batch_size, -1]), best),
            _pick(state.finished, parents) | tf.equal(ids, self._end),
            _pick(state.lengths + alive, parents),
        )
        return BeamSearchDecoderOutput(scores, ids, parents), state, self._embed(ids), state.finished

    def finalize(self, outputs: BeamSearchDecoderOutput, final_state: Any, sequence_lengths: Tensor) -> Any:
        """Follow each beam back through its parents, and fill it with "end" after its first."""

        def step_back(later: Any, now: Any) -> Any:
            return tuple(shaped_like(later[1], _pick(part, later[1])) for part in now)

        last = tf.zeros_like(outputs.parent_ids[0]) + tf.range(self._width)
        ids, _ = tf.scan(step_back, (outputs.predicted_ids, outputs.parent_ids), (last, last), reverse=True)
        has_ended = tf.cumsum(tf.cast(tf.equal(ids, self._end), tf.int32)) > 0
        return FinalBeamSearchDecoderOutput(tf.where_v2(has_ended, self._end, ids), outputs), final_state
