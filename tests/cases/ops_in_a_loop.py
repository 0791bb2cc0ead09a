"""Ops built inside the loop: each new Adam has its own slots, and each new random op its own draw."""

import tensorflow as tf

tf.set_random_seed(1)
w = tf.Variable(3.0)
cost = tf.square(w)
with tf.Session() as sess:
    sess.run(w.initializer)
    for step in range(4):
        sess.run(tf.train.GradientDescentOptimizer(0.1 / (step + 1)).minimize(cost))
        sess.run(tf.assign(w, w + step))
        adam = tf.train.AdamOptimizer(0.1)
        update = adam.minimize(cost)
        sess.run(tf.variables_initializer(adam.variables()))
        sess.run(update)
        print("%.5f %.5f" % (sess.run(w), sess.run(tf.random_normal([]))), len(tf.global_variables()))
