"""Predict thefts from fires in 42 Chicago ZIP codes, one row a step (tutorial 001, in TF2).

Try: --num_epochs 500. Does the last row's loss tell you how good the line is?
"""

import argparse
import os

import matplotlib.pyplot as plt
import numpy as np
import tensorflow as tf
import xlrd

# The data lies one folder up in an exported lab, and in data/ in the project's checkout.
HERE = os.path.dirname(os.path.abspath(__file__))
DATA = os.path.join(HERE, "..", "fire_theft.xls")
if not os.path.exists(DATA):
    DATA = os.path.join(HERE, "..", "..", "..", "data", "fire_theft.xls")

parser = argparse.ArgumentParser()
parser.add_argument("--num_epochs", type=int, default=50, help="Passes over the data.")
LEARNING_RATE = 0.0001

sheet = xlrd.open_workbook(DATA).sheet_by_index(0)
fires, thefts = np.array(sheet.col_values(0, 1)), np.array(sheet.col_values(1, 1))

X = tf.TensorSpec([], tf.float32, name="fires")
Y = tf.TensorSpec([], tf.float32, name="thefts")
w = tf.Variable(0.0, name="weight")
b = tf.Variable(0.0, name="bias")


# Traced once, at the first call. Defined inside the loop it would be traced at every step.
@tf.function(input_signature=[X, Y])
def step(x, y):
    with tf.GradientTape() as tape:
        loss = tf.square(x * w + b - y)
    for variable, gradient in zip([w, b], tape.gradient(loss, [w, b])):
        variable.assign_sub(LEARNING_RATE * gradient)
    return loss


history = []
for epoch in range(1, parser.parse_args().num_epochs + 1):
    for one_x, one_y in zip(fires, thefts):
        last_loss = step(one_x, one_y).numpy()
    history.append(last_loss)
    print("epoch %2d  loss of the last row %.6f" % (epoch, last_loss))
weight, bias = w.numpy(), b.numpy()

best = np.polyfit(fires, thefts, 1)
for name, line in [("Trained", [weight, bias]), ("Least squares", best)]:
    error = np.mean((np.polyval(line, fires) - thefts) ** 2)
    print("%s: W %.6f  b %.6f  mean squared error over all rows %.3f" % (name, line[0], line[1], error))

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), constrained_layout=True)
left.plot(fires, thefts, "o", color="gray", markersize=4, label="data")
left.plot(fires, weight * fires + bias, label="trained line")
left.set(xlabel="fires per 1000 housing units", ylabel="thefts per 1000 people")
left.legend()
right.plot(range(1, len(history) + 1), history)
right.set(xlabel="epoch", ylabel="loss of the last row")
plt.show()
