"""Names that the libraries around TensorFlow have since dropped."""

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
