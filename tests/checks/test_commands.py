"""The diagnostics as `tf1 run` shows them."""

import nbformat
import pytest

PROGRAM = """
import tensorflow as tf
x = tf.placeholder(tf.float32, [1])
loss = tf.log(x * tf.Variable(1.0))
train = tf.train.GradientDescentOptimizer(0.1).minimize(loss)
sess = tf.Session()
sess.run(tf.global_variables_initializer())
print(sess.run([train, loss], {x: [0]})[1])
sess.run(loss)
"""


@pytest.mark.parametrize(
    ("option", "advice"),
    [("--diagnostics", "--explain-nan"), ("--explain-nan", "log(0)"), ("--no-diagnostics", None)],
)
def test_a_script(run, option, advice):
    done = run(PROGRAM, option, status=1)
    notes = [line for line in done.stderr.splitlines() if line.startswith("tf1: ")]
    assert (done.stdout, "InvalidArgumentError" in done.stderr) == ("[-inf]\n", True)
    if advice is None:
        assert notes == []
    else:
        assert (
            notes[0].startswith("tf1: lab.py, line 3: the loss is -inf at training step 1.")
            and advice in notes[0]
        )
        assert done.stderr.endswith("which is not fed. Add it to feed_dict\n")


def test_a_tf2_notebook_with_a_compiled_step(tf1, tmp_path):
    compiled = """@tf.function
def step(x, y):
    with tf.GradientTape() as tape:
        value = tf.abs(x @ w - y)
    return tape.gradient(value, w)
"""
    cells = [
        "import tensorflow as tf\nw = tf.Variable(tf.ones([3, 1]))",
        "def loss(x, y):\n    return tf.reduce_mean(tf.square(x @ w - y))",
        "with tf.GradientTape() as tape: value = loss(tf.ones([5, 3]), tf.ones(5))\ntape.gradient(value, w);",
        compiled + "step(tf.ones([4, 3]), tf.ones(4));",
    ]
    nbformat.write(
        nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]), tmp_path / "lab.ipynb"
    )
    notes = [line.partition(" against")[0] for line in tf1("run", "lab.ipynb").stderr.splitlines()]
    assert notes == [
        "tf1: lab.ipynb, cell 2, line 2: the loss broadcasts (5, 1)",
        "tf1: lab.ipynb, cell 4, line 4: the loss broadcasts (4, 1)",
    ]
