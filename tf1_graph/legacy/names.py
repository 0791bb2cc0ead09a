"""The names that TensorFlow once had and compat.v1 lacks, one row each."""

from typing import NamedTuple


class Name(NamedTuple):
    spelling: str  # after "tf."
    last_version: str
    implementation: str  # "module:attribute" or "module"
    in_tf2: str


_DATASETS = "tf1_graph.legacy.contrib.datasets"
_KERAS = "tf_keras.api._v1.keras"

NAMES = [
    Name("keras", "1.15", _KERAS, "tf.keras"),
    Name("layers", "1.15", f"{_KERAS}.__internal__.legacy.layers", "tf.keras.layers"),
    Name("nn.rnn_cell", "1.15", f"{_KERAS}.__internal__.legacy.rnn_cell", "tf.keras.layers"),
    *(
        Name(f"{package}.{name}", "1.15", f"{_DATASETS}:{name.split('.')[-1]}", "tf.keras.datasets")
        for package in ("contrib.learn.datasets", "contrib.learn.python.learn.datasets")
        for name in ("load_dataset", "load_boston", "base.load_boston", "base.Dataset")
    ),
]
