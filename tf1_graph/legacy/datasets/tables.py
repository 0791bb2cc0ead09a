"""tf.contrib.learn.datasets."""

import csv
import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tf1_graph.files import DATA


class Dataset(NamedTuple):
    data: Any
    target: Any


class Datasets(NamedTuple):
    train: Any
    validation: Any
    test: Any


def _load_csv(
    path: str | Path, skip: int, target_dtype: Any, features_dtype: Any, target_column: int
) -> Dataset:
    with open(path, newline="", encoding="utf-8") as file:
        rows = [row for row in csv.reader(file) if row][skip:]
    target = np.array([row.pop(target_column) for row in rows], target_dtype)
    return Dataset(np.array(rows, features_dtype), target)


def load_csv_with_header(
    filename: str | Path, target_dtype: Any, features_dtype: Any, target_column: int = -1
) -> Dataset:
    return _load_csv(filename, 1, target_dtype, features_dtype, target_column)


def load_csv_without_header(
    filename: str | Path, target_dtype: Any, features_dtype: Any, target_column: int = -1
) -> Dataset:
    return _load_csv(filename, 0, target_dtype, features_dtype, target_column)


def load_boston(data_path: str | Path | None = None) -> Dataset:
    """506 towns: 13 features, and the median house value."""
    boston = load_csv_with_header(data_path or DATA / "boston.csv", float, float)
    if data_path is None:
        boston.data[445, 0] = 0.6718  # TensorFlow's copy dropped the tens from this crime rate
    return boston


def load_iris(data_path: str | Path | None = None) -> Dataset:
    """150 flowers: four measurements, and the species."""
    return load_csv_with_header(data_path or DATA / "iris.csv", int, float)


def load_dataset(name: str, size: str = "small", test_with_fake_data: bool = False) -> Any:
    from tf1_graph.legacy.datasets.mnist import load_mnist

    loaders: dict[str, Any] = {"boston": load_boston, "iris": load_iris, "mnist": load_mnist}
    if name not in loaders:
        raise ValueError(f"tf1_graph has no data set {name!r}; it has {', '.join(loaders)}")
    return loaders[name]()


def maybe_download(filename: str, work_directory: str, source_url: str) -> str:
    from tf1_graph.legacy.datasets.download import download

    path = os.path.join(work_directory, filename)
    if not os.path.exists(path):
        download(source_url, Path(path))
        print("Successfully downloaded", filename, os.path.getsize(path), "bytes.")
    return path
