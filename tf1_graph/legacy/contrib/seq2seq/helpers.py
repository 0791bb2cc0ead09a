"""Helpers tell a decoder what to read at each step, and when a sequence has ended."""

import functools
from collections.abc import Callable
from typing import Any

from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Tensor


def embedder(embedding: Any) -> Callable[[Tensor], Tensor]:
    return embedding if callable(embedding) else functools.partial(tf.nn.embedding_lookup, embedding)


def swap_time_and_batch(values: Tensor) -> Tensor:
    return tf.transpose(values, [1, 0, *range(2, len(values.shape))])


def _draw(logits: Tensor, seed: int | None) -> Tensor:
    return tf.random.categorical(logits, 1, tf.int32, seed)[:, 0]


class Helper:
    batch_size: Tensor
    sample_ids_shape = tf.TensorShape([])
    sample_ids_dtype = tf.int32

    def initialize(self, name: str | None = None) -> tuple[Tensor, Any]:
        """Which sequences are finished from the start, and the first inputs."""
        raise NotImplementedError

    def sample(self, time: Tensor, outputs: Any, state: Any, name: str | None = None) -> Tensor:
        return tf.argmax(outputs, -1, output_type=tf.int32)

    def next_inputs(
        self, time: Tensor, outputs: Any, state: Any, sample_ids: Tensor, name: str | None = None
    ) -> Any:
        """Which sequences are finished, the next inputs, and the next state."""
        raise NotImplementedError


class CustomHelper(Helper):
    def __init__(
        self,
        initialize_fn: Any,
        sample_fn: Any,
        next_inputs_fn: Any,
        sample_ids_shape: Any = None,
        sample_ids_dtype: Any = None,
    ) -> None:
        self._initialize, self._sample, self._next_inputs = initialize_fn, sample_fn, next_inputs_fn
        self.sample_ids_shape = tf.TensorShape(sample_ids_shape or [])
        self.sample_ids_dtype = sample_ids_dtype or tf.int32

    def initialize(self, name: str | None = None) -> tuple[Tensor, Any]:
        finished, inputs = self._initialize()
        self.batch_size = tf.size(finished)
        return finished, inputs

    def sample(self, time: Tensor, outputs: Any, state: Any, name: str | None = None) -> Tensor:
        return self._sample(time=time, outputs=outputs, state=state)

    def next_inputs(
        self, time: Tensor, outputs: Any, state: Any, sample_ids: Tensor, name: str | None = None
    ) -> Any:
        return self._next_inputs(time=time, outputs=outputs, state=state, sample_ids=sample_ids)


class TrainingHelper(Helper):
    """Reads the true sequence."""

    def __init__(
        self, inputs: Tensor, sequence_length: Tensor, time_major: bool = False, name: str | None = None
    ) -> None:
        self.inputs = tf.convert_to_tensor(inputs)
        self.sequence_length = tf.cast(sequence_length, tf.int32)
        self.batch_size = tf.size(self.sequence_length)
        steps = self.inputs if time_major else swap_time_and_batch(self.inputs)
        self._blank = tf.zeros_like(steps[0])
        self._steps = tf.TensorArray(steps.dtype, tf.shape(steps)[0], element_shape=steps.shape[1:]).unstack(
            steps
        )

    def _read(self, time: Any) -> tuple[Tensor, Tensor]:
        finished = time >= self.sequence_length
        return finished, tf.cond(tf.reduce_all(finished), lambda: self._blank, lambda: self._steps.read(time))

    def initialize(self, name: str | None = None) -> tuple[Tensor, Any]:
        return self._read(0)

    def next_inputs(
        self, time: Tensor, outputs: Any, state: Any, sample_ids: Tensor, name: str | None = None
    ) -> Any:
        return *self._read(time + 1), state


class ScheduledEmbeddingTrainingHelper(TrainingHelper):
    """Now and then reads its own draw instead of the truth. A sample of -1 marks a step that did not."""

    def __init__(
        self,
        inputs: Tensor,
        sequence_length: Tensor,
        embedding: Any,
        sampling_probability: Any,
        time_major: bool = False,
        seed: int | None = None,
        scheduling_seed: int | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(inputs, sequence_length, time_major)
        self._embed, self._probability = embedder(embedding), sampling_probability
        self._seed, self._scheduling_seed = seed, scheduling_seed

    def sample(self, time: Tensor, outputs: Any, state: Any, name: str | None = None) -> Tensor:
        draws = tf.random_uniform([self.batch_size], seed=self._scheduling_seed) < self._probability
        return tf.where(draws, _draw(outputs, self._seed), tf.fill([self.batch_size], -1))

    def next_inputs(
        self, time: Tensor, outputs: Any, state: Any, sample_ids: Tensor, name: str | None = None
    ) -> Any:
        finished, truth = self._read(time + 1)
        return finished, tf.where(sample_ids >= 0, self._embed(tf.maximum(sample_ids, 0)), truth), state


class InferenceHelper(Helper):
    """Reads its own samples."""

    def __init__(
        self,
        sample_fn: Any,
        sample_shape: Any,
        sample_dtype: Any,
        start_inputs: Tensor,
        end_fn: Any,
        next_inputs_fn: Any = None,
    ) -> None:
        self._sample, self._is_end, self._as_inputs = sample_fn, end_fn, next_inputs_fn or tf.identity
        self.sample_ids_shape, self.sample_ids_dtype = tf.TensorShape(sample_shape), sample_dtype
        self._start = tf.convert_to_tensor(start_inputs)
        self.batch_size = tf.shape(self._start)[0]

    def initialize(self, name: str | None = None) -> tuple[Tensor, Any]:
        return tf.fill([self.batch_size], False), self._start

    def sample(self, time: Tensor, outputs: Any, state: Any, name: str | None = None) -> Tensor:
        return self._sample(outputs)

    def next_inputs(
        self, time: Tensor, outputs: Any, state: Any, sample_ids: Tensor, name: str | None = None
    ) -> Any:
        return self._is_end(sample_ids), self._as_inputs(sample_ids), state


class GreedyEmbeddingHelper(InferenceHelper):
    def __init__(self, embedding: Any, start_tokens: Any, end_token: Any) -> None:
        embed = embedder(embedding)
        start = embed(tf.convert_to_tensor(start_tokens, tf.int32))
        super().__init__(self._choose, [], tf.int32, start, lambda ids: tf.equal(ids, end_token), embed)

    def _choose(self, logits: Tensor) -> Tensor:
        return tf.argmax(logits, -1, output_type=tf.int32)


class SampleEmbeddingHelper(GreedyEmbeddingHelper):
    def __init__(
        self,
        embedding: Any,
        start_tokens: Any,
        end_token: Any,
        softmax_temperature: Any = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(embedding, start_tokens, end_token)
        self._temperature, self._seed = softmax_temperature, seed

    def _choose(self, logits: Tensor) -> Tensor:
        return _draw(logits if self._temperature is None else logits / self._temperature, self._seed)
