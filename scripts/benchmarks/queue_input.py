"""Small steps whose batches come from a queue runner."""

import time

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
rows, targets = random.rand(640, 10).astype("float32"), random.rand(640, 1).astype("float32")
x, y = tf.train.batch([rows, targets], 32, capacity=1280, enqueue_many=True)
w, b = tf.Variable(tf.zeros([10, 1])), tf.Variable(0.0)
loss = tf.reduce_mean(tf.square(tf.matmul(x, w) + b - y))
train = tf.train.GradientDescentOptimizer(0.01).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start = time.time()
    coordinator = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(coord=coordinator)
    for step in range(3000):
        _, value = sess.run([train, loss])
    coordinator.request_stop()
    coordinator.join(threads)
    print("%.4f" % value)
    print("seconds", time.time() - start)
