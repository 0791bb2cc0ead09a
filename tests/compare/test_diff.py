"""The traces in programs/ were recorded on real TensorFlow 1.15, by scripts/record-reference."""

import re
import shutil
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "programs"
SOLUTION = (PROGRAMS / "classifier.py").read_text()
TRACE = PROGRAMS / "classifier.trace"
STEP = "_, value = sess.run([train, loss], {x: rows[batch], y: labels[batch]})"

# Call 1 initialises, calls 2 to 61 train, and call 62 evaluates.
FAULTS = {
    "rate": ("Optimizer(0.1)", "Optimizer(0.101)", 2, "value"),
    "transposed": ("matmul(x, w1)", "matmul(x, w1, transpose_b=True)", 2, "value"),
    "dropped_row": ("* 10 + 10)", "* 10 + 10 - (step == 7))", 9, "value"),
    "swapped_label": (
        "x = tf.placeholder",
        "labels[25] = 3 - labels[25]; x = tf.placeholder",
        4,
        "value",
    ),
    "initializer": ("b2 = tf.Variable(tf.zeros", "b2 = tf.Variable(tf.ones", 1, "start"),
    "sum_for_mean": ("loss = tf.reduce_mean", "loss = tf.reduce_sum", 2, "value"),
    "frozen_bias": ("minimize(loss)", "minimize(loss, var_list=[w1, b1, w2])", 2, "value"),
    "momentum": ("GradientDescentOptimizer(0.1)", "MomentumOptimizer(0.1, 0.5)", 3, "value"),
    "nan": ("{x: rows[batch],", "{x: rows[batch] * (np.nan if step == 20 else 1),", 22, "nan"),
    "shape": ("b1 = tf.Variable(tf.zeros([4]))", "b1 = tf.Variable(tf.zeros([1, 4]))", 1, "shape"),
    "wrong_metric": ("argmax(logits, 1)", "argmin(logits, 1)", 62, "value"),
    "too_long": (
        "\n    print(",
        "\n    sess.run(accuracy, {x: rows, y: labels}); train.run({x: rows, y: labels}); print(",
        63,
        "extra",
    ),
}
REWRITES = {
    "renamed": lambda text: re.sub(r"\b([wb])([12])\b", r"my_\1\2", text).replace("[4]))", "[4]), name='p')"),
    "other_text": lambda text: text.replace(STEP, STEP + "; print(step, value)").replace("accuracy %", "%"),
    "extra_reads": lambda text: text.replace(
        STEP, STEP + "; w1.eval(); sess.run(loss, {x: rows, y: labels})"
    ),
    "other_fetches": lambda text: text.replace(
        "_, value = sess.run([train, loss]", "sess.run({1: (loss, logits), 2: train}"
    ),
    "loss_first": lambda text: text.replace(
        STEP, "feed = {y: list(labels[batch]), x: rows[batch]}; loss.eval(feed); train.run(feed)"
    ),
    "other_algebra": lambda text: text.replace(
        "tf.nn.tanh(tf.matmul(x, w1) + b1)", "2 * tf.sigmoid(2 * (tf.matmul(x, w1) + b1)) - 1"
    ),
    "step_counter": lambda text: text.replace(
        "minimize(loss)", "minimize(loss, tf.train.get_or_create_global_step())"
    ),
    "biases_swapped": lambda text: (
        text.replace("b1 =", "B =").replace("b2 =", "A =").replace("b1", "A").replace("b2", "B")
    ),
}


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


def test_faults_are_caught_at_their_call_and_rewrites_pass(write, diff):
    files = [write(f"{name}.py", changed(SOLUTION, *fault[:2])) for name, fault in FAULTS.items()]
    files += [write(f"{name}.py", rewrite(SOLUTION)) for name, rewrite in REWRITES.items()]
    assert SOLUTION not in [file.read_text() for file in files]
    rows = diff(TRACE, *(file.name for file in files))
    assert {name: rows[name]["message"] for name in REWRITES if not rows[name]["same"]} == {}
    assert [name for name in FAULTS if rows[name]["same"]] == []
    found = {name: rows[name]["difference"] for name in FAULTS}
    assert {name: (one["place"]["call"], one["kind"]) for name, one in found.items()} == {
        name: fault[2:] for name, fault in FAULTS.items()
    }
    assert found["rate"]["place"] == {"call": 2, "file": "rate.py", "line": 22}
    assert (found["rate"]["feeds_differ"], found["rate"]["starts_differ"]) == (None, [])
    assert found["swapped_label"]["feeds_differ"] == "y, from call 4"
    assert found["initializer"]["starts_differ"] == ["b2 (Variable_3)"]
    assert found["sum_for_mean"]["value"]["values"][0] == pytest.approx(
        10 * found["sum_for_mean"]["reference_value"]["values"][0]
    )


def test_missing_calls_differ_unless_only_updates_count(write, diff):
    write("short.py", changed(SOLUTION, "range(60)", "range(59)").rpartition("    print")[0])
    write("silent.py", SOLUTION.rpartition("    print")[0])
    rows = diff(TRACE, "short.py", "silent.py")
    assert [
        (row["difference"]["kind"], row["difference"]["reference_place"]["call"]) for row in rows.values()
    ] == [("missing", 61), ("missing", 62)]
    assert [row["same"] for row in diff("--updates-only", TRACE, "short.py", "silent.py").values()] == [
        False,
        True,
    ]


def test_same_start_mends_an_extra_op_and_hides_no_fault(write, tf1, diff):
    shifted = changed(SOLUTION, "w1 = tf", "tf.constant(0)\nw1 = tf")
    write("shifted.py", shifted)
    write(
        "reordered.py",
        shifted.replace("w1 =", "B =").replace("w2 =", "A =").replace("w1", "A").replace("w2", "B"),
    )
    write("wrong.py", changed(shifted, "Optimizer(0.1)", "Optimizer(tf.Variable(0.2))"))
    assert "--same-start" in tf1("diff", TRACE, "shifted.py", status=1).stdout
    rows = diff("--same-start", TRACE, "shifted.py", "reordered.py", "wrong.py")
    assert [row["same"] for row in rows.values()] == [True, True, False]
    assert rows["wrong"]["difference"]["update"] == 1


def test_a_rate_that_is_a_variable_is_not_handed_over(write, diff):
    write("solution.py", changed(SOLUTION, "Optimizer(0.1)", "Optimizer(tf.Variable(0.1))"))
    write("wrong.py", changed(SOLUTION, "Optimizer(0.1)", "Optimizer(tf.Variable(0.101))"))
    write("constant.py", SOLUTION)
    rows = diff("--same-start", "solution.py", "wrong.py", "constant.py")
    assert [row["same"] for row in rows.values()] == [False, True]


def test_amplified_rounding_passes_and_a_hundredth_of_the_rate_does_not(tmp_path, diff):
    shutil.copy(PROGRAMS / "relu_net.py", tmp_path)
    trace = PROGRAMS / "relu_net.trace"
    assert diff(trace, "relu_net.py", status=0)["relu_net"]["updates"] == 200
    assert diff("--args=0.00303", trace, "relu_net.py")["relu_net"]["difference"]["update"] == 1


def test_a_wrong_prediction_is_found_among_reads_that_look_alike(write, diff):
    program = """
        import tensorflow as tf
        x = tf.placeholder(tf.int32)
        parity = x % 2
        with tf.Session() as sess:
            for number in range(100):
                sess.run(parity, {x: number})
    """
    write("solution.py", program)
    write("wrong.py", program.replace("{x: number}", "{x: number + (number == 40)}"))
    assert diff("solution.py", "wrong.py")["wrong"]["difference"]["place"]["call"] == 41


def test_figures_and_text(write, tf1, tmp_path):
    write("rate.py", changed(SOLUTION, "Optimizer(0.1)", "Optimizer(0.2)"))
    text = tf1("diff", "--figures", "out", TRACE, "rate.py", status=1).stdout
    assert "call 2 (rate.py, line 22): w1 (Variable) differs" in text
    assert re.search(r"reference: -?\d.*\n +candidate: -?\d", text)
    assert (tmp_path / "out" / "rate.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "program",
    [
        """
        import numpy as np, tensorflow as tf
        model = tf.keras.Sequential([tf.keras.layers.Dense(1, input_shape=[2])])
        model.compile(tf.keras.optimizers.SGD(0.1), "mse")
        model.fit(np.eye(2), np.ones(2), epochs=5, verbose=0)
        """,
        """
        import tensorflow as tf
        step = tf.train.get_or_create_global_step()
        train = tf.train.GradientDescentOptimizer(0.1).minimize(tf.Variable(1.0) ** 2, step)
        with tf.train.MonitoredTrainingSession(hooks=[tf.train.StopAtStepHook(5)]) as session:
            while not session.should_stop():
                session.run(train)
        """,
    ],
    ids=["keras", "monitored"],
)
def test_training_that_a_library_runs_is_compared_too(write, diff, program):
    write("same.py", program)
    write("wrong.py", program.replace("0.1", "0.101"))
    rows = diff(write("solution.py", program), "same.py", "wrong.py")
    assert (rows["same"]["same"], rows["same"]["updates"]) == (True, 5)
    assert rows["wrong"]["difference"]["update"] == 1


def test_what_an_estimator_evaluates_to_is_compared(write, diff):
    program = """
        import tensorflow as tf
        def model(features, labels, mode):
            w = tf.Variable(1.0)
            train = tf.train.GradientDescentOptimizer(0.1).minimize(w**2, tf.train.get_global_step())
            return tf.estimator.EstimatorSpec(mode, w, w**2, train, {"score": tf.metrics.mean(3 * w)})
        inputs = lambda: (tf.zeros([1]), None)
        tf.estimator.Estimator(model).train(inputs, steps=2).evaluate(inputs, steps=1)
    """
    write("same.py", program)
    write("wrong.py", program.replace("3 * w", "4 * w"))
    rows = diff(write("solution.py", program), "same.py", "wrong.py")
    assert rows["same"]["same"]
    assert rows["wrong"]["difference"]["kind"] == "value"
