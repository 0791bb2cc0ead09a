"""Predict a town's house values from its number of rooms, one row a step (tutorial 002, in TF2).

Try: set STANDARDIZE, and see the graph with `tensorboard --logdir graphs`.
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

LEARNING_RATE = 0.01
EPOCHS = 100
STANDARDIZE = False

towns = np.genfromtxt(DATA, delimiter=",", names=True)
rooms, values = towns["RM"], towns["MEDV"]
if STANDARDIZE:
    rooms = (rooms - rooms.mean()) / rooms.std()

X = tf.TensorSpec([], tf.float32, name="rooms")
Y = tf.TensorSpec([], tf.float32, name="value")
w = tf.Variable(0.0, name="weight")
b = tf.Variable(0.0, name="bias")


@tf.function(input_signature=[X, Y])
def step(x, y):
    with tf.GradientTape() as tape:
        loss = tf.square(x * w + b - y, name="loss")
    for variable, gradient in zip([w, b], tape.gradient(loss, [w, b])):
        variable.assign_sub(LEARNING_RATE * gradient)
    return loss


history = []
with tf.summary.create_file_writer("graphs").as_default():
    tf.summary.graph(step.get_concrete_function().graph)
for epoch in range(1, EPOCHS + 1):
    losses = [step(one_x, one_y).numpy() for one_x, one_y in zip(rooms, values)]
    history.append(np.mean(losses, dtype=np.float64))
    print("epoch %3d  running loss %.6f" % (epoch, history[-1]))
weight, bias = w.numpy(), b.numpy()

# The running loss flatters: the line moves towards each row just before it meets that row's neighbour.
best = np.polyfit(rooms, values, 1)
for name, line in [("Trained", [weight, bias]), ("Least squares", best)]:
    error = np.mean((np.polyval(line, rooms) - values) ** 2)
    print("%s: W %.6f  b %.6f  mean squared error %.4f" % (name, line[0], line[1], error))

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), constrained_layout=True)
left.plot(rooms, values, "o", color="gray", markersize=4, label="data")
left.plot(rooms, weight * rooms + bias, label="trained line")
left.set(xlabel="rooms", ylabel="median value, in 1000 dollars")
left.legend()
right.plot(range(1, len(history) + 1), history)
right.set(xlabel="epoch", ylabel="running loss")
plt.show()
