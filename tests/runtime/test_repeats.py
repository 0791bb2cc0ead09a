"""Ops built inside a loop: the results, and that the runtime's graph stops growing."""

import numpy as np
import pytest
import tensorflow as tf

from tf1_graph.runtime import gradients

pytestmark = pytest.mark.usefixtures("graph")


def run_flat(sess, body, steps=20):
    """The results of `body(step)`; after the first few, the runtime must hear of no new op."""
    results = [body(step) for step in range(14)]
    known = sess.ops_handed_over
    results += [body(step) for step in range(14, steps)]
    assert sess.ops_handed_over == known < sess.graph.version
    return results


@pytest.mark.parametrize("use_resource", [False, True])
def test_minimize_with_a_changing_rate(use_resource):
    w = tf.Variable(np.float64(1), use_resource=use_resource)
    step_count = tf.train.get_or_create_global_step()
    loss = tf.square(w)
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        optimizer = tf.train.GradientDescentOptimizer
        run_flat(
            sess, lambda step: sess.run(optimizer(np.float64(0.1) / (step + 1)).minimize(loss, step_count))
        )
        assert sess.run(w) == pytest.approx(np.prod(1 - 0.2 / np.arange(1, 21)), rel=1e-12)
        assert sess.run(step_count) == 20


def test_assign_and_eval():
    rate = tf.Variable(0.0)
    with tf.Session() as sess:

        def body(step):
            sess.run(tf.assign(rate, step))
            return rate.eval(), tf.argmax(np.eye(20)[[step]], 1).eval()[0]

        assert run_flat(sess, body) == [(step, step) for step in range(20)]


def test_a_new_placeholder_and_a_sparse_feed():
    with tf.Session() as sess:

        def body(step):
            x = tf.sparse_placeholder(tf.float32)
            return sess.run(tf.sparse_reduce_sum(x) + step, {x: ([[0]], [step], [1])})

        assert run_flat(sess, body) == [2 * step for step in range(20)]


def test_reading_from_an_iterator():
    iterator = tf.data.Dataset.range(20).make_one_shot_iterator()
    with tf.Session() as sess:
        assert run_flat(sess, lambda step: sess.run(iterator.get_next())) == list(range(20))


def test_an_old_op_keeps_its_own_constant():
    with tf.Session() as sess:
        x = tf.placeholder(tf.int32)
        sums = []
        for step in range(20):
            sums.append(x + step)
            sess.run(sums[-1], {x: 0})
        assert sess.run(sums, {x: 10}) == list(range(10, 30))


def test_new_variables_are_not_shared():
    with tf.Session() as sess:
        variables = []
        for step in range(6):
            variables.append(tf.Variable(step))
            sess.run(variables[-1].initializer)
        assert sess.run(variables) == list(range(6))


def test_an_error_names_the_op_that_was_run():
    with tf.Session() as sess:
        run_flat(sess, lambda step: sess.run(tf.check_numerics(float(step), "bad")))
        failing = tf.check_numerics(np.nan, "bad")
        with pytest.raises(tf.errors.InvalidArgumentError, match=failing.op.name) as caught:
            sess.run(failing)
    assert caught.value.op is failing.op


def names_and_draw_after_a_loop():
    with tf.Graph().as_default() as graph, tf.Session() as sess:
        tf.set_random_seed(3)
        loss = tf.square(tf.Variable(1.0))
        updates = [tf.train.GradientDescentOptimizer(0.1).minimize(loss) for _ in range(8)]
        later = tf.gradients(loss, tf.trainable_variables())[0]
        return (updates[-1].name, later.name, sess.run(tf.random_normal([]))), graph.version


def test_reused_gradients_change_no_name_or_draw(monkeypatch):
    reused, fewer_ops = names_and_draw_after_a_loop()
    monkeypatch.setattr(gradients, "BUILDS_BEFORE_REUSE", 100)
    rebuilt, all_ops = names_and_draw_after_a_loop()
    assert reused == rebuilt
    assert fewer_ops < all_ops


def test_gradients_are_not_reused_under_control_dependencies_or_for_other_variables():
    w, v, runs = tf.Variable(1.0), tf.Variable(1.0), tf.Variable(0)
    loss = w + v
    optimizer = tf.train.GradientDescentOptimizer(1.0)
    for _ in range(5):
        optimizer.minimize(loss, var_list=[w])
    only_v = optimizer.minimize(loss, var_list=[v])
    with tf.control_dependencies([runs.assign_add(1)]):
        before = tf.get_default_graph().version
        optimizer.minimize(loss, var_list=[w])
    assert any("gradients" in op.name for op in tf.get_default_graph().get_operations()[before:])
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        sess.run(only_v)
        assert sess.run([w, v]) == [1, 0]
