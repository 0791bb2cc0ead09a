import functools
import re
from pathlib import Path

import numpy as np
import pytest
import tensorflow as tf

from tf1_graph.legacy import module
from tf1_graph.legacy.names import NAMES

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", NAMES, ids=lambda name: name.spelling)
def test_a_row_gives_its_implementation_or_its_alternative(name):
    path = name.spelling.removesuffix(".*").split(".")
    if name.implementation is None:
        with pytest.raises(AttributeError, match=re.escape(name.in_tf2)):
            functools.reduce(getattr, path, tf)
    elif name.spelling.endswith("*"):
        behind = module._implementation(name)
        assert set(dir(behind)) <= set(dir(functools.reduce(getattr, path, tf)))
    else:
        assert functools.reduce(getattr, path, tf) is module._implementation(name)


@pytest.mark.parametrize(
    ("statement", "alternative"),
    [
        ("from tensorflow.contrib import crf", "keras-crf"),
        ("from tensorflow.contrib.rnn import NASCell", "tf.keras.layers.RNN"),
        ("import tensorflow.contrib.tensor_forest.python", "RandomForestClassifier"),
        ("import tensorflow.contrib.unheard_of", "TensorFlow 1.15 itself"),
    ],
)
def test_importing_what_we_lack_names_the_alternative(statement, alternative):
    with pytest.raises(ImportError, match=f"tf1_graph does not have tf.contrib.*{alternative}"):
        exec(statement, {"__name__": "lab"})


def test_the_paths_that_courses_import():
    scope = {"__name__": "lab"}
    exec(
        """
import keras, tensorflow.contrib.slim as slim
from keras.layers.core import Dense
from keras.utils import np_utils
from tensorflow.contrib.slim.nets import vgg
from tensorflow.contrib.tensorboard.plugins import projector
from tensorflow.python import debug, keras as python_keras
from tensorflow.python.client import device_lib, timeline
from tensorflow.python.framework import dtypes, graph_util, ops
from tensorflow.python.layers.core import Dense as OldDense
from tensorflow.python.ops import control_flow_ops, rnn, rnn_cell
from tensorflow.python.ops.rnn_cell_impl import LSTMStateTuple
from tensorflow.python.platform import gfile
from tensorflow.python.tools import freeze_graph, inspect_checkpoint
from tensorflow.python.training import moving_averages
""",
        scope,
    )
    assert scope["keras"] is tf.keras
    assert scope["Dense"] is tf.keras.layers.Dense is scope["python_keras"].layers.Dense
    assert (scope["ops"].Tensor, scope["control_flow_ops"].cond) == (tf.Tensor, tf.cond)
    assert (scope["rnn"].rnn, scope["rnn"].dynamic_rnn) == (tf.nn.static_rnn, tf.nn.dynamic_rnn)
    assert (scope["rnn_cell"].GRUCell, scope["OldDense"]) == (tf.nn.rnn_cell.GRUCell, tf.layers.Dense)


def test_the_page_is_current_and_98_percent_of_1_15_is_there(tf1):
    page = (ROOT / "docs/compatibility.md").read_text(encoding="utf-8")
    have, total = map(int, re.search(r"(?m)^(\d+) of (\d+) \(", page).groups())
    assert have / total >= 0.98
    newest = re.search(r"on TensorFlow (\d+\.\d+)", page)[1]
    if tf.compat.v2.__version__.startswith(newest):  # an older one has other names and attributes
        tf1("run", "--api", "1", ROOT / "scripts/derive_tables.py", "--check")


def test_the_projector_writes_its_configuration(graph, tmp_path):
    projector = tf.contrib.tensorboard.plugins.projector
    config = projector.ProjectorConfig()
    config.embeddings.add(tensor_name="words")
    with tf.summary.FileWriter(str(tmp_path)) as writer:
        projector.visualize_embeddings(writer, config)
    assert '"words"' in (tmp_path / "projector_config.pbtxt").read_text()


def test_a_keras_model_in_scikit_learns_cross_validation(graph):
    from sklearn.model_selection import cross_val_score

    def build(rate):
        model = tf.keras.Sequential(
            [tf.keras.layers.Dense(2, "softmax", kernel_initializer="zeros", input_dim=1)]
        )
        model.compile(tf.keras.optimizers.SGD(rate), "categorical_crossentropy", ["accuracy"])
        return model

    classifier = tf.keras.wrappers.scikit_learn.KerasClassifier(build, rate=1.0, epochs=3, verbose=0)
    x, y = np.array([[-1.0], [1.0]] * 4), np.array(["no", "yes"] * 4)
    assert cross_val_score(classifier, x, y, cv=2).tolist() == [1, 1]
    classifier.fit(x, y)
    assert classifier.predict(x[:2]).tolist() == ["no", "yes"]
