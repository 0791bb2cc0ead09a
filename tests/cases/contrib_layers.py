"""contrib's defaults are part of the maths: uniform Xavier, halved L2, ReLU, batch norm without gamma."""

import numpy as np
import tensorflow as tf
from tensorflow.contrib import layers, rnn

tf.set_random_seed(5)
x = tf.constant(np.arange(12).reshape(4, 3) / 10.0, tf.float32)
w = tf.get_variable("w", [3, 2], initializer=layers.xavier_initializer())
seeded = tf.get_variable("seeded", [2, 2], initializer=layers.xavier_initializer(seed=0))
hidden = layers.fully_connected(x, 2)
normed = layers.batch_norm(hidden, is_training=True)
outputs, _ = rnn.static_rnn(rnn.BasicLSTMCell(2), [x, x], dtype=tf.float32)
penalty = layers.l2_regularizer(0.1)(w)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for value in sess.run([w, seeded, hidden, normed, outputs[-1], penalty]):
        print(" ".join("%.4f" % number for number in np.ravel(value)))
print([variable.name for variable in tf.global_variables()])
