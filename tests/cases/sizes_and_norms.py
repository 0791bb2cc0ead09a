"""Sizes that come from an array of bytes, and builders whose arithmetic has changed."""

import numpy as np
import tensorflow as tf

tf.set_random_seed(1)
classes = np.array([0, 2, 1], np.uint8).max() + 1
x = tf.constant([[0.0, 0.0], [3.0, 4.0]])
lengths = tf.norm(x, axis=1)
tensors = [
    tf.truncated_normal([classes]),
    tf.random_uniform(shape=(classes,)),
    tf.range(classes),
    lengths,
    tf.gradients(lengths, x)[0],
    tf.linspace(-1.0, 1, 4),
    tf.eye(2, 3),
    tf.trace(x),
    tf.ones([tf.size(x), 1]),
    tf.random_normal([2]),
]
for value in tf.Session().run(tensors):
    print(value.dtype, value.shape, ["%.5g" % number for number in value.ravel()])
