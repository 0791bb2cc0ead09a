"""A real Jupyter kernel."""

import pytest
from jupyter_client.manager import KernelManager


@pytest.fixture
def cell(environment, tmp_path):
    """Runs code, which must not fail, and returns its output by kind."""
    manager = KernelManager(ip="127.0.0.1")
    manager.start_kernel(env={**environment, "IPYTHONDIR": str(tmp_path)}, cwd=str(tmp_path))
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(120)

    def run_cell(code):
        output = {}

        def keep(message):
            content = message["content"]
            kind = content.get("name") or message["msg_type"]
            if text := content.get("text") or content.get("data", {}).get("text/plain"):
                output[kind] = output.get(kind, "") + text

        reply = client.execute_interactive(code, output_hook=keep, timeout=300)["content"]
        assert reply["status"] == "ok", reply["evalue"]
        return output

    yield run_cell
    client.stop_channels()
    manager.shutdown_kernel(now=True)


FLAGS = """
tf.app.flags.DEFINE_integer("epochs", %d, "")
print(tf.app.flags.FLAGS.epochs, argparse.ArgumentParser().parse_args())
"""


def test_the_extension(cell):
    assert cell("%load_ext tf1_graph\n%tensorflow_version 1.x\nimport argparse, tensorflow as tf") == {}
    assert [cell(FLAGS % epochs) for epochs in (3, 4)] == [{"stdout": f"{n} Namespace()\n"} for n in (3, 4)]
    assert cell("import numpy as np\n[np.float64(0.5)]") == {"execute_result": "[0.5]"}
    output = cell("with tf.device('/gpu:97'): x = tf.constant(2.0)\ntf.Session().run(x)")
    assert (output.keys(), output["execute_result"]) == ({"display_data", "execute_result"}, "2.0")
    assert "in use already" in cell("%tensorflow_version 2.x")["display_data"]


def test_activating_after_tensorflow_was_used(cell):
    cell("import tensorflow as tf\ntf.constant(1).numpy()")
    cell("import tf1_graph\ntf1_graph.activate()")
    program = """
x = tf.placeholder(tf.float32, [None, 1])
y = tf.layers.batch_normalization(tf.keras.layers.Dense(1, kernel_initializer="ones")(x))
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    print(tf.__version__, x.shape, sess.run(y, {x: [[2]]}).round(1))
"""
    assert cell(program) == {"stdout": "1.15.5 (?, 1) [[2.]]\n"}
