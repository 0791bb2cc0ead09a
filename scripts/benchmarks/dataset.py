"""Small steps whose batches come from tf.data."""

import time

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
rows, targets = random.rand(640, 10).astype("float32"), random.rand(640, 1).astype("float32")
batches = tf.data.Dataset.from_tensor_slices((rows, targets)).map(lambda x, y: (x * 2, y)).repeat().batch(8)
x, y = batches.make_one_shot_iterator().get_next()
w, b = tf.Variable(tf.zeros([10, 1])), tf.Variable(0.0)
loss = tf.reduce_mean(tf.square(tf.matmul(x, w) + b - y))
train = tf.train.GradientDescentOptimizer(0.01).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start = time.time()
    for step in range(3000):
        _, value = sess.run([train, loss])
    print("%.4f" % value)
    print("seconds", time.time() - start)
