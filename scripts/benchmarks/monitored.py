"""Small steps in a MonitoredTrainingSession."""

import time

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
rows, targets = random.rand(640, 10).astype("float32"), random.rand(640, 1).astype("float32")
x, y = tf.placeholder(tf.float32, [None, 10]), tf.placeholder(tf.float32, [None, 1])
w, b = tf.Variable(tf.zeros([10, 1])), tf.Variable(0.0)
loss = tf.reduce_mean(tf.square(tf.matmul(x, w) + b - y))
train = tf.train.GradientDescentOptimizer(0.01).minimize(loss, tf.train.get_or_create_global_step())
with tf.train.MonitoredTrainingSession(hooks=[tf.train.StopAtStepHook(last_step=4000)]) as sess:
    start = time.time()
    while not sess.should_stop():
        _, value = sess.run([train, loss], {x: rows[:32], y: targets[:32]})
    print("%.4f" % value)
    print("seconds", time.time() - start)
