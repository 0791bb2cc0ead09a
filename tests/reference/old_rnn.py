"""RNNs whose variables 0.12 named otherwise. `old_rnn.py FOLDER` saves them; it runs on real 0.12."""

import os
import sys

import numpy as np
import tensorflow as tf


def network():
    cells = tf.nn.rnn_cell
    x = tf.constant(np.linspace(-1, 1, 12).reshape(2, 3, 2), tf.float32)
    stack = cells.MultiRNNCell(
        [cells.BasicLSTMCell(2), cells.GRUCell(2), cells.LSTMCell(2), cells.BasicRNNCell(2)]
    )
    x, _ = tf.nn.dynamic_rnn(stack, x, dtype=tf.float32)
    outputs = tf.nn.bidirectional_rnn(
        cells.GRUCell(2), cells.GRUCell(2), tf.unpack(x, axis=1), dtype=tf.float32
    )[0]
    tf.train.AdamOptimizer().minimize(tf.reduce_sum(outputs[-1]))
    return outputs[-1]


if __name__ == "__main__":
    y = network()
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        tf.train.Saver().save(
            sess, os.path.join(sys.argv[1], "rnn"), write_meta_graph=False, write_state=False
        )
        np.savetxt(os.path.join(sys.argv[1], "predictions.txt"), sess.run(y))
