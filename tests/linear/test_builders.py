import numpy as np
import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tf1_graph import inference, inputs, loss, run_training, train

pytestmark = pytest.mark.usefixtures("graph")


@settings(max_examples=15)
@given(arrays(np.float64, (4, 3), elements=st.floats(-9, 9)), st.floats(0.1, 5))
def test_each_loss_is_its_equation(table, delta):
    errors = table[:, :2] @ [2, -1] + 0.5 - table[:, 2]
    huber = np.where(abs(errors) <= delta, errors**2 / 2, delta * (abs(errors) - delta / 2))
    with tf.Graph().as_default(), tf.Session() as sess:
        x, y = inputs(2, tf.float64)
        prediction = inference(x, [2, -1], 0.5)
        costs = [
            loss(prediction, y),
            loss(prediction, y, "half_squared", rows=17),
            loss(prediction, y, "huber", delta=delta),
        ]
        sess.run(tf.global_variables_initializer())
        found = sess.run(costs, {x: table[:, :2], y: table[:, 2]})
    assert found == pytest.approx([np.mean(errors**2), np.sum(errors**2) / 34, huber.mean()], abs=1e-12)


def test_hubers_gradient_is_the_clipped_error():
    prediction, y = inputs()
    (gradient,) = tf.gradients(loss(prediction, y, "huber", delta=2), prediction)
    with tf.Session() as sess:
        assert (sess.run(gradient, {prediction: [-5, -2, 0, 1], y: [0] * 4}) * 4).tolist() == [-2, -2, 0, 1]


def test_known_shapes_that_would_broadcast_are_refused():
    with pytest.raises(ValueError, match="broadcast"):
        loss(tf.placeholder(tf.float32, [None, 1]), tf.placeholder(tf.float32, [None]))


@pytest.mark.parametrize(("shape", "rows"), [(None, [[1], [2]]), ([None], [1])])
def test_fed_shapes_that_would_broadcast_are_refused(shape, rows):
    prediction, y = tf.placeholder(tf.float32, shape), tf.placeholder(tf.float32, shape)
    with tf.Session() as sess, pytest.raises(tf.errors.InvalidArgumentError, match="broadcast"):
        sess.run(loss(prediction, y), {prediction: rows, y: [1, 2]})


def test_a_start_of_the_wrong_length_is_refused():
    with pytest.raises(ValueError, match="3 features, but there are 2 weights"):
        inference(inputs(3)[0], [1, 2])


@pytest.mark.parametrize(
    "optimizer",
    [
        lambda: 0.1,
        lambda: tf.train.AdamOptimizer(0.1),
        lambda: tf.train.MomentumOptimizer(0.05, 0.9),
        lambda: tf.train.AdagradOptimizer(1.0),
    ],
)
def test_any_optimizer_finds_the_line_under_four_scopes(optimizer, graph):
    x, y = inputs()
    cost = loss(inference(x), y)
    step = train(cost, optimizer())
    assert {op.name.split("/")[0] for op in graph.get_operations()} == {
        "inputs",
        "inference",
        "loss",
        "train",
    }
    variables = run_training(step, cost, {x: [0, 1, 2], y: [1, 3, 5]}, epochs=500).variables
    assert variables == pytest.approx({"inference/weights": 2, "inference/bias": 1}, abs=1e-3)


def test_the_builders_need_no_activation(python):
    program = "from tf1_graph import *; x, y = inputs(); print(train(loss(inference(x), y)).name, x.shape)"
    done = python("-c", program)
    assert (done.stdout, done.stderr) == ("train/step (?,)\n", "")
