"""Small steps that each write a summary, with a checkpoint now and then."""

import time

import numpy as np
import tensorflow as tf

random = np.random.RandomState(0)
rows, targets = random.rand(640, 10).astype("float32"), random.rand(640, 1).astype("float32")
x, y = tf.placeholder(tf.float32, [None, 10]), tf.placeholder(tf.float32, [None, 1])
w, b = tf.Variable(tf.zeros([10, 1])), tf.Variable(0.0)
loss = tf.reduce_mean(tf.square(tf.matmul(x, w) + b - y))
train = tf.train.GradientDescentOptimizer(0.01).minimize(loss)
tf.summary.scalar("loss", loss)
tf.summary.histogram("weights", w)
merged, saver = tf.summary.merge_all(), tf.train.Saver()
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    start = time.time()
    writer = tf.summary.FileWriter("summaries", sess.graph)
    for step in range(3000):
        _, value, summary = sess.run([train, loss, merged], {x: rows[:32], y: targets[:32]})
        writer.add_summary(summary, step)
        if step % 500 == 0:
            saver.save(sess, "summaries/model", step)
    writer.close()
    print("%.4f" % value)
    print("seconds", time.time() - start)
