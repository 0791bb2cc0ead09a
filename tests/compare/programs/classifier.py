import numpy as np
import tensorflow as tf

random = np.random.RandomState(1)
rows = random.randn(40, 4).astype("float32")
labels = random.randint(4, size=40)
x = tf.placeholder(tf.float32, [None, 4])
y = tf.placeholder(tf.int64, [None])
w1 = tf.Variable(tf.random_normal([4, 4], stddev=0.5))
b1 = tf.Variable(tf.zeros([4]))
w2 = tf.Variable(tf.random_normal([4, 4], stddev=0.5))
b2 = tf.Variable(tf.zeros([4]))
hidden = tf.nn.tanh(tf.matmul(x, w1) + b1)
logits = tf.matmul(hidden, w2) + b2
loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels=y, logits=logits))
accuracy = tf.reduce_mean(tf.cast(tf.equal(tf.argmax(logits, 1), y), tf.float32))
train = tf.train.GradientDescentOptimizer(0.1).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for step in range(60):
        batch = slice(step % 4 * 10, step % 4 * 10 + 10)
        _, value = sess.run([train, loss], {x: rows[batch], y: labels[batch]})
    print("accuracy %.3f" % sess.run(accuracy, {x: rows, y: labels}))
