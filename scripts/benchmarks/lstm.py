"""An LSTM that reads MNIST-shaped batches row by row."""

import time

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
images, digits = random.rand(2000, 784).astype("float32"), np.eye(10)[random.randint(10, size=2000)]
weights = lambda *shape: tf.Variable(random.normal(0, 0.05, shape).astype("float32"))
x, y = tf.placeholder(tf.float32, [None, 784]), tf.placeholder(tf.float32, [None, 10])
cell = tf.nn.rnn_cell.LSTMCell(64, initializer=tf.random_normal_initializer(0, 0.05, seed=0))
outputs, _ = tf.nn.dynamic_rnn(cell, tf.reshape(x, [-1, 28, 28]), dtype=tf.float32)
logits = tf.matmul(outputs[:, -1], weights(64, 10)) + weights(10)
loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(logits=logits, labels=y))
train = tf.train.AdamOptimizer(0.001).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start = time.time()
    for step in range(200):
        rows = slice(step % 20 * 100, step % 20 * 100 + 100)
        _, value = sess.run([train, loss], feed_dict={x: images[rows], y: digits[rows]})
        if step == 10:
            print("%.3f" % value)
    print("seconds", time.time() - start)
