"""Small steps that are fed nested lists."""

import time

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
rows, targets = random.rand(32, 10).tolist(), random.rand(32, 1).tolist()
x, y = tf.placeholder(tf.float32, [None, 10]), tf.placeholder(tf.float32, [None, 1])
w, b = tf.Variable(tf.zeros([10, 1])), tf.Variable(0.0)
loss = tf.reduce_mean(tf.square(tf.matmul(x, w) + b - y))
train = tf.train.GradientDescentOptimizer(0.01).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start = time.time()
    for step in range(4000):
        _, value = sess.run([train, loss], {x: rows, y: targets})
    print("%.4f" % value)
    print("seconds", time.time() - start)
