"""contrib's cells, decoders and sequence losses: their variables' names and their values."""

import zlib

import numpy as np
import tensorflow as tf
from tensorflow.contrib import legacy_seq2seq, rnn, seq2seq


def show(label, fetches):
    """With weights that follow from their names, so that only the maths is compared."""
    with tf.Session() as sess:
        for variable in tf.global_variables():
            random = np.random.RandomState(zlib.crc32(variable.op.name.encode()))
            variable.load(random.uniform(-1, 1, variable.shape.as_list()), sess)
        values = tf.nest.flatten(sess.run(fetches))
    print(label, sorted(variable.op.name for variable in tf.global_variables()))
    for value in values:
        weighted = np.ravel(value) * np.cos(np.arange(np.size(value)))
        print("   ", np.shape(value), "%.3f" % (weighted.sum() + 1e-6))
    tf.reset_default_graph()


ROWS = np.sin(np.arange(24)).reshape(2, 3, 4).astype("float32")
IDS, LENGTHS = np.array([[1, 2, 3], [4, 0, 2]], "int32"), [3, 2]

for make in [
    lambda: rnn.LSTMBlockCell(2),
    lambda: rnn.LayerNormBasicLSTMCell(3),
    lambda: rnn.LayerNormBasicLSTMCell(3, layer_norm=False),
    lambda: rnn.InputProjectionWrapper(rnn.OutputProjectionWrapper(rnn.GRUCell(2), 3, tf.tanh), 2),
]:
    show("cell", tf.nn.dynamic_rnn(make(), tf.constant(ROWS), LENGTHS, dtype=tf.float32))
pairs = lambda: [[rnn.GRUCell(2), rnn.GRUCell(3)] for _ in range(2)]
show("stack", rnn.stack_bidirectional_dynamic_rnn(*pairs(), tf.constant(ROWS), dtype=tf.float32))
show("stack", rnn.stack_bidirectional_rnn(*pairs(), tf.unstack(ROWS, axis=1), dtype=tf.float32))

weights = lambda: tf.sequence_mask(LENGTHS, dtype=tf.float32) * 0.5
for flags in [(1, 1, 0, 0), (1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 0, 0), (0, 0, 1, 1), (0, 0, 1, 0)]:
    show("loss", seq2seq.sequence_loss(tf.constant(ROWS), tf.constant(IDS % 4), weights(), *flags))


def attending(mechanism, copies=1, history=False, **options):
    memory, lengths = seq2seq.tile_batch((tf.constant(ROWS), tf.constant(LENGTHS)), copies)
    cell = seq2seq.AttentionWrapper(rnn.LSTMCell(3), mechanism(3, memory, lengths, **options), 2, history)
    return cell, cell.zero_state(2 * copies, tf.float32)


table = lambda: tf.get_variable("table", [5, 4])
for mechanism, options in [
    (seq2seq.LuongAttention, {}),
    (seq2seq.LuongAttention, {"scale": True}),
    (seq2seq.BahdanauAttention, {}),
    (seq2seq.BahdanauAttention, {"normalize": True}),
]:
    cell, start = attending(mechanism, history=True, **options)
    helper = seq2seq.TrainingHelper(tf.contrib.layers.embed_sequence(IDS, 5, 4), LENGTHS)
    decoder = seq2seq.BasicDecoder(cell, helper, start, tf.layers.Dense(5))
    outputs, state, lengths = seq2seq.dynamic_decode(decoder, impute_finished=bool(options))
    slopes = tf.gradients(outputs.rnn_output, tf.trainable_variables("memory_layer"))
    show("training", [outputs, state.cell_state, state.alignment_history.stack(), lengths, slopes])

for end in range(3):
    cell, start = attending(seq2seq.LuongAttention)
    helper = seq2seq.GreedyEmbeddingHelper(table(), [1, 2], end)
    decoder = seq2seq.BasicDecoder(cell, helper, start, tf.layers.Dense(5))
    show("greedy", seq2seq.dynamic_decode(decoder, maximum_iterations=4)[::2])

    cell, start = attending(seq2seq.BahdanauAttention, copies=3)
    decoder = seq2seq.BeamSearchDecoder(cell, table(), [1, 2], end, start, 3, tf.layers.Dense(5), end / 2)
    outputs, state, lengths = seq2seq.dynamic_decode(decoder, maximum_iterations=4)
    show("beams", [outputs, state.log_probs, state.lengths, lengths])

steps = lambda values: tf.unstack(values, axis=1)
for model in (legacy_seq2seq.basic_rnn_seq2seq, legacy_seq2seq.tied_rnn_seq2seq):
    show("legacy", model(steps(ROWS), steps(ROWS), rnn.BasicLSTMCell(2)))
for model in (legacy_seq2seq.embedding_rnn_seq2seq, legacy_seq2seq.embedding_attention_seq2seq):
    for feeds in (lambda: False, lambda: True, lambda: tf.constant(True)):
        show("legacy", model(steps(IDS), steps(IDS), rnn.LSTMCell(2), 5, 5, 3, feed_previous=feeds()))
model = lambda *both: legacy_seq2seq.embedding_attention_seq2seq(*both, rnn.GRUCell(2), 5, 5, 3, 2)
buckets = [(2, 2), (3, 3)]
show("buckets", legacy_seq2seq.model_with_buckets(*[steps(IDS)] * 3, steps(weights()), buckets, model)[1])
