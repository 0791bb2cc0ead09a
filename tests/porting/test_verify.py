import json

import pytest

from tf1_graph.files import HANDOUTS

DATA = """
import numpy as np
import tensorflow as tf
random = np.random.RandomState(0)
xs, ys = random.rand(60, 20).astype("f"), random.rand(60, 1).astype("f")
"""
ORIGINAL = (
    DATA
    + """
x, y = tf.placeholder(tf.float32, [None, 20]), tf.placeholder(tf.float32, [None, 1])
hidden = tf.layers.dense(tf.layers.dense(x, 8, tf.nn.relu), 8, tf.nn.relu)
loss = tf.reduce_mean(tf.square(tf.layers.dense(hidden, 1) - y))
train = tf.train.MomentumOptimizer(0.05, 0.9).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for step in range(30):
        rows = slice(step % 6 * 10, step % 6 * 10 + 10)
        sess.run(train, {x: xs[rows], y: ys[rows]})
"""
)
MODEL = (
    DATA
    + """
from tensorflow.keras.layers import Dense
model = tf.keras.Sequential([Dense(8, activation="relu"), Dense(8, activation="relu"), Dense(1)])
optimizer = tf.keras.optimizers.SGD(0.05, momentum=0.9)
"""
)
FIT = (
    MODEL
    + """
model.compile(optimizer, "mse")
model.fit(xs, ys, batch_size=10, epochs=5, shuffle=False, verbose=0)
model.evaluate(xs, ys, verbose=0)
"""
)
LINE = """
import tensorflow as tf
W, b = tf.Variable(tf.random_uniform([1])), tf.Variable(tf.random_uniform([1]))
cost = tf.reduce_mean(tf.square(W * [1.0, 2.0, 3.0] + b - [2.0, 4.0, 6.0]))
train = tf.train.GradientDescentOptimizer(0.05).minimize(cost)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for step in range(20):
        sess.run(train)
"""
EAGER_LINE = """
import tensorflow as tf
offset, slope = tf.Variable(0.0), tf.Variable(0.0)
def train():
    for step in range(20):
        with tf.GradientTape() as tape:
            cost = tf.reduce_mean(tf.square(slope * [1.0, 2.0, 3.0] + offset - [2.0, 4.0, 6.0]))
        by_slope, by_offset = tape.gradient(cost, [slope, offset])
        slope.assign(slope - 0.05 * by_slope)
        offset.assign_sub(0.05 * by_offset)
train()
"""


@pytest.fixture
def verify(tf1, write):
    def run_verify(original, ported, status):
        done = tf1(
            "port", write("old.py", original), "--verify", write("new.py", ported), "--json", status=status
        )
        return done.stderr if status == 2 else json.loads(done.stdout)

    return run_verify


@pytest.mark.parametrize("name", sorted(path.name for path in HANDOUTS.glob("*.py")))
def test_each_twin_trains_like_its_lab(tf1, name, tmp_path):
    lab = name.removesuffix(".py").replace("_", "-")
    tf1("lab", lab, "--export", ".")
    for path in (tmp_path / name, tmp_path / "tf2" / name):  # fewer epochs, for the test's sake
        path.write_text(path.read_text().replace("\nEPOCHS = ", "\nEPOCHS = 3 or "))
    assert "They train alike" in tf1("port", name, "--verify", f"tf2/{name}").stdout


def test_a_keras_port_passes(verify):
    assert verify(ORIGINAL, FIT, 0)["updates"] == 30


@pytest.mark.parametrize(
    "port",
    [
        EAGER_LINE,
        EAGER_LINE.replace("def train", "@tf.function\ndef train").replace("in range", "in tf.range"),
    ],
    ids=["eager", "one call"],
)
def test_a_port_with_other_names_shapes_and_order_passes(verify, port):
    assert verify(LINE, port, 0)["updates"] == 20


@pytest.mark.parametrize(
    ("old", "new", "update", "variable"),
    [
        ("0.05 * by_offset", "(0.05 if step < 7 else 0.051) * by_offset", 8, "b (Variable_1)"),
        ("reduce_mean", "reduce_sum", 1, "W (Variable)"),
        ("        offset.assign_sub(0.05 * by_offset)\n", "", 1, "b (Variable_1)"),
    ],
)
def test_a_wrong_port_fails_at_its_update(verify, old, new, update, variable):
    original = LINE.replace(
        "W, b = tf.Variable(tf.random_uniform([1])), ", "W = tf.Variable(tf.random_uniform([1]))\nb = "
    )
    found = verify(original, EAGER_LINE.replace(old, new), 1)["difference"]
    assert (found["update"], found["tensor"]) == (update, variable)


def test_dropout_makes_the_comparison_void(verify):
    original = ORIGINAL.replace("dense(hidden, 1)", "dense(tf.nn.dropout(hidden, 0.5), 1)")
    assert "void" in verify(original, FIT.replace("Dense(1)", "tf.keras.layers.Dropout(0.5), Dense(1)"), 2)


def test_shuffled_batches_make_the_comparison_void(verify):
    assert "shuffle=False" in verify(ORIGINAL, FIT.replace("shuffle=False, ", ""), 2)


def test_variables_that_cannot_be_told_apart_are_reported(verify):
    original = LINE.replace(
        "W, b = tf.Variable(tf.random_uniform([1])), tf.Variable(tf.random_uniform([1]))",
        "W, b, c, d = [tf.Variable(tf.random_uniform([1])) for _ in range(4)]; b = b * c * d",
    )
    port = EAGER_LINE.replace(
        "offset, slope = tf.Variable(0.0), tf.Variable(0.0)",
        "offset, slope, p, q = [tf.Variable(0.0) for _ in range(4)]",
    ).replace("by_offset)\n", "by_offset); p.assign_sub(1.0); q.assign_sub(1.0)\n")
    assert "name=" in verify(original, port, 2)
