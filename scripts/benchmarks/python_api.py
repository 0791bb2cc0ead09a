"""sized.py's training, through the builders and the runner.

python_api.py STEPS
"""

import sys

import numpy as np

import tf1_graph

xs = np.linspace(0, 1, 50)
rows = np.arange(int(sys.argv[1]))
x, y = tf1_graph.inputs()
cost = tf1_graph.loss(tf1_graph.inference(x), y)
feeds = {x: xs[rows % 50], y: xs[rows % 7]}
training = tf1_graph.run_training(tf1_graph.train(cost, 0.01), cost, feeds, epochs=1, batch_size=1)
print("%.5f %.5f" % tuple(training.variables.values()))
