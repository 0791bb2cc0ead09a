"""Building a graph of 60 layers with its gradients, and running it once."""

import time

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
start = time.time()
net = x = tf.placeholder(tf.float32, [None, 8])
for layer in range(60):
    weights = tf.Variable(random.normal(0, 0.1, (8, 8)).astype("float32"))
    net += tf.tanh(tf.matmul(net, weights) + tf.Variable(tf.zeros([8])))
loss = tf.reduce_mean(tf.square(net))
train = tf.train.AdamOptimizer().minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    _, value = sess.run([train, loss], {x: random.rand(4, 8)})
    print("%.4f" % value)
    print("seconds", time.time() - start)
