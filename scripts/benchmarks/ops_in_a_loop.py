"""A beginner's loop: it builds an assignment and an argmax at every step."""

import time

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
points, classes = random.rand(64, 4), random.randint(3, size=64)
x = tf.placeholder(tf.float32, [None, 4])
rate = tf.Variable(0.0, trainable=False)
logits = tf.matmul(x, tf.Variable(tf.zeros([4, 3])))
loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(logits=logits, labels=classes))
train = tf.train.GradientDescentOptimizer(rate).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start = time.time()
    for step in range(500):
        sess.run(tf.assign(rate, 0.5 / (1 + step / 100)))
        _, value = sess.run([train, loss], {x: points})
        guesses = tf.argmax(logits, 1).eval({x: points})
    print("%.5f %d" % (value, np.sum(guesses == classes)))
    print("seconds", time.time() - start)
