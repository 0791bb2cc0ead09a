"""Fit a line through 17 points, one point a step (tutorial 000, in TF2).

Try: how many epochs does it take to come within 0.0001 of the least-squares cost?
"""

import os

import matplotlib.pyplot as plt
import numpy as np
import tensorflow as tf

# The data lies one folder up in an exported lab, and in data/ in the project's checkout.
HERE = os.path.dirname(os.path.abspath(__file__))
DATA = os.path.join(HERE, "..", "seventeen_points.csv")
if not os.path.exists(DATA):
    DATA = os.path.join(HERE, "..", "..", "..", "data", "seventeen_points.csv")

LEARNING_RATE = 0.01
EPOCHS = 1000
GPU = None  # a card's number, to keep to that one

if GPU is not None:
    os.environ["CUDA_VISIBLE_DEVICES"] = str(GPU)
xs, ys = np.loadtxt(DATA, delimiter=",", skiprows=1, unpack=True)

X = tf.TensorSpec(None, tf.float32, name="x")
Y = tf.TensorSpec(None, tf.float32, name="y")
w = tf.Variable(np.random.randn(), name="weight")
b = tf.Variable(np.random.randn(), name="bias")


@tf.function(input_signature=[X, Y])
def cost(x, y):
    return tf.reduce_sum(tf.square(x * w + b - y)) / (2 * len(xs))


@tf.function(input_signature=[X, Y])
def step(x, y):
    with tf.GradientTape() as tape:
        value = cost(x, y)
    for variable, gradient in zip([w, b], tape.gradient(value, [w, b])):
        variable.assign_sub(LEARNING_RATE * gradient)


history = []
for epoch in range(1, EPOCHS + 1):
    for one_x, one_y in zip(xs, ys):
        step(one_x, one_y)
    value, weight, bias = cost(xs, ys).numpy(), w.numpy(), b.numpy()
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
