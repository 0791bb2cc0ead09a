"""A two-layer perceptron on MNIST-shaped batches."""

import time

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
images, digits = random.rand(2000, 784).astype("float32"), np.eye(10)[random.randint(10, size=2000)]
weights = lambda *shape: tf.Variable(random.normal(0, 0.05, shape).astype("float32"))
x, y = tf.placeholder(tf.float32, [None, 784]), tf.placeholder(tf.float32, [None, 10])
hidden = tf.nn.relu(tf.matmul(x, weights(784, 256)) + weights(256))
hidden = tf.nn.relu(tf.matmul(hidden, weights(256, 256)) + weights(256))
logits = tf.matmul(hidden, weights(256, 10)) + weights(10)
loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(logits=logits, labels=y))
train = tf.train.AdamOptimizer(0.001).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start = time.time()
    for step in range(1000):
        rows = slice(step % 20 * 100, step % 20 * 100 + 100)
        _, value = sess.run([train, loss], feed_dict={x: images[rows], y: digits[rows]})
        if step == 10:
            print("%.3f" % value)
    print("seconds", time.time() - start)
