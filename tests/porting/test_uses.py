"""What the report finds in a program's source."""

import ast
import keyword
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tf1_graph.porting.report import read_program
from tf1_graph.porting.table import advice_for, changes, modules
from tf1_graph.porting.uses import find_uses


def uses(text):
    return find_uses({None: ast.parse(text)}, Path("nowhere"), {})


def last_line(text):
    return [use for use in uses(text) if use.line == text.count("\n") + 1]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("import tensorflow as x\nx.Session()", "tf.Session"),
        ("import tensorflow.contrib.rnn\ntensorflow.Session()", "tf.Session"),
        ("from tensorflow.contrib import rnn as r\nr.GRUCell(3)", "tf.contrib.rnn.GRUCell"),
        ("import tensorflow.compat.v1 as tf\ntf.Session()", "tf.compat.v1.Session"),
        ("import tensorflow as t\nt = t.compat.v1\nt.log(1)", "tf.compat.v1.log"),
        ("import tensorflow as t\nt.compat.v1.matmul(a, b)", "tf.compat.v1.matmul"),
        ("from tensorflow import *\nplaceholder(float32)", "tf.placeholder"),
        (
            "from numpy import *\nfrom tensorflow.contrib.layers import *\nflatten(array(1))",
            "tf.contrib.layers.flatten",
        ),
        ("from tensorflow.contrib.layers import *\nlayer_norm(len(''))", "tf.contrib.layers.layer_norm"),
        ("import tensorflow as t\nslim = t.contrib.slim\nslim.conv2d(x)", "tf.contrib.slim.conv2d"),
        ("try:\n import tensorflow as t\nexcept ImportError:\n t = None\nt.log(1)", "tf.log"),
        ("t = __import__('tensorflow')\ngetattr(t, 'log')(1)", "tf.log"),
        ("from keras.layers.core import Dense", "tf.keras.layers.core.Dense"),
        ("import tensorflow as t\nclass A:\n t = 1\n def f(self): return t.log(1)", "tf.log"),
        ("import tensorflow as t\n[t for t in ts]\nt.log(1)", "tf.log"),
        ("import tensorflow as t\nx = t.log(1)" + " + 1" * 900, "tf.log"),
    ],
    ids=lambda value: value[:60],
)
def test_any_alias(text, name):
    assert [use.name for use in last_line(text)] == [name]


def test_a_function_sees_a_later_import():
    assert [(use.line, use.name) for use in uses("def f():\n t.log(1)\nimport tensorflow as t")] == [
        (2, "tf.log")
    ]


def test_an_alias_from_the_programs_own_module(write):
    write("common.py", "from lab import *\nimport tensorflow as flow\nslim = flow.contrib.slim")
    (report,) = read_program(
        write("lab.py", "from common import *\nfrom common import slim as s\nflow.log(s.flatten(x))")
    )
    assert {use.name for use in report.uses} == {"tf.log", "tf.contrib.slim.flatten"}


@pytest.mark.parametrize(
    "text",
    [
        "tf.reduce_sum(tf.matmul(a, b), 1, True)",
        "tf.concat([a, b], 1); tf.split(x, 2, 0); tf.where(x)",
        "tf.data.Dataset.from_tensor_slices(x).batch(2)",
        "tf.keras.layers.Dense(3, input_dim=2, name='a')",
        "'tf.Session()'  # tf.placeholder",
        "import numpy as tf; tf.log(1)",
        "from tensorflow.contrib import layers\ndef f(layers): layers.append(1)",
        "from tensorflow.contrib import rnn\ndef rnn(x): pass\nrnn(1)",
        "subprocess.run(['ls']); frame.eval('a + b'); optimize.minimize(f, 0); model.save('a')",
        "import tensorflow.compat.v1 as v1\nv1.matmul(a, v1.float32.max)",
        "from .tensorflow import Session",
    ],
)
def test_what_needs_no_change(text):
    assert last_line("import tensorflow as tf; tf.placeholder(tf.float32)\n" + text) == []


def test_a_tf2_program_means_tf2s_arguments():
    text = "import tensorflow as tf\ntf.GradientTape()\ntf.nn.dropout(x, 0.1); tf.summary.scalar('a', 1, 2)\n"
    assert uses(text) == []
    assert [use.numbers for use in uses(text + "tf.compat.v1.nn.dropout(x, 0.9)")] == ["change"]


@pytest.mark.parametrize(
    ("code", "form", "numbers"),
    [
        ("tf.log(x)", "tf.math.log", "same"),
        ("tf.mul(a, b)", "tf.multiply", "same"),
        ("tf.truncated_normal([2])", "tf.random.truncated_normal", "change"),
        ("tf.contrib.rnn.BasicLSTMCell(2)", "tf.keras.layers.LSTMCell", "change"),
        ("tf.contrib.layers.l2_regularizer(0.1)", "L2(scale / 2)", "change"),
        ("tf.contrib.unheard_of.thing()", "the package is gone", "may change"),
        ("tf.train.AdamOptimizer(0.1)", "1e-8", "change"),
        ("tf.train.AdamOptimizer(0.1, epsilon=1e-4)", "tf.keras.optimizers.Adam", "same"),
        ("tf.losses.mean_squared_error(y, p)", "MeanSquaredError", "same"),
        ("tf.losses.mean_squared_error(y, p, w)", "MeanSquaredError", "may change"),
        ("tf.nn.dropout(x, 0.9)", "rate=1 - keep_prob", "change"),
        ("tf.nn.dropout(x, keep_prob=p)", "rate=1 - keep_prob", "change"),
        ("tf.reduce_sum(x, reduction_indices=1)", "axis= for reduction_indices=", "same"),
        ("tf.reduce_max(x, 1, keep_dims=True)", "keepdims= for keep_dims=", "same"),
        ("tf.argmax(x, dimension=1)", "axis= for dimension=", "same"),
        ("tf.argmax(x, 1, 'best')", "argument 3 by name, as name=", "same"),
        ("tf.nn.in_top_k(p, targets=t, k=1)", "argument 1 by name, as predictions=", "change"),
        ("tf.nn.conv2d(x, w, s, 'SAME', True)", "no argument 5 (use_cudnn_on_gpu)", "same"),
        ("tf.nn.embedding_lookup(e, i, partition_strategy='mod')", "no partition_strategy=", "may change"),
        ("tf.keras.optimizers.SGD(lr=0.1)", "learning_rate= for lr=", "same"),
        ("tf.concat(1, parts)", "the axis comes last", "same"),
        ("tf.split(0, 3, x)", "the value comes first", "same"),
        ("tf.zeros_initializer([3])", "tf.zeros(shape)", "same"),
        ("tf.nn.nce_loss(w, b, embed, train_labels, 5, 9)", "tf.nn.nce_loss(weights, biases, labels", "same"),
        ("tf.nn.softmax_cross_entropy_with_logits(p, y)", "labels=labels", "change"),
        ("s = tf.Session()\ns.run(x, {a: 1})", "becomes its arguments", "same"),
        ("with tf.Session() as self.s: pass\nself.s.run(x)", "becomes its arguments", "same"),
        ("op = tf.group(a)\nop.run()", "holds the op", "same"),
        ("accuracy.eval({x: 1})", "tensor.numpy()", "same"),
        ("runner.step(feed_dict=feeds)", "the arguments of", "same"),
        ("o = tf.train.AdamOptimizer()\no.minimize(loss)", "tf.GradientTape", "same"),
        ("keeper = tf.train.Saver()\nkeeper.restore(s, 'a')", "tf.train.Checkpoint.restore", "same"),
        ("_, c = sess.run([step, cost])\naverage += c / n", "float(value)", "may change"),
        ("x.get_shape()[1].value", "an int or None", "same"),
    ],
)
def test_the_advice(code, form, numbers):
    (use,) = last_line("import tensorflow as tf\n" + code)
    assert form in use.tf2
    assert (use.numbers, bool(use.reason)) == (numbers, numbers != "same")


def test_a_module_that_is_only_handed_a_session():
    assert [use.name for use in uses("def train(sess, step):\n sess.run(step)")] == [".run()"]
    assert uses("model.eval()\nsession.run('MATCH (n) RETURN n')") == []


LEGACY = sorted(name for name in changes() if advice_for(name) and name not in modules())
ALIASES = st.from_regex(r"[a-z]{1,6}", fullmatch=True).filter(lambda alias: not keyword.iskeyword(alias))


@given(st.sampled_from(LEGACY), ALIASES, st.data())
def test_the_advice_does_not_depend_on_the_import(name, alias, data):
    parts = ["tensorflow", *name.split(".")]
    cut = data.draw(st.integers(1, len(parts)))
    head = ".".join(parts[:cut])
    statements = [f"import {head} as {alias}", f"import tensorflow; {alias} = {head}"]
    if cut > 1:
        statements.append(f"from {'.'.join(parts[: cut - 1])} import {parts[cut - 1]} as {alias}")
    use = ".".join([alias, *parts[cut:]])
    text = f"import tensorflow.contrib\n{data.draw(st.sampled_from(statements))}\n{use}"
    assert [(use.name, use.tf2) for use in last_line(text)] == [(f"tf.{name}", advice_for(name).in_tf2)]
