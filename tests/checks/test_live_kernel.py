"""A real Jupyter kernel, where a note is display output."""

import pytest
from jupyter_client.manager import start_new_kernel

INPUTS = "x = tf.placeholder(tf.float32, [None, 1])\ny = tf.placeholder(tf.float32, [None])"
MODEL = "w = tf.get_variable('w', [1, 1])\nloss = tf.reduce_mean(tf.square(x @ w - y))"
RUN = "sess = tf.Session(); sess.run(w.initializer)\nsess.run(loss, {x: [[1], [2]], y: [1, 2]});"


@pytest.fixture
def cell(environment, tmp_path):
    """Runs code, and returns the name of its error, if any, and what it displayed."""
    manager, client = start_new_kernel(120, env={**environment, "IPYTHONDIR": str(tmp_path)}, cwd=tmp_path)

    def run_cell(code):
        messages = []
        reply = client.execute_interactive(code, output_hook=messages.append, timeout=300)["content"]
        assert not [message for message in messages if message["msg_type"] == "stream"]
        shown = [
            each["content"]["data"]["text/plain"] for each in messages if each["msg_type"] == "display_data"
        ]
        return reply.get("ename"), "".join(shown)

    yield run_cell
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_cells_that_run_twice(cell):
    for code in ("%load_ext tf1_graph\nimport tensorflow as tf, tf1_graph", INPUTS, MODEL):
        assert cell(code) == (None, "")
    error, note = cell(RUN)
    assert error is None and note.startswith("tf1: cell In[3], line 2: the loss broadcasts")

    for _ in range(2):
        error, note = cell(MODEL)
        assert error == "ValueError" and "exists already. If its cell ran twice" in note

    cell(INPUTS + "  # edited")
    error, note = cell(RUN)
    assert (
        error == "InvalidArgumentError" and "(cell In[2], line " in note and "If its cell ran twice" in note
    )

    cell("tf1_graph.activate(diagnostics=False)")
    assert cell(MODEL) == ("ValueError", "")
