"""A variable fetched beside its training op has the updated value; the cost is the one before it."""

import tensorflow as tf

x, y = tf.placeholder(tf.float32, [None]), tf.placeholder(tf.float32, [None])
w, b = tf.Variable([0.5]), tf.Variable([1.0])
cost = tf.reduce_mean(tf.square(x * w + b - y))
train = tf.train.GradientDescentOptimizer(0.05).minimize(cost)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for _ in range(4):
        value, weight, bias, _ = sess.run([cost, w, b, train], {x: [1, 2, 3], y: [2, 4, 6]})
        print("%.5f %.5f %.5f" % (value, weight[0], bias[0]))
