"""Small steps through `run()` and `eval()` of the ops themselves."""

import time

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
rows, targets = random.rand(640, 10).astype("float32"), random.rand(640, 1).astype("float32")
x, y = tf.placeholder(tf.float32, [None, 10]), tf.placeholder(tf.float32, [None, 1])
w, b = tf.Variable(tf.zeros([10, 1])), tf.Variable(0.0)
loss = tf.reduce_mean(tf.square(tf.matmul(x, w) + b - y))
train = tf.train.GradientDescentOptimizer(0.01).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start = time.time()
    for step in range(2000):
        feeds = {x: rows[:32], y: targets[:32]}
        train.run(feeds)
        value = loss.eval(feeds) + b.eval()
    print("%.4f" % value)
    print("seconds", time.time() - start)
