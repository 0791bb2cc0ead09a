import importlib
import sys

import pytest
import tensorflow as tf


@pytest.mark.parametrize(
    "statement",
    [
        "import tensorflow; found = tensorflow.train.Saver",
        "import tensorflow.compat.v1 as v1; v1.disable_v2_behavior(); found = v1.train.Saver",
        "from tensorflow.compat import v1; found = v1.train.Saver",
        "from tensorflow import train; found = train.Saver",
        "from tensorflow import *; found = train.Saver",
        "import tensorflow.train; found = tensorflow.train.Saver",
        "import tensorflow.train as train; found = train.Saver",
        "from tensorflow.train import Saver as found",
        "import tensorflow.python.training.saver; found = tensorflow.train.Saver",
        "from tensorflow.python.training.saver import Saver as found",
        "found = __import__('tensorflow').train.Saver",
        "import importlib; found = importlib.import_module('tensorflow').train.Saver",
        "import importlib; found = importlib.import_module('tensorflow.train').Saver",
    ],
)
@pytest.mark.parametrize("importer", ["__main__", "tensorflow_utils"])
def test_every_spelling_gives_tf1(statement, importer):
    scope = {"__name__": importer}
    exec(statement, scope)
    assert scope["found"] is tf.train.Saver


@pytest.mark.parametrize("importer", ["keras.src.backend", "tensorboard", "tensorflow_hub.module"])
def test_the_family_keeps_the_real_module(importer):
    scope = {"__name__": importer}
    exec("import tensorflow as tf", scope)
    assert scope["tf"] is sys.modules["tensorflow"] is not tf
    assert scope["tf"].__version__.startswith("2.")


def test_a_missing_module_is_an_import_error():
    with pytest.raises(ModuleNotFoundError, match=r"tensorflow\.nothing"):
        importlib.import_module("tensorflow.nothing.here")


def test_boston_is_the_copy_that_1_15_shipped():
    boston = tf.contrib.learn.datasets.load_dataset("boston")
    assert (boston.data.shape, boston.data.dtype, boston.data[445, 0]) == ((506, 13), "float64", 0.6718)
    assert boston.target.mean() == pytest.approx(22.532806)


@pytest.mark.parametrize("first", ["", "import tensorflow"])
def test_activate_from_python(python, first):
    program = f"""{first}
import tf1_graph
tf1_graph.activate()
import tensorflow as tf
print(tf.__version__, tf.executing_eagerly(), tf.Variable(1.0).dtype.name)
"""
    assert python("-c", program).stdout.split() == ["1.15.5", "False", "float32_ref"]
