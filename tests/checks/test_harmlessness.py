"""The checks change nothing that a program can see."""

import gc
import weakref

import numpy as np
import pytest
import tensorflow as tf

from tf1_graph.checks import broadcast, losses

PROGRAM = """
tf.set_random_seed(1)
x, y = tf.placeholder(tf.float32), tf.placeholder(tf.float32)
w = tf.Variable(tf.random_normal([3, 1]))
loss = tf.reduce_mean(tf.square(tf.matmul(tf.nn.dropout(x, 0.5), w) - y))
train = tf.train.GradientDescentOptimizer(1e4).minimize(loss)
sess = tf.Session()
sess.run(tf.global_variables_initializer())
seen = [sess.run([train, loss, tf.random_normal([])], {x: rows, y: rows[:, 0]})[1:] for _ in range(12)]
ops = [op.name for op in sess.graph.get_operations()]
"""


@pytest.fixture
def unchecked(graph):
    names = {"tf": tf, "rows": np.arange(12.0).reshape(4, 3)}
    exec(PROGRAM, names)
    return names


@pytest.mark.parametrize("explain_nan", [False, True])
def test_values_draws_and_ops_are_the_same(diagnose, unchecked, explain_nan):
    names = {"rows": unchecked["rows"]}
    assert len(diagnose(PROGRAM, names=names, explain_nan=explain_nan)) == 3
    np.testing.assert_array_equal(names["seen"], unchecked["seen"])
    assert names["ops"] == unchecked["ops"]


def test_no_session_or_graph_is_kept(diagnose):
    names = {"rows": np.ones((4, 3))}
    diagnose(PROGRAM, names=names)
    session, graph = weakref.ref(names["sess"]), weakref.ref(names["sess"].graph)
    names.clear()
    assert session() is None
    gc.collect()
    assert graph() is None


@pytest.mark.parametrize(
    ("owner", "name"), [(losses.Losses, "add_objectives"), (losses.Losses, "is_loss"), (broadcast, "mistake")]
)
def test_a_fault_in_a_check_spares_the_program(diagnose, unchecked, monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, lambda *_: 1 / 0)
    names = {"rows": unchecked["rows"]}
    assert "a diagnostic was skipped" in diagnose(PROGRAM, names=names)[0]
    np.testing.assert_array_equal(names["seen"], unchecked["seen"])
