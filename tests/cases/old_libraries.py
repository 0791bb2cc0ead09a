"""Names that the libraries around TensorFlow have since dropped."""

import io
import random

import numpy as np
import pandas as pd
from sklearn.datasets import load_boston

print(
    np.zeros(2, dtype=np.float).dtype, np.int(2.5), np.Inf, np.asscalar(np.array([3])), np.mat([[1, 2]]).shape
)
boston = load_boston()
print(boston.data.shape, boston.feature_names[5], "%.4f" % boston.target.mean())
frame = pd.DataFrame({"a": [1.0, 2.0]}).append({"a": 3.0}, ignore_index=True)
values = frame.values
values[:, 0] = values[:, 0] / 2
print(values.ravel())

pixels = np.arange(6, dtype=np.uint8).reshape(2, 3)
pixels.itemset(4, 9)
pixels.itemset(0, 1, 7)
decoded = np.fromstring(pixels.tostring(), np.uint8)
decoded[0] = 1
print(decoded, np.fromstring("1,2", sep=","), pixels.ptp(0), pixels[0, 1].tostring(), np.lib.pad([1], 1))
print(np.array([1], "<i2").newbyteorder().tolist())

pd.set_option("precision", 2)
pd.set_option("display.max_colwidth", -1)
table = pd.read_csv(io.StringIO("a;b\n2;0.125\n1;\n"), ";")
print(table.a[:, np.newaxis], table.isnull().any(1).tolist(), table.sort_values("a", 0, False).dropna(0))
print(pd.read_csv(io.StringIO("a\n1\n2"), squeeze=True).shape)

for seed in (np.int64(3), np.int32(-3)):
    random.seed(seed)
    print(random.sample({1: 0, 2: 0, 3: 0}.keys(), 2), random.sample({4, 5, 6}, 2), random.random())
