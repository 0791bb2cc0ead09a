"""Predict thefts from fires in 42 Chicago ZIP codes, one row a step (after tutorial 001).

Try: --num_epochs 500. Does the last row's loss tell you how good the line is?
"""

import os

import matplotlib.pyplot as plt
import numpy as np
import tensorflow as tf
import xlrd

# The data lies beside an exported lab, and in data/ in the project's checkout.
HERE = os.path.dirname(os.path.abspath(__file__))
DATA = os.path.join(HERE, "fire_theft.xls")
if not os.path.exists(DATA):
    DATA = os.path.join(HERE, "..", "..", "data", "fire_theft.xls")

tf.app.flags.DEFINE_integer("num_epochs", 50, "Passes over the data.")
LEARNING_RATE = 0.0001

sheet = xlrd.open_workbook(DATA).sheet_by_index(0)
fires, thefts = np.array(sheet.col_values(0, 1)), np.array(sheet.col_values(1, 1))

x = tf.placeholder(tf.float32, name="fires")
y = tf.placeholder(tf.float32, name="thefts")
w = tf.Variable(0.0, name="weight")
b = tf.Variable(0.0, name="bias")
loss = tf.square(x * w + b - y)
# Built once, here. Inside the loop it would add ops to the graph at every step.
step = tf.train.GradientDescentOptimizer(LEARNING_RATE).minimize(loss)

history = []
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for epoch in range(1, tf.app.flags.FLAGS.num_epochs + 1):
        for one_x, one_y in zip(fires, thefts):
            _, last_loss = sess.run([step, loss], {x: one_x, y: one_y})
        history.append(last_loss)
        print("epoch %2d  loss of the last row %.6f" % (epoch, last_loss))
    weight, bias = sess.run([w, b])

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
