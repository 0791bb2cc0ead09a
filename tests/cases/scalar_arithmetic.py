"""Fetched scalars add up and print as they did under NumPy 1."""

import tensorflow as tf

x = tf.placeholder(tf.float32)
third = x / 3
count = tf.size(x)
with tf.Session() as sess:
    total = 0
    for i in range(1000):
        total += sess.run(third, {x: i})
    print("mean {0}".format(total / 1000))
    print(sess.run([third, count], {x: 1}))
    print({"third": sess.run(third, {x: 2})})
print(x.shape, tf.placeholder(tf.float32, [None, 3]).shape, tf.zeros([2, 3]).get_shape()[1].value)
