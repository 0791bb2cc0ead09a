"""Attention over an encoder's outputs. The scopes and layer names are 1.15's, for its checkpoints."""

import math
from typing import Any, NamedTuple

from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Tensor


def hardmax(logits: Tensor, name: str | None = None) -> Tensor:
    logits = tf.convert_to_tensor(logits)
    return tf.one_hot(tf.argmax(logits, -1), tf.shape(logits)[-1], dtype=logits.dtype, name=name)


class AttentionMechanism:
    """Called with a query and its state, it gives each step of the memory a weight."""

    def __init__(
        self,
        units: int,
        memory: Tensor,
        lengths: Any,
        probability_fn: Any,
        mask_value: Any,
        dtype: Any,
        custom_key_value_fn: Any,
    ) -> None:
        memory = tf.convert_to_tensor(memory)
        self._probabilities = probability_fn or tf.nn.softmax
        self._mask_value = -math.inf if mask_value is None else mask_value
        self._mask = None if lengths is None else tf.sequence_mask(lengths, tf.shape(memory)[1])
        self.values = memory if self._mask is None else memory * tf.cast(self._mask, memory.dtype)[:, :, None]
        self.memory_layer = tf.layers.Dense(units, use_bias=False, name="memory_layer", dtype=dtype)
        self.keys = self.memory_layer(self.values)
        if custom_key_value_fn:
            self.keys, self.values = custom_key_value_fn(self.keys, self.values)
        self.batch_size = self.keys.shape[0].value or tf.shape(self.keys)[0]
        self.alignments_size = self.state_size = self.keys.shape[1].value or tf.shape(self.keys)[1]

    def initial_alignments(self, batch_size: Any, dtype: Any) -> Tensor:
        return tf.zeros([batch_size, self.alignments_size], dtype)

    initial_state = initial_alignments

    def _score(self, query: Tensor) -> Tensor:
        raise NotImplementedError

    def __call__(self, query: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        scores = self._score(query)
        if self._mask is not None:
            scores = tf.where(self._mask, scores, self._mask_value * tf.ones_like(scores))
        alignments = self._probabilities(scores)
        return alignments, alignments


class LuongAttention(AttentionMechanism):
    """The score is `key·query`."""

    def __init__(
        self,
        num_units: int,
        memory: Tensor,
        memory_sequence_length: Any = None,
        scale: bool = False,
        probability_fn: Any = None,
        score_mask_value: Any = None,
        dtype: Any = None,
        custom_key_value_fn: Any = None,
        name: str = "LuongAttention",
    ) -> None:
        super().__init__(
            num_units,
            memory,
            memory_sequence_length,
            probability_fn,
            score_mask_value,
            dtype,
            custom_key_value_fn,
        )
        self._scales = scale

    def _score(self, query: Tensor) -> Tensor:
        with tf.variable_scope(None, "luong_attention"):
            scores = tf.matmul(query[:, None], self.keys, transpose_b=True)[:, 0]
            return (
                scores * tf.get_variable("attention_g", [], query.dtype, tf.ones_initializer())
                if self._scales
                else scores
            )


class BahdanauAttention(AttentionMechanism):
    """The score is `v·tanh(key + W·query)`."""

    def __init__(
        self,
        num_units: int,
        memory: Tensor,
        memory_sequence_length: Any = None,
        normalize: bool = False,
        probability_fn: Any = None,
        score_mask_value: Any = None,
        dtype: Any = None,
        custom_key_value_fn: Any = None,
        name: str = "BahdanauAttention",
    ) -> None:
        super().__init__(
            num_units,
            memory,
            memory_sequence_length,
            probability_fn,
            score_mask_value,
            dtype,
            custom_key_value_fn,
        )
        self.query_layer = tf.layers.Dense(num_units, use_bias=False, name="query_layer", dtype=dtype)
        self._units, self._normalizes = num_units, normalize

    def _score(self, query: Tensor) -> Tensor:
        with tf.variable_scope(None, "bahdanau_attention"):
            joined = self.keys + self.query_layer(query)[:, None]
            v = tf.get_variable("attention_v", [self._units], query.dtype)
            if self._normalizes:
                length = tf.get_variable(
                    "attention_g", [], query.dtype, tf.constant_initializer(self._units**-0.5)
                )
                joined += tf.get_variable("attention_b", [self._units], query.dtype, tf.zeros_initializer())
                v = length * v * tf.rsqrt(tf.reduce_sum(tf.square(v)))
            return tf.reduce_sum(v * tf.tanh(joined), 2)


class AttentionWrapperState(NamedTuple):
    cell_state: Any
    attention: Any
    time: Any
    alignments: Any
    alignment_history: Any
    attention_state: Any

    def clone(self, **changes: Any) -> "AttentionWrapperState":
        return self._replace(**changes)


def _attend(mechanism: Any, output: Tensor, state: Tensor, layer: Any) -> tuple[Tensor, Tensor, Tensor]:
    alignments, state = mechanism(output, state=state)
    context = tf.matmul(alignments[:, None], mechanism.values)[:, 0]
    return context if layer is None else layer(tf.concat([output, context], 1)), alignments, state


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


class AttentionWrapper(tf.nn.rnn_cell.RNNCell):
    """A cell that reads its last attention beside its input, and then attends with its output."""

    def __init__(
        self,
        cell: Any,
        attention_mechanism: Any,
        attention_layer_size: Any = None,
        alignment_history: bool = False,
        cell_input_fn: Any = None,
        output_attention: bool = True,
        initial_cell_state: Any = None,
        name: str | None = None,
        attention_layer: Any = None,
        attention_fn: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(name=name, dtype=dtype)
        if attention_layer_size is not None:
            if attention_layer is not None:
                raise ValueError("give attention_layer_size or attention_layer, not both")
            attention_layer = [
                tf.layers.Dense(size, use_bias=False, name="attention_layer", dtype=dtype)
                for size in _listed(attention_layer_size)
            ]
        self._cell, self._mechanisms = cell, _listed(attention_mechanism)
        self._is_many = isinstance(attention_mechanism, list | tuple)
        self._projections = (
            [None] * len(self._mechanisms) if attention_layer is None else _listed(attention_layer)
        )
        self._keeps_history, self._outputs_attention = alignment_history, output_attention
        self._cell_input = cell_input_fn or (lambda inputs, attention: tf.concat([inputs, attention], -1))
        self._attend, self._initial_cell_state = attention_fn or _attend, initial_cell_state
        self._size = 0
        for mechanism, layer in zip(self._mechanisms, self._projections, strict=True):
            width = int(mechanism.values.shape[-1])
            self._size += (
                width
                if layer is None
                else int(layer.compute_output_shape([None, cell.output_size + width])[-1])
            )

    def _packed(self, parts: Any) -> Any:
        """One value per mechanism: a tuple if they were given as a list, else the one."""
        return tuple(parts) if self._is_many else next(iter(parts))

    output_size = property(lambda self: self._size if self._outputs_attention else self._cell.output_size)

    @property
    def state_size(self) -> AttentionWrapperState:
        sizes = [mechanism.alignments_size for mechanism in self._mechanisms]
        history = self._packed(size if self._keeps_history else () for size in sizes)
        return AttentionWrapperState(
            self._cell.state_size,
            self._size,
            tf.TensorShape([]),
            self._packed(sizes),
            history,
            self._packed(sizes),
        )

    def zero_state(self, batch_size: Any, dtype: Any) -> AttentionWrapperState:
        state = self._initial_cell_state
        blanks = [mechanism.initial_alignments(batch_size, dtype) for mechanism in self._mechanisms]
        return AttentionWrapperState(
            self._cell.zero_state(batch_size, dtype) if state is None else state,
            tf.zeros([batch_size, self._size], dtype),
            tf.zeros([], tf.int32),
            self._packed(blanks),
            self._packed(
                tf.TensorArray(dtype, 0, dynamic_size=True, element_shape=blank.shape)
                if self._keeps_history
                else ()
                for blank in blanks
            ),
            self._packed(mechanism.initial_state(batch_size, dtype) for mechanism in self._mechanisms),
        )

    def call(self, inputs: Tensor, state: AttentionWrapperState) -> tuple[Tensor, AttentionWrapperState]:
        output, cell_state = self._cell(self._cell_input(inputs, state.attention), state.cell_state)
        own_states, histories = (
            part if self._is_many else [part] for part in (state.attention_state, state.alignment_history)
        )
        results = map(
            self._attend, self._mechanisms, [output] * len(own_states), own_states, self._projections
        )
        attentions, alignments, own_states = zip(*results, strict=True)
        if self._keeps_history:
            histories = [past.write(state.time, now) for past, now in zip(histories, alignments, strict=True)]
        attention = tf.concat(attentions, 1)
        state = AttentionWrapperState(
            cell_state, attention, state.time + 1, *map(self._packed, (alignments, histories, own_states))
        )
        return attention if self._outputs_attention else output, state
