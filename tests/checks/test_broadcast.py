import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tf1_graph.checks.broadcast import may_cross

MODEL = """
x, y = tf.placeholder(tf.float32, {x}), tf.placeholder(tf.float32, {y})
p = tf.sigmoid(tf.matmul(x, tf.Variable(tf.ones([3, 1]))) + tf.Variable([0.0]))
loss = {loss}
train = descend(loss)
sess = start()
for _ in range(3):
    sess.run(train, {{x: ROWS, y: {targets}}})
"""
LOSSES = [
    "tf.reduce_mean(tf.square(p - y))",
    "tf.reduce_sum(tf.pow(y - p, 2)) / 12",
    "tf.squared_difference(y, p)",
    "tf.sqrt(tf.reduce_mean(tf.reduce_sum(tf.abs(p - y), 1)))",
    "tf.nn.l2_loss(p - y) + 0.1 * tf.nn.l2_loss(tf.trainable_variables()[0])",
    "-tf.reduce_mean(y * tf.log(p) + (1 - y) * tf.log(1 - p))",
    "tf.reduce_mean(tf.log(1 + tf.exp(-y * p)))",
    "tf.reduce_mean(tf.maximum(0.0, 1 - y * p))",
    "tf.reduce_mean(tf.where(tf.abs(p - y) < 1, tf.square(p - y), tf.abs(p - y)))",
]
UNSHAPED_LOSSES = [
    "tf.losses.mean_squared_error(y, p)",
    "tf.losses.huber_loss(y, p)",
    "tf.reduce_mean(tf.nn.sigmoid_cross_entropy_with_logits(labels=y, logits=p))",
]
CASES = [
    *((loss, "[None, 3]", "[None]") for loss in LOSSES),
    *((loss, None, None) for loss in LOSSES + UNSHAPED_LOSSES),
]


@pytest.mark.parametrize(("loss", "x", "y"), CASES)
def test_a_column_against_a_vector(diagnose, loss, x, y):
    (note,) = diagnose(MODEL.format(x=x, y=y, loss=loss, targets="VALUES"))
    assert note.startswith("lab.py, line 3: the loss broadcasts (6, 1) against (6,) to (6, 6)")


@pytest.mark.parametrize("loss", LOSSES + UNSHAPED_LOSSES)
def test_matching_shapes(diagnose, loss):
    assert diagnose(MODEL.format(x=None, y=None, loss=loss, targets="VALUES[:, None]")) == []


@pytest.mark.parametrize("flat", ["tf.squeeze(p)", "tf.reshape(p, [tf.shape(x)[0]])", "p[:, 0]"])
def test_a_vector_against_a_column(diagnose, flat):
    loss = f"tf.reduce_mean(tf.square({flat} - y))"
    (note,) = diagnose(MODEL.format(x=None, y=None, loss=loss, targets="VALUES[:, None]"))
    assert "broadcasts (6,) against (6, 1)" in note


def test_single_rows_do_no_harm_until_a_batch_comes(diagnose):
    program = MODEL.format(x=None, y=None, loss=LOSSES[0], targets="VALUES[:1]").replace("ROWS", "ROWS[:1]")
    assert diagnose(program, "sess.run(p, {x: ROWS})") == []
    assert "broadcast" in diagnose(program, "sess.run(train, {x: ROWS, y: VALUES})")[0]


def test_a_loss_that_no_optimizer_sees(diagnose):
    (note,) = diagnose("""
        w = tf.Variable(tf.ones([3, 1]))
        cost = tf.reduce_mean(tf.square(tf.matmul(ROWS, w) - VALUES))
        start().run(cost)
    """)
    assert note.startswith("lab.py, line 2: the loss broadcasts")


def test_a_dataset_loses_no_element_to_the_check(diagnose):
    names = {}
    program = """
        x, y = tf.data.Dataset.from_tensor_slices((ROWS, VALUES)).batch(2).make_one_shot_iterator().get_next()
        train = descend(tf.reduce_mean(tf.square(tf.matmul(x, tf.Variable(tf.ones([3, 1]))) - y)))
        seen = []
        with tf.train.MonitoredSession() as sess:
            while not sess.should_stop():
                seen.extend(sess.run([train, y])[1])
    """
    (note,) = diagnose(program, names=names)
    assert "broadcasts (?, 1) against (?,)" in note
    assert names["seen"] == list(names["VALUES"])


@pytest.mark.parametrize(
    "loss",
    [
        "tf.reduce_sum(tf.reduce_min(tf.square(column - centres), 1))",
        "tf.reduce_mean(tf.square(tf.expand_dims(points, 1) - centres))",
        "tf.reduce_mean(tf.abs(points[:, None] - centres[None, :]))",
        "tf.reduce_mean(tf.abs(column - tf.reshape(centres, [1, -1])))",
        "tf.reduce_mean(tf.exp(-tf.square(column - centres)))",
        "tf.reduce_sum(tf.nn.softmax(tf.Variable(tf.zeros([6, 6]))) * tf.square(column - centres))",
        "tf.reduce_mean(tf.nn.relu(1 - (tf.reshape(centres, [6, 1]) - centres)))",
        "tf.reduce_mean(tf.square(column - centres[:4]))",
        "tf.reduce_mean(tf.square(column * centres - ROWS @ ROWS.T))",
    ],
)
def test_a_deliberate_outer_difference(diagnose, loss):
    program = f"""
        points, column = tf.placeholder(tf.float32), tf.placeholder(tf.float32, [None, 1])
        centres = tf.Variable(VALUES + 1)
        loss = {loss}
        train = descend(loss)
        start().run([train, loss], {{points: VALUES, column: VALUES[:, None]}})
    """
    assert diagnose(program) == []


EAGER = """
w = tf.Variable(tf.ones([3, 1]))
def loss(x, y):
    return tf.reduce_mean(tf.square(tf.matmul(x, w) - y))
def step(x, y):
    with tf.GradientTape() as tape:
        value = loss(x, y)
    w.assign_sub(0.1 * tape.gradient(value, w))
"""


@pytest.mark.parametrize("step", ["step", "tf.function(step, autograph=False)"])
def test_eager_code(diagnose, step):
    assert diagnose(EAGER, f"{step}(ROWS, VALUES[:, None])", eager=True) == []
    (note,) = diagnose(EAGER, f"for _ in range(3): {step}(ROWS, VALUES)", eager=True)
    assert note.startswith("lab.py, line 3: the loss broadcasts (6, 1) against (6,)")


def test_eager_ops_of_other_kinds_on_the_tape(diagnose):
    program = """
        w = tf.Variable(tf.ones([3, 1]))
        with tf.GradientTape() as tape:
            tf.strings.length(["a", "bc"]), tf.stack([1, 2]), tf.add_n([tf.constant(1.0), 2.0])
            p = tf.function(lambda x: tf.matmul(x, w), autograph=False)(ROWS)
            loss = tf.reduce_mean(tf.abs(VALUES - p))
        tape.gradient(loss, w)
    """
    (note,) = diagnose(program, eager=True)
    assert note.startswith("lab.py, line 5: the loss broadcasts")


SHAPES = st.lists(st.sampled_from([1, 3]), max_size=3).map(tuple)


@settings(max_examples=200)
@given(SHAPES, SHAPES, st.booleans())
def test_crossing_is_when_the_result_outgrows_both_sides(first, second, hide_sizes):
    crosses = np.prod(np.broadcast_shapes(first, second)) > max(np.prod(first), np.prod(second))
    assert may_cross(first, second) == crosses
    vaguer = tuple(None if size > 1 else size for size in first) if hide_sizes else None
    assert may_cross(vaguer, second) or not crosses
