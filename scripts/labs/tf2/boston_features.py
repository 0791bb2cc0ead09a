"""Predict house values from 12 features, ten rows a step (tutorial 004, in TF2).

It trains twice from one start: with the tutorial's loss, whose shapes broadcast, and with the right one.
"""

import os

import matplotlib.pyplot as plt
import numpy as np
import tensorflow as tf

# The data lies one folder up in an exported lab, and in data/ in the project's checkout.
HERE = os.path.dirname(os.path.abspath(__file__))
DATA = os.path.join(HERE, "..", "boston.csv")
if not os.path.exists(DATA):
    DATA = os.path.join(HERE, "..", "..", "..", "data", "boston.csv")

FEATURES = "CRIM ZN INDUS CHAS NOX RM AGE DIS RAD TAX PTRATIO LSTAT".split()
LEARNING_RATE = 0.001
EPOCHS = 50
BATCH_SIZE = 10
TRAINING, VALIDATION, TEST = slice(0, 300), slice(300, 400), slice(400, None)

towns = np.genfromtxt(DATA, delimiter=",", names=True)
xs, ys = np.column_stack([towns[name] for name in FEATURES]), towns["MEDV"]
# As in the tutorial. A careful study would take the range from the training rows alone.
xs = (xs - xs.min(axis=0)) / np.ptp(xs, axis=0)

X = tf.TensorSpec([None, len(FEATURES)], tf.float32, name="x")
Y = tf.TensorSpec([None], tf.float32, name="y")
w = tf.Variable(np.random.randn(len(FEATURES), 1), dtype=tf.float32, name="weights")
b = tf.Variable(0.0, name="bias")


@tf.function(input_signature=[X])
def prediction(x):
    return tf.matmul(x, w) + b  # shape (n, 1)


costs = {
    # (n, 1) minus (n,) has the shape (n, n): each prediction is set against every target.
    "broadcast": lambda x, y: tf.reduce_mean(tf.square(prediction(x) - y)),
    "mended": lambda x, y: tf.reduce_mean(tf.square(prediction(x)[:, 0] - y)),
}


def minimize(cost):
    @tf.function(input_signature=[X, Y])
    def step(x, y):
        with tf.GradientTape() as tape:
            value = cost(x, y)
        for variable, gradient in zip([w, b], tape.gradient(value, [w, b])):
            variable.assign_sub(LEARNING_RATE * gradient)

    return step


steps = {name: minimize(costs[name]) for name in costs}
start_w, start_b = w.numpy(), b.numpy()
house = np.random.randint(len(ys[TEST]))

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), constrained_layout=True)
for name, cost in costs.items():
    w.assign(start_w)
    b.assign(start_b)
    history = []
    for epoch in range(1, EPOCHS + 1):
        for first in range(0, TRAINING.stop, BATCH_SIZE):
            batch = slice(first, first + BATCH_SIZE)
            steps[name](xs[batch], ys[batch])
        history.append([cost(xs[rows], ys[rows]).numpy() for rows in (TRAINING, VALIDATION)])
        if epoch % 10 == 0:
            print("%s  epoch %2d  training %.4f  validation %.4f" % (name, epoch, *history[-1]))
    predicted = prediction(xs[TEST]).numpy()[:, 0]
    print("%s  test house %d: actual %.1f, predicted %.2f" % (name, house, ys[TEST][house], predicted[house]))

    left.plot(ys[TEST], predicted, "o", markersize=4, label=name)
    for curve, part in zip(np.transpose(history), ["training", "validation"]):
        right.plot(range(1, EPOCHS + 1), curve, label=name + ", " + part)

print("The broadcast cost cannot fall below the variance of y, %.3f." % ys[TRAINING].var())
left.set(xlabel="actual value", ylabel="predicted value")
right.set(xlabel="epoch", ylabel="cost")
left.legend()
right.legend()
plt.show()
