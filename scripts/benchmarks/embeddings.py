"""Small steps that look rows up in an embedding, and update only those."""

import time

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
users, items, ratings = random.randint(5000, size=(3, 100, 32))
user, item, rating = (tf.placeholder(kind, [None]) for kind in (tf.int32, tf.int32, tf.float32))
left, right = (tf.Variable(random.normal(0, 0.1, (5000, 16)).astype("float32")) for _ in range(2))
guess = tf.reduce_sum(tf.nn.embedding_lookup(left, user) * tf.nn.embedding_lookup(right, item), 1)
loss = tf.reduce_mean(tf.square(guess - rating / 1000))
train = tf.train.AdagradOptimizer(0.05).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start = time.time()
    for step in range(4000):
        at = step % 100
        _, value = sess.run([train, loss], {user: users[at], item: items[at], rating: ratings[at]})
    print("%.4f" % value)
    print("seconds", time.time() - start)
