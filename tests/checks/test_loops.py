import pytest

MODEL = """
w = tf.Variable(1.0)
loss = tf.square(w - 3)
train = descend(loss)
def doubled(tensor):
    return 2 * tensor
sess = start()
"""


@pytest.mark.parametrize(
    "body",
    [
        "sess.run(descend(loss))",
        "sess.run(train), sess.run(doubled(loss))",
        "sess.run(tf.assign(w, w - 0.1 * w))",
        "sess.run(tf.assign(w, float(step))), sess.run(train), tf.abs(loss).eval(session=sess)",
        "again = descend(loss); [sess.run(again) for batch in range(9)]",
    ],
)
def test_ops_built_for_every_step(diagnose, body):
    (note,) = diagnose(MODEL, f"for step in range(12):\n    {body}")
    assert note.startswith("lab.py, line 8: new ops are built inside the training loop")


def test_every_line_that_builds_is_named(diagnose):
    loop = """
        for step in range(12):
            again = descend(loss)
            twice = doubled(loss)
            sess.run([again, twice])
    """
    assert diagnose(MODEL, loop)[0].startswith(
        "lab.py, line 8: new ops are built inside the training loop (also at line 9)"
    )


@pytest.mark.parametrize(
    "program",
    [
        "for step in range(300): sess.run([train, loss])",
        "for epoch in range(25): [sess.run(train) for batch in range(5)], sess.run(doubled(loss))",
        "for sample in range(25): sess.run(doubled(w))",
        "sess.run(train), sess.run(doubled(w))\n" * 25,
        "for rate in range(15): again = descend(loss, rate / 99); start().run(again)",
        "for width in range(15): again = descend(tf.square(tf.Variable(1.0))); start().run(again)",
        "for each in [tf.Variable(0.0) for _ in range(210)]: sess.run(each.assign(1.0))",
    ],
    ids=[
        "built once",
        "evaluation",
        "no training",
        "op after op",
        "sweep of rates",
        "sweep of models",
        "loading",
    ],
)
def test_harmless_building(diagnose, program):
    assert diagnose(MODEL, program) == []


def test_a_long_loop_that_trains_nothing(diagnose):
    (note,) = diagnose(MODEL, "for sample in range(250): sess.run(doubled(w))")
    assert note.startswith("lab.py, line 7: new ops are built inside a loop, by way of line 5")
