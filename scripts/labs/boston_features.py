"""Predict house values from 12 features, ten rows a step (after tutorial 004).

It trains twice from one start: with the tutorial's loss, whose shapes broadcast, and with the right one.
"""

import os

import matplotlib.pyplot as plt
import numpy as np
import tensorflow as tf

# The data lies beside an exported lab, and in data/ in the project's checkout.
HERE = os.path.dirname(os.path.abspath(__file__))
DATA = os.path.join(HERE, "boston.csv")
if not os.path.exists(DATA):
    DATA = os.path.join(HERE, "..", "..", "data", "boston.csv")

FEATURES = "CRIM ZN INDUS CHAS NOX RM AGE DIS RAD TAX PTRATIO LSTAT".split()
LEARNING_RATE = 0.001
EPOCHS = 50
BATCH_SIZE = 10
TRAINING, VALIDATION, TEST = slice(0, 300), slice(300, 400), slice(400, None)

towns = np.genfromtxt(DATA, delimiter=",", names=True)
xs, ys = np.column_stack([towns[name] for name in FEATURES]), towns["MEDV"]
# As in the tutorial. A careful study would take the range from the training rows alone.
xs = (xs - xs.min(axis=0)) / np.ptp(xs, axis=0)

x = tf.placeholder(tf.float32, [None, len(FEATURES)], name="x")
y = tf.placeholder(tf.float32, [None], name="y")
w = tf.Variable(np.random.randn(len(FEATURES), 1), dtype=tf.float32, name="weights")
b = tf.Variable(0.0, name="bias")
prediction = tf.matmul(x, w) + b  # shape (n, 1)
costs = {
    # (n, 1) minus (n,) has the shape (n, n): each prediction is set against every target.
    "broadcast": tf.reduce_mean(tf.square(prediction - y)),
    "mended": tf.reduce_mean(tf.square(prediction[:, 0] - y)),
}
steps = {name: tf.train.GradientDescentOptimizer(LEARNING_RATE).minimize(costs[name]) for name in costs}
start = tf.global_variables_initializer()
house = np.random.randint(len(ys[TEST]))

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), constrained_layout=True)
with tf.Session() as sess:
    for name, cost in costs.items():
        sess.run(start)
        history = []
        for epoch in range(1, EPOCHS + 1):
            for first in range(0, TRAINING.stop, BATCH_SIZE):
                batch = slice(first, first + BATCH_SIZE)
                sess.run(steps[name], {x: xs[batch], y: ys[batch]})
            history.append([sess.run(cost, {x: xs[rows], y: ys[rows]}) for rows in (TRAINING, VALIDATION)])
            if epoch % 10 == 0:
                print("%s  epoch %2d  training %.4f  validation %.4f" % (name, epoch, *history[-1]))
        predicted = sess.run(prediction, {x: xs[TEST]})[:, 0]
        print(
            "%s  test house %d: actual %.1f, predicted %.2f"
            % (name, house, ys[TEST][house], predicted[house])
        )

        left.plot(ys[TEST], predicted, "o", markersize=4, label=name)
        for curve, part in zip(np.transpose(history), ["training", "validation"]):
            right.plot(range(1, EPOCHS + 1), curve, label=name + ", " + part)

print("The broadcast cost cannot fall below the variance of y, %.3f." % ys[TRAINING].var())
left.set(xlabel="actual value", ylabel="predicted value")
right.set(xlabel="epoch", ylabel="cost")
left.legend()
right.legend()
plt.show()
