"""Fit a line through 17 points, one point a step (after tutorial 000).

Try: how many epochs does it take to come within 0.0001 of the least-squares cost?
"""

import os

import matplotlib.pyplot as plt
import numpy as np
import tensorflow as tf

# The data lies beside an exported lab, and in data/ in the project's checkout.
HERE = os.path.dirname(os.path.abspath(__file__))
DATA = os.path.join(HERE, "seventeen_points.csv")
if not os.path.exists(DATA):
    DATA = os.path.join(HERE, "..", "..", "data", "seventeen_points.csv")

LEARNING_RATE = 0.01
EPOCHS = 1000
GPU = None  # a card's number, to keep to that one

if GPU is not None:
    os.environ["CUDA_VISIBLE_DEVICES"] = str(GPU)
xs, ys = np.loadtxt(DATA, delimiter=",", skiprows=1, unpack=True)

x = tf.placeholder(tf.float32, name="x")
y = tf.placeholder(tf.float32, name="y")
w = tf.Variable(np.random.randn(), name="weight")
b = tf.Variable(np.random.randn(), name="bias")
cost = tf.reduce_sum(tf.square(x * w + b - y)) / (2 * len(xs))
step = tf.train.GradientDescentOptimizer(LEARNING_RATE).minimize(cost)

history = []
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for epoch in range(1, EPOCHS + 1):
        for one_x, one_y in zip(xs, ys):
            sess.run(step, {x: one_x, y: one_y})
        value, weight, bias = sess.run([cost, w, b], {x: xs, y: ys})
        history.append(value)
        if epoch % 50 == 0:
            print("epoch %4d  cost %.9f  W %.6f  b %.6f" % (epoch, value, weight, bias))

best = np.polyfit(xs, ys, 1)
best_cost = np.mean((np.polyval(best, xs) - ys) ** 2) / 2
print("This stops short of the minimum: W %.6f  b %.6f  cost %.6f" % (best[0], best[1], best_cost))

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), constrained_layout=True)
left.plot(xs, ys, "o", color="gray", markersize=4, label="data")
left.plot(xs, weight * xs + bias, label="trained line")
left.set(xlabel="x", ylabel="y")
left.legend()
right.plot(range(1, len(history) + 1), history)
right.set(xlabel="epoch", ylabel="cost", yscale="log")
plt.show()
