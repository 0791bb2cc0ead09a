"""A graph seed fixes every draw, whatever was built before the random op."""

import tensorflow as tf

rows = lambda *shape: tf.placeholder(tf.float32, (None,) + shape)
error = lambda: tf.reduce_mean(tf.square(tf.Variable(1.0) * rows() - rows()))
BEFORE = [
    ("nothing", lambda: None),
    ("normal variable", lambda: tf.Variable(tf.random_normal([1]))),
    ("unit uniform variable", lambda: tf.Variable(tf.random_uniform([1]))),
    ("get_variable", lambda: tf.get_variable("w", [2, 2])),
    ("dropout, fed rate", lambda: tf.nn.dropout(rows(3), keep_prob=tf.placeholder(tf.float32))),
    ("dropout, fixed rate", lambda: tf.nn.dropout(rows(3), keep_prob=0.5)),
    ("dense", lambda: tf.layers.dense(rows(3), 2)),
    ("conv2d", lambda: tf.layers.conv2d(rows(8, 8, 1), 2, 3)),
    ("gradient descent", lambda: tf.train.GradientDescentOptimizer(0.1).minimize(error())),
    ("adam", lambda: tf.train.AdamOptimizer(0.1).minimize(error())),
    ("lstm", lambda: tf.nn.dynamic_rnn(tf.nn.rnn_cell.BasicLSTMCell(4), rows(5, 3), dtype=tf.float32)),
]
for label, build in BEFORE:
    tf.reset_default_graph()
    tf.set_random_seed(777)
    build()
    draw = tf.random_normal([])
    with tf.Session() as sess:
        print(label, "%.5f %.5f" % (sess.run(draw), sess.run(draw)))
