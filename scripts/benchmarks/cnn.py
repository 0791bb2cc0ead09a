"""A two-layer convolutional net on MNIST-shaped batches."""

import time

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
images, digits = random.rand(2000, 784).astype("float32"), np.eye(10)[random.randint(10, size=2000)]
weights = lambda *shape: tf.Variable(random.normal(0, 0.05, shape).astype("float32"))
x, y = tf.placeholder(tf.float32, [None, 784]), tf.placeholder(tf.float32, [None, 10])
net = tf.reshape(x, [-1, 28, 28, 1])
for inputs, outputs in [(1, 32), (32, 64)]:
    net = tf.nn.relu(
        tf.nn.conv2d(net, weights(3, 3, inputs, outputs), [1, 1, 1, 1], "SAME") + weights(outputs)
    )
    net = tf.nn.max_pool(net, [1, 2, 2, 1], [1, 2, 2, 1], "SAME")
logits = tf.matmul(tf.reshape(net, [-1, 7 * 7 * 64]), weights(7 * 7 * 64, 10)) + weights(10)
loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(logits=logits, labels=y))
train = tf.train.AdamOptimizer(0.001).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start = time.time()
    for step in range(60):
        rows = slice(step % 20 * 100, step % 20 * 100 + 100)
        _, value = sess.run([train, loss], feed_dict={x: images[rows], y: digits[rows]})
        if step == 10:
            print("%.3f" % value)
    print("seconds", time.time() - start)
