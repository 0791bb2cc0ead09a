"""One regression at a chosen size, for timing the commands.

sized.py STEPS [SESSIONS]
"""

import sys

import numpy as np
import tensorflow as tf

steps, sessions = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1
xs = np.linspace(0, 1, 50)
for _ in range(sessions):
    tf.reset_default_graph()
    x, y = tf.placeholder(tf.float32), tf.placeholder(tf.float32)
    w, b = tf.Variable(0.0, name="w"), tf.Variable(0.0, name="b")
    loss = tf.square(x * w + b - y)
    train = tf.train.GradientDescentOptimizer(0.01).minimize(loss)
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        for step in range(steps):
            sess.run([train, loss], {x: xs[step % 50], y: xs[step % 7]})
        line = sess.run([w, b])
print("%.5f %.5f" % tuple(line))
