"""Which of the classes that tie `argmax` picks depends on what else the call computes."""

import numpy as np
import tensorflow as tf

rows = np.array([[-300, -100, -200], [100, 300, 200], [0.2, 0.1, 0.3]], np.float32)
x = tf.placeholder(tf.float32, [None, 3])
weights, bias = tf.Variable(tf.eye(3)), tf.Variable(tf.zeros([3]))
product = tf.matmul(x, weights)
activations = [tf.nn.relu, tf.nn.relu6, tf.nn.elu, tf.nn.selu, tf.nn.softplus, tf.nn.softsign, tf.nn.softmax]
activations += [tf.sigmoid, tf.tanh, tf.exp, tf.erf, tf.sign, tf.floor, tf.ceil, tf.rint, tf.round]
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for activation in activations:
        for logits in (product + bias, tf.nn.bias_add(product, bias)):
            y = activation(logits)
            direct = tf.argmax(y, 1)
            best, worst = tf.to_int32(direct), tf.to_int32(tf.argmin(y, 1))
            calls = [[best], [worst], [direct], [best, direct], [best, y], [best, tf.norm(y)], [best, logits]]
            chosen = [sess.run(fetches, {x: rows})[0] for fetches in calls]
            print(*chosen, sess.run(best, {y: rows}))

    # What lies behind a fed tensor needs no feeds of its own.
    for logits in (product + bias, tf.nn.bias_add(product, bias)):
        best = tf.argmax(tf.nn.relu(logits), 1)
        doubled = best * 2
        print(sess.run(doubled + 1, {best: [1, 2]}), sess.run(doubled + 1, {doubled: [1, 2]}))
