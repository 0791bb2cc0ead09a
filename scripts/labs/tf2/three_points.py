"""Find the line y = x from three points, all of them in every step (tutorial 003, in TF2).

Try: the rate is a variable, so you can assign to it while training. How large may it get?
"""

import os

import matplotlib.pyplot as plt
import numpy as np
import tensorflow as tf

# The data lies one folder up in an exported lab, and in data/ in the project's checkout.
HERE = os.path.dirname(os.path.abspath(__file__))
DATA = os.path.join(HERE, "..", "three_points.csv")
if not os.path.exists(DATA):
    DATA = os.path.join(HERE, "..", "..", "..", "data", "three_points.csv")

STEPS = 2001

xs, ys = np.loadtxt(DATA, delimiter=",", skiprows=1, unpack=True)

X = tf.TensorSpec([None], tf.float32, name="x")
Y = tf.TensorSpec([None], tf.float32, name="y")
w = tf.Variable(np.random.uniform(-1, 1), name="weight")
b = tf.Variable(np.random.uniform(-1, 1), name="bias")
rate = tf.Variable(0.1, trainable=False, name="learning_rate")


@tf.function(input_signature=[X, Y])
def cost(x, y):
    return tf.reduce_mean(tf.square(x * w + b - y))


@tf.function(input_signature=[X, Y])
def step(x, y):
    with tf.GradientTape() as tape:
        value = cost(x, y)
    for variable, gradient in zip([w, b], tape.gradient(value, [w, b])):
        variable.assign_sub(rate * gradient)


history = []
for done in range(1, STEPS + 1):
    step(xs, ys)
    value, weight, bias = cost(xs, ys).numpy(), w.numpy(), b.numpy()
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
