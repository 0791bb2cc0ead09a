"""One feed_dict step of a linear regression, where the cost of the call is all there is."""

import time

import numpy as np
import tensorflow as tf

x, y = tf.placeholder(tf.float32), tf.placeholder(tf.float32)
w, b = tf.Variable(0.0), tf.Variable(0.0)
loss = tf.square(x * w + b - y)
train = tf.train.GradientDescentOptimizer(0.01).minimize(loss)
samples = np.random.RandomState(0).rand(20000, 2)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start = time.time()
    for a, c in samples:
        _, value = sess.run([train, loss], feed_dict={x: a, y: c})
    print("%.6f %.6f" % tuple(sess.run([w, b])))
    print("seconds", time.time() - start)
