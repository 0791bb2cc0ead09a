"""tf.contrib.learn.datasets."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tf1_graph.files import DATA


class Dataset(NamedTuple):
    data: Any
    target: Any


def load_boston(data_path: str | Path | None = None) -> Dataset:
    """506 towns: 13 features, and the median house value."""
    table = np.loadtxt(data_path or DATA / "boston.csv", delimiter=",", skiprows=1)
    if data_path is None:
        table[445, 0] = 0.6718  # TensorFlow's copy dropped the tens from this crime rate
    return Dataset(table[:, :-1].copy(), table[:, -1].copy())


_LOADERS = {"boston": load_boston}


def load_dataset(name: str, size: str = "small", test_with_fake_data: bool = False) -> Dataset:
    if name not in _LOADERS:
        raise ValueError(f"tf1_graph has no data set {name!r}; it has {', '.join(_LOADERS)}")
    return _LOADERS[name]()
