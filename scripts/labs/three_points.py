"""Find the line y = x from three points, all of them in every step (after tutorial 003).

Try: the rate is a variable, so you can assign to it while training. How large may it get?
"""

import os

import matplotlib.pyplot as plt
import numpy as np
import tensorflow as tf

# The data lies beside an exported lab, and in data/ in the project's checkout.
HERE = os.path.dirname(os.path.abspath(__file__))
DATA = os.path.join(HERE, "three_points.csv")
if not os.path.exists(DATA):
    DATA = os.path.join(HERE, "..", "..", "data", "three_points.csv")

STEPS = 2001

xs, ys = np.loadtxt(DATA, delimiter=",", skiprows=1, unpack=True)

x = tf.placeholder(tf.float32, [None], name="x")
y = tf.placeholder(tf.float32, [None], name="y")
w = tf.Variable(np.random.uniform(-1, 1), name="weight")
b = tf.Variable(np.random.uniform(-1, 1), name="bias")
rate = tf.Variable(0.1, trainable=False, name="learning_rate")
cost = tf.reduce_mean(tf.square(x * w + b - y))
step = tf.train.GradientDescentOptimizer(rate).minimize(cost)

history = []
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for done in range(1, STEPS + 1):
        sess.run(step, {x: xs, y: ys})
        value, weight, bias = sess.run([cost, w, b], {x: xs, y: ys})
        history.append(value)
        if done % 100 == 1:
            print("step %4d  cost %.6g  W %.6f  b %.6f" % (done, value, weight, bias))

print("The best line has W 1 and b 0, not the W 0.1 and b 0.3 that the tutorial promises.")

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), constrained_layout=True)
left.plot(xs, ys, "o", color="gray", markersize=4, label="data")
left.plot(xs, weight * xs + bias, label="trained line")
left.set(xlabel="x", ylabel="y")
left.legend()
right.plot(range(1, len(history) + 1), history)
right.set(xlabel="step", ylabel="cost", yscale="log")
plt.show()
