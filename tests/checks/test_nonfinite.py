import numpy as np
import pytest

DIVERGES = """
x = tf.placeholder(tf.float32, name="x")
w = tf.Variable(1.0)
loss = tf.reduce_mean(tf.square(w * x))
train = descend(loss, 100.0)
sess = start()
"""


def first_bad(values):
    return int(np.flatnonzero(~np.isfinite(values))[0]) + 1


@pytest.mark.parametrize("extra", ["", ", options=tf.RunOptions()"])
def test_the_first_bad_step_is_named_once(diagnose, extra):
    names = {}
    loop = f"losses = [sess.run([train, loss], {{x: VALUES}}{extra})[1] for _ in range(40)]"
    (note,) = diagnose(DIVERGES, loop, names=names)
    assert note.startswith(f"lab.py, line 3: the loss is inf at training step {first_bad(names['losses'])}.")


def test_steps_count_from_the_last_initialisation_and_only_training(diagnose):
    loop = """
        for _ in range(3): sess.run(train, {x: 0.0})
        sess.run(tf.global_variables_initializer())
        for _ in range(30): sess.run(train, {x: VALUES}), sess.run(w)
        sess.run(loss, {x: VALUES})
    """
    assert "is NaN after training step 30." in diagnose(DIVERGES, loop)[0]


def test_descent_written_by_hand(diagnose):
    names = {}
    program = """
        w = tf.Variable(1.0)
        cost = tf.reduce_mean(tf.square(w * VALUES - VALUES * 2))
        update = w.assign(w - 1e9 * tf.reduce_mean((w * VALUES - VALUES * 2) * VALUES))
        sess = start()
        costs = [(sess.run(update), sess.run(cost))[1] for _ in range(9)]
    """
    (note,) = diagnose(program, names=names)
    assert f"line 2: the loss is inf after training step {first_bad(names['costs'])}." in note


@pytest.mark.parametrize("explain_nan", [False, True])
def test_a_missing_value_in_the_feed(diagnose, explain_nan):
    (note,) = diagnose(DIVERGES, "sess.run(loss, {x: [1, np.nan]})", explain_nan=explain_nan)
    assert "before any training step" in note and "line 1" in note and "missing values" in note


@pytest.mark.parametrize("explain_nan", [False, True])
def test_what_is_no_loss_may_be_infinite(diagnose, explain_nan):
    program = """
        sess.run([tf.log(0.0), tf.reduce_mean(x / 0), tf.reduce_sum(w * np.inf)], {x: 1})
        sess.run([tf.exp(loss), train], {x: 99})
        sess.run(tf.gradients(tf.log(x), x) + [tf.log(x)], {x: 0})
    """
    assert diagnose(DIVERGES, program, explain_nan=explain_nan) == []


@pytest.mark.parametrize(
    ("term", "cause"),
    [
        ("0 * tf.log(x * w - 1)", "The op Log at line 3 made -inf, as log(0)"),
        ("w / (x - 1)", "The op RealDiv at line 3 made inf, as real_div(1, 0)"),
        ("tf.exp(100 * x * w)", "The op Exp at line 3 made inf, as exp(100)"),
        ("tf.sqrt(w - x)", "The gradient of Sqrt at line 3 made inf"),
        ("tf.log(tf.nn.softmax(w * x + [0, -np.inf]))", "The op Log at line 3"),
        ("tf.cond(x > 0, lambda: tf.log(w - x), lambda: w)", "A loop or branch at line 3"),
        ("tf.foldl(lambda v, step: v / step, tf.zeros(2), w * x)", "A loop or branch at line 3"),
        (
            "tf.cond(x > 0, lambda: x, lambda: w) + tf.Variable(np.nan)",
            "The variable at line 3 holds NaN",
        ),
    ],
)
@pytest.mark.parametrize("resource", [False, True])
def test_explaining_names_the_op(diagnose, term, cause, resource):
    program = f"""
        x = tf.placeholder(tf.float32, [])
        w = tf.Variable(1.0, use_resource={resource})
        term = {term}
        loss = tf.reduce_sum(term)
        train = descend(loss)
        sess = start()
        for _ in range(3): sess.run([train, loss], {{x: 1}})
    """
    (note,) = diagnose(program, explain_nan=True)
    assert note.startswith("lab.py, line 4: the loss is") and cause in note


@pytest.mark.parametrize("extra", ["", ", tf.RunOptions(trace_level=3), tf.RunMetadata()"])
def test_explaining_a_run_that_fetches_no_loss(diagnose, extra):
    loop = f"for _ in range(40): sess.run(train, {{x: VALUES}}{extra})"
    assert diagnose(DIVERGES, loop) == []
    (note,) = diagnose(DIVERGES, loop, explain_nan=True)
    assert "an update is" in note and "line 2 holds inf" in note and "lower the learning rate" in note


EAGER = """
w = tf.Variable(3.0)
for step in range(5):
    with tf.GradientTape() as tape:
        logs = tf.log(w)
        loss = tf.reduce_sum(logs)
    tape.gradient(loss, [w])
    w.assign_sub(1.0)
"""


def test_eager_code(diagnose):
    (note,) = diagnose(EAGER, eager=True)
    assert note.startswith("lab.py, line 3: the loss is -inf at training step 4.")
    assert "The op Log at line 4 made -inf, as log(0)" in diagnose(EAGER, eager=True, explain_nan=True)[0]


def test_explaining_an_eager_gradient(diagnose):
    program = """
        w = tf.Variable(0.0)
        for step in range(3):
            with tf.GradientTape() as tape:
                loss = tf.sqrt(w)
            w.assign_sub(tape.gradient(loss, w))
    """
    (note,) = diagnose(program, eager=True, explain_nan=True)
    assert "at training step 2. The op SqrtGrad at line 5 made inf" in note
