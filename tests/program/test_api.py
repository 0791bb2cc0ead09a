import ast

import pytest

from tf1_graph.program.api import detect_api

TF = "import tensorflow as tf\n"


@pytest.mark.parametrize(
    ("source", "api"),
    [
        ("print(1)", 1),
        (TF + "print(tf.constant(1))", 1),
        (TF + "tf.Session().run(x); torch_tensor.numpy()", 1),
        (TF + "tf.enable_eager_execution(); tf.GradientTape()", 1),
        (TF + "# tf.GradientTape()\n'tf.function'", 1),
        (TF + "tf.compat.v1.Session(); other.numpy()", 1),
        ("import tensorflow.compat.v1 as tf\ntf.placeholder(tf.float32)", 1),
        (TF + "tf.GradientTape()", 2),
        (TF + "tf.constant(1).numpy()", 2),
        (TF + "tf.random.set_seed(1); tf.compat.v1.Session()", 2),
        (TF + "@tf.function\ndef f(): pass", 2),
        ("from tensorflow import GradientTape as Tape", 2),
        ("from tensorflow.keras import layers\nlayers.Rescaling(2)", 2),
    ],
)
def test_detection(source, api, tmp_path):
    assert detect_api([ast.parse(source)], tmp_path) == api


def test_the_programs_own_modules_count(write, tmp_path):
    write("nets/step.py", TF + "import main\ntf.GradientTape()")
    write("main.py", "from nets import step")
    assert detect_api([ast.parse("import main")], tmp_path) == 2


def test_the_option_overrides_and_eager_runs_are_seeded(run):
    program = TF + "print(tf.__version__[0], tf.executing_eagerly(), tf.random.normal([]))"
    assert run(program).stdout.startswith("1 False Tensor(")
    first, second = (run(program, "--api", "2", "--seed", "1") for _ in range(2))
    assert first.stdout.startswith("2 True tf.Tensor(")
    assert (first.stdout, first.stderr) == (second.stdout, "")
