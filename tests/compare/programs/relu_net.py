"""A network whose training amplifies rounding, until two correct runs share no digit."""

import sys

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
rows, labels = random.rand(1000, 200).astype("float32"), random.randint(10, size=1000)
x, y = tf.placeholder(tf.float32, [None, 200]), tf.placeholder(tf.int64, [None])
net = x
for size in (128, 128, 10):
    net = tf.layers.dense(net, size, tf.nn.relu if size > 10 else None)
loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels=y, logits=net))
train = tf.train.AdamOptimizer(float(sys.argv[1])).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for step in range(200):
        batch = slice(step % 10 * 100, step % 10 * 100 + 100)
        sess.run([train, loss], {x: rows[batch], y: labels[batch]})
