import numpy as np
import pytest
import tensorflow as tf

from tf1_graph.runtime import internals, threads

pytestmark = pytest.mark.usefixtures("graph")


def needs_pool(tensor):
    return threads.needs_pool(internals.ancestors([tensor.op]))


def test_only_what_may_wait_or_work_in_parallel_takes_the_pool():
    assert not needs_pool(tf.Variable(1.0) + tf.random_normal([]))
    assert needs_pool(tf.FIFOQueue(1, tf.float32).dequeue())
    rows = tf.data.Dataset.range(4)
    assert not needs_pool(rows.batch(2).make_one_shot_iterator().get_next())
    assert needs_pool(rows.map(tf.square, num_parallel_calls=2).make_one_shot_iterator().get_next())


@pytest.mark.parametrize("rows", [10, 5000])
def test_ops_that_run_whole_give_the_same_values(rows):
    weights = np.random.RandomState(0).rand(100, 100).astype("f")
    x = tf.placeholder(tf.float32, [None, 100])
    total = tf.reduce_sum(tf.matmul(x, weights) ** 2, 0)
    assert threads.is_too_small_to_split(internals.ancestors([total.op])) == internals.uses_onednn()
    with tf.Session() as session:
        found = session.run(total, {x: np.ones((rows, 100))})
    np.testing.assert_allclose(found, rows * weights.sum(0, dtype=float) ** 2, rtol=1e-4)
