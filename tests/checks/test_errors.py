import pytest

INPUTS = """
def inputs():
    return tf.placeholder(tf.float32, [None, 4])
x, y = inputs(), tf.placeholder(tf.float32, name="y")
"""


def test_an_unfed_placeholder(diagnose):
    assert diagnose(INPUTS, "tf.Session().run(x + y, {x: np.ones((1, 4))})") == [
        "InvalidArgumentError",
        "lab.py, line 4: this run needs the placeholder 'y' (line 3), which is not fed. Add it to feed_dict",
    ]


def test_a_placeholder_that_was_built_twice(diagnose):
    _, note = diagnose(INPUTS, "(x + 1).eval({inputs(): np.ones((1, 4))}, tf.Session())")
    assert "'Placeholder' (line 2)" in note and "the fed 'Placeholder_1' is another" in note


def test_two_placeholders_on_one_line_are_no_copies(diagnose):
    program = "a, b = tf.placeholder('float'), tf.placeholder('float')\ntf.Session().run(a + b, {a: 1})"
    assert diagnose(program)[1].endswith("Add it to feed_dict")


@pytest.mark.parametrize(
    ("program", "advice"),
    [
        ("tf.Session().run(w)", "'w' (line 1) has no value in this Session"),
        ("start(); tf.Session().run(w + 1)", "each new Session starts empty"),
        ("tf.Session().run(tf.Variable(1, name='r', use_resource=True))", "'r' (line 2) has no value"),
        ("start().run(tf.train.AdamOptimizer().minimize(w * w))", "'init' (line 2) was built without it"),
        ("start().run(tf.metrics.mean(w))", "tf.local_variables_initializer()"),
        ("start().run(tf.data.Dataset.range(3).make_initializable_iterator().get_next())", "its initializer"),
    ],
)
def test_something_uninitialised(diagnose, program, advice):
    kind, note = diagnose("w = tf.Variable(1.0, name='w')", program)
    assert (kind, note.startswith("lab.py, line 2: "), advice in note) == (
        "FailedPreconditionError",
        True,
        True,
    )


@pytest.mark.parametrize(
    ("declared", "fed", "advice"),
    [
        ([None, 1], (5,), "takes shape (?, 1), but was fed (5,). Feed np.reshape(value, (-1, 1))"),
        ([None, 4], (5, 2, 2), "np.reshape(value, (-1, 4))"),
        ([None, 4], (4,), "np.reshape(value, (1, 4))"),
        ([None, 4], (5,), "np.eye(4)"),
        ([None, 4], (4, 5), "transpose"),
        ([8, 4], (5, 4), "first size as None"),
        ([None], (5, 4), "np.argmax"),
        ([], (5,), "the right array"),
        ([None, 4], (), "the right array"),
    ],
)
def test_a_feed_of_the_wrong_shape(diagnose, declared, fed, advice):
    kind, note = diagnose(
        f"x = tf.placeholder('float', {declared})\ntf.Session().run(x + 1, {{x: np.ones({fed})}})"
    )
    assert kind == "ValueError"
    assert note.startswith("lab.py, line 2: 'Placeholder' (line 1) takes shape") and advice in note


@pytest.mark.parametrize("resource", [False, True])
def test_a_variable_that_exists(diagnose, resource):
    kind, note = diagnose(f"tf.get_variable('w', [], use_resource={resource})\n" * 2)
    assert (kind, note.split(". ")[0]) == (
        "ValueError",
        "lab.py, line 2: the variable 'w' (line 1) exists already",
    )


def test_other_errors_and_caught_ones_get_no_note(diagnose):
    assert diagnose("int('x')") == ["ValueError"]
    assert diagnose(INPUTS, "try: tf.Session().run(y + 1)\nexcept tf.errors.InvalidArgumentError: pass") == []
