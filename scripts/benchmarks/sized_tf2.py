"""The port of sized.py."""

import sys

import numpy as np
import tensorflow as tf

xs = np.linspace(0, 1, 50, dtype="float32")
w, b = tf.Variable(0.0, name="w"), tf.Variable(0.0, name="b")


@tf.function
def train(x, y):
    with tf.GradientTape() as tape:
        loss = tf.square(x * w + b - y)
    for variable, gradient in zip([w, b], tape.gradient(loss, [w, b])):
        variable.assign_sub(0.01 * gradient)


for step in range(int(sys.argv[1])):
    train(tf.constant(xs[step % 50]), tf.constant(xs[step % 7]))
