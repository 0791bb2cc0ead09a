"""What numbers_in_tf1.py and numbers_in_tf2.py both compute with."""

import numpy as np

_random = np.random.RandomState(0)


def _normal(*shape):
    return _random.randn(*shape).astype(np.float32)


START = np.float32([1, -2, 3])
TINY = 1e-6  # a loss this small lets an optimizer's epsilon show
RATES = [0.1, 0.1, 0.01, 0.01]
ROWS, TARGETS = _normal(4, 3), _normal(4, 3)
ONE_HOT = np.eye(3, dtype=np.float32)[[0, 2, 1, 0]]
WEIGHTS = np.float32([[1], [0], [2], [1]])
IMAGES = _normal(2, 2, 2, 1)
SEQUENCES = _normal(2, 3, 3)
LSTM_KERNEL, LSTM_BIAS = _normal(5, 8), _normal(8)
SQUARE, CHOICE = ROWS[:3], np.array([True, False, False])
MANY = [200, 200]
