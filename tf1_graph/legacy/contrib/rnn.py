"""tf.contrib.rnn's own cells. Their class names decide their variables' names."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Tensor

_cells = tf.nn.rnn_cell


def linear(inputs: Sequence[Tensor], size: int) -> Tensor:
    """`concat(inputs)·kernel + bias`, with the two variables in the current scope."""
    dtype = inputs[0].dtype
    kernel = tf.get_variable("kernel", [sum(int(part.shape[1]) for part in inputs), size], dtype)
    bias = tf.get_variable("bias", [size], dtype, tf.constant_initializer(0.0, dtype))
    return tf.nn.bias_add(tf.matmul(inputs[0] if len(inputs) == 1 else tf.concat(inputs, 1), kernel), bias)


class _Wrapper(_cells.RNNCell):  # type: ignore[name-defined]
    def __init__(self, cell: Any, size: int, activation: Callable[[Tensor], Tensor] | None = None) -> None:
        super().__init__()
        if size < 1:
            raise ValueError(f"{type(self).__name__} needs a size of at least 1, not {size}")
        self._cell, self._size, self._activation = cell, size, activation

    state_size = property(lambda self: self._cell.state_size)
    output_size = property(lambda self: self._cell.output_size)

    def zero_state(self, batch_size: Any, dtype: Any) -> Any:
        return self._cell.zero_state(batch_size, dtype)

    def _project(self, values: Tensor) -> Tensor:
        with tf.variable_scope(tf.get_variable_scope(), reuse=tf.AUTO_REUSE, auxiliary_name_scope=False):
            projected = linear([values], self._size)
        return self._activation(projected) if self._activation else projected


class OutputProjectionWrapper(_Wrapper):
    def __init__(
        self, cell: Any, output_size: int, activation: Any = None, reuse: bool | None = None
    ) -> None:
        super().__init__(cell, output_size, activation)

    output_size = property(lambda self: self._size)

    def call(self, inputs: Tensor, state: Any) -> Any:
        output, state = self._cell(inputs, state)
        return self._project(output), state


class InputProjectionWrapper(_Wrapper):
    def __init__(
        self,
        cell: Any,
        num_proj: int,
        activation: Any = None,
        input_size: Any = None,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(cell, num_proj, activation)

    def call(self, inputs: Tensor, state: Any) -> Any:
        return self._cell(self._project(inputs), state)


class EmbeddingWrapper(_Wrapper):
    def __init__(
        self,
        cell: Any,
        embedding_classes: int,
        embedding_size: int,
        initializer: Any = None,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(cell, embedding_size)
        self._classes, self._initializer = embedding_classes, initializer

    def call(self, inputs: Tensor, state: Any) -> Any:
        unit_variance = tf.random_uniform_initializer(-math.sqrt(3), math.sqrt(3))
        initializer = self._initializer or tf.get_variable_scope().initializer or unit_variance
        table = tf.get_variable(
            "embedding", [self._classes, self._size], tf.nest.flatten(state)[0].dtype, initializer
        )
        return self._cell(tf.nn.embedding_lookup(table, tf.reshape(inputs, [-1])), state)


def LSTMBlockCell(
    num_units: int,
    forget_bias: float = 1.0,
    cell_clip: float | None = None,
    use_peephole: bool = False,
    dtype: Any = None,
    reuse: bool | None = None,
    name: str = "lstm_cell",
) -> Any:
    """It was LSTMCell in one kernel, with the same equations and variables."""
    clip = cell_clip if cell_clip and cell_clip > 0 else None
    return _cells.LSTMCell(
        num_units, use_peephole, clip, forget_bias=forget_bias, reuse=reuse, name=name, dtype=dtype
    )


class LayerNormBasicLSTMCell(_cells.RNNCell):  # type: ignore[name-defined]
    """An LSTM that normalises each gate and the new state, and drops out only the candidate."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        input_size: Any = None,
        activation: Any = tf.tanh,
        layer_norm: bool = True,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
        dropout_keep_prob: Any = 1.0,
        dropout_prob_seed: int | None = None,
        reuse: bool | None = None,
    ) -> None:
        super().__init__(_reuse=reuse)
        self._units, self._forget_bias, self._activation = num_units, forget_bias, activation
        self._normalizes, self._gain, self._shift = layer_norm, norm_gain, norm_shift
        self._keep, self._seed = dropout_keep_prob, dropout_prob_seed

    state_size = property(lambda self: _cells.LSTMStateTuple(self._units, self._units))
    output_size = property(lambda self: self._units)

    def _normalized(self, values: Tensor, scope: str) -> Tensor:
        if not self._normalizes:
            return values
        with tf.variable_scope(scope):
            gain = tf.get_variable("gamma", [self._units], values.dtype, tf.constant_initializer(self._gain))
            shift = tf.get_variable("beta", [self._units], values.dtype, tf.constant_initializer(self._shift))
        mean, variance = tf.nn.moments(values, [1], keep_dims=True)
        return tf.nn.batch_normalization(values, mean, variance, shift, gain, 1e-12)

    def call(self, inputs: Tensor, state: Any) -> Any:
        memory, output = state
        joined = tf.concat([inputs, output], 1)
        gates = tf.matmul(joined, tf.get_variable("kernel", [joined.shape[1], 4 * self._units], joined.dtype))
        if not self._normalizes:
            gates = tf.nn.bias_add(gates, tf.get_variable("bias", [4 * self._units], joined.dtype))
        scopes = ("input", "transform", "forget", "output")
        enter, candidate, forget, leave = map(self._normalized, tf.split(gates, 4, 1), scopes)
        candidate = self._activation(candidate)
        if not isinstance(self._keep, float) or self._keep < 1:
            candidate = tf.nn.dropout(candidate, self._keep, seed=self._seed)
        memory = memory * tf.sigmoid(forget + self._forget_bias) + tf.sigmoid(enter) * candidate
        memory = self._normalized(memory, "state")
        output = self._activation(memory) * tf.sigmoid(leave)
        return output, _cells.LSTMStateTuple(memory, output)


def _stack(run: Callable[..., Any], cells: Any, starts: Any, inputs: Any, scope: str | None) -> Any:
    """Each layer reads both directions of the one below."""
    if len({len(part) for part in (*cells, *filter(None, starts))}) != 1:
        raise ValueError("there must be as many backward cells and initial states as forward cells")
    states = []
    with tf.variable_scope(scope or "stack_bidirectional_rnn"):
        for depth, pair in enumerate(zip(*cells, strict=True)):
            with tf.variable_scope(f"cell_{depth}") as layer:
                inputs, *last = run(
                    pair, inputs, [start[depth] if start else None for start in starts], layer
                )
            states.append(last)
    return inputs, *map(tuple, zip(*states, strict=True))


def stack_bidirectional_rnn(
    cells_fw: Any,
    cells_bw: Any,
    inputs: Any,
    initial_states_fw: Any = None,
    initial_states_bw: Any = None,
    dtype: Any = None,
    sequence_length: Any = None,
    scope: str | None = None,
) -> Any:
    def run(pair: Any, inputs: Any, starts: Any, layer: Any) -> Any:
        return tf.nn.static_bidirectional_rnn(*pair, inputs, *starts, dtype, sequence_length, layer)

    return _stack(run, (cells_fw, cells_bw), (initial_states_fw, initial_states_bw), inputs, scope)


def stack_bidirectional_dynamic_rnn(
    cells_fw: Any,
    cells_bw: Any,
    inputs: Any,
    initial_states_fw: Any = None,
    initial_states_bw: Any = None,
    dtype: Any = None,
    sequence_length: Any = None,
    parallel_iterations: int | None = None,
    time_major: bool = False,
    scope: str | None = None,
    swap_memory: bool = False,
) -> Any:
    def run(pair: Any, inputs: Any, starts: Any, layer: Any) -> Any:
        outputs, last = tf.nn.bidirectional_dynamic_rnn(
            *pair, inputs, sequence_length, *starts, dtype, parallel_iterations, swap_memory, time_major
        )
        return tf.concat(outputs, 2), *last

    return _stack(run, (cells_fw, cells_bw), (initial_states_fw, initial_states_bw), inputs, scope)
