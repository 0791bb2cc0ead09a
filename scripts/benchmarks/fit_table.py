"""Fit a large table, with `tf1_graph.fit` or with pandas and lstsq; `write` makes the table."""

import sys
import time

import numpy as np
import pandas

how, path = sys.argv[1:3]
if how == "write":
    random = np.random.RandomState(0)
    x = random.randn(int(sys.argv[3]), 12) * np.logspace(-2, 3, 12)
    y = x @ random.randn(12) + random.randn(len(x))
    header = ",".join("abcdefghijkly")
    np.savetxt(path, np.column_stack([x, y]), fmt="%.8g", delimiter=",", header=header, comments="")
    sys.exit()
if how == "ours":
    from tf1_graph import fit

    start = time.time()
    weights = list(fit(path).weights.values())
else:
    start = time.time()
    table = pandas.read_csv(path).to_numpy()
    weights = np.linalg.lstsq(
        np.column_stack([table[:, :-1], np.ones(len(table))]), table[:, -1], rcond=None
    )[0]
print(*weights[:12])
print("seconds", time.time() - start)
