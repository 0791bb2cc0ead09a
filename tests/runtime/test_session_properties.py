"""Our Session against TensorFlow's own, on random graphs, feeds and fetch structures."""

import collections

import numpy as np
import pytest
import tensorflow as tf
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tf1_graph.runtime import internals, repeats

Pair = collections.namedtuple("Pair", "left right")
UNARY = [
    tf.square,
    tf.tanh,
    tf.nn.relu,
    tf.nn.softmax,
    tf.identity,
    lambda a: a / 3,
    lambda a: a - tf.reduce_mean(a, 0),
    lambda a: a + tf.random_normal([3]),
    lambda a: tf.cond(tf.reduce_sum(a) > 0, lambda: a, lambda: -a),
    lambda a: tf.while_loop(lambda i, v: i < 2, lambda i, v: (i + 1, v * 0.5), (0, a))[1],
]
BINARY = [tf.add, tf.subtract, tf.multiply, tf.maximum, lambda a, b: a @ tf.matmul(a, b, transpose_a=True)]
VIEWS = [
    lambda a: a,
    lambda a: a.name,
    lambda a: a.op,
    tf.reduce_sum,
    tf.size,
    tf.as_string,
    lambda a: a > 0,
    lambda a: tf.cast(a, tf.float64),
    tf.sparse.from_dense,
]
FEED_FORMS = [lambda a: a, np.ndarray.tolist, np.asfortranarray, np.float32, np.int64, lambda a: a[::-1]]


class StockSession(internals.StockSession):
    """A subclass is left as TensorFlow made it."""


def nestings(leaves):
    return st.recursive(
        leaves,
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.lists(inner, max_size=3).map(tuple)
            | st.builds(Pair, inner, inner)
            | st.dictionaries(st.sampled_from(["a", "b", 1]), inner, max_size=3)
            | st.dictionaries(st.sampled_from("ab"), inner).map(collections.OrderedDict)
        ),
        max_leaves=5,
    )


def bits(value):
    """Everything that a program can see of a fetched value."""
    if isinstance(value, dict):
        return type(value), [(key, bits(item)) for key, item in value.items()]
    if isinstance(value, list | tuple):
        return type(value), [bits(item) for item in value]
    if value is None or isinstance(value, bytes):
        return value
    content = value.tolist() if value.dtype == object else value.tobytes()
    return type(value).__name__, value.dtype, value.shape, content


def outcome(sess, fetches, feeds):
    try:
        return bits(sess.run(fetches, feeds))
    except tf.errors.OpError as error:  # such as from running a placeholder's op
        return type(error)


@settings(max_examples=60, phases=[Phase.generate])
@given(st.data())
def test_results_are_bit_identical(data):
    def pick(choices):
        return data.draw(st.sampled_from(choices))

    with tf.Graph().as_default():
        tf.set_random_seed(1)
        x, y = tf.placeholder(tf.float32, [None, 3]), tf.placeholder(tf.float32, [None, 3], name="y")
        weights = tf.Variable([0.5, -1.0, 2.0], use_resource=data.draw(st.booleans()))
        nodes = [x, y, x * weights]
        for _ in range(data.draw(st.integers(1, 6))):
            unary = data.draw(st.booleans())
            nodes.append(pick(UNARY)(pick(nodes)) if unary else pick(BINARY)(pick(nodes), pick(nodes)))
        train = tf.train.AdamOptimizer(0.1).minimize(tf.reduce_mean(tf.square(nodes[2] - nodes[-1] - y)))
        leaves = [weights, *(pick(VIEWS)(node) for node in nodes)]
        fetch_sets = data.draw(st.lists(nestings(st.sampled_from(leaves)), min_size=1, max_size=2))
        start = tf.global_variables_initializer()

        with tf.Session() as ours, StockSession() as stock:
            assert type(stock).run is not type(ours).run
            ours.run(start), stock.run(start)
            for fetches in [*fetch_sets, train] * 3:
                rows = arrays(np.float64, (data.draw(st.integers(1, 3)), 3), elements=st.floats(-4, 4))
                feeds = {key: pick(FEED_FORMS)(data.draw(rows)) for key in (x, pick([y, "y:0"]))}
                assert outcome(ours, fetches, feeds) == outcome(stock, fetches, feeds)


# Each takes a 3x3x3 tensor and a small integer, which becomes a constant that shapes or steers the ops.
IN_A_LOOP = [
    lambda a, n: a + float(n),
    lambda a, n: a[n],
    lambda a, n: a[:, n:],
    lambda a, n: tf.reduce_sum(a, n),
    lambda a, n: tf.argmax(a, n),
    lambda a, n: tf.transpose(a, np.roll([0, 1, 2], n)),
    lambda a, n: tf.transpose(tf.transpose(a, np.roll([0, 1, 2], n)), [1, 2, 0]),
    lambda a, n: tf.reshape(a, [3**n, -1]),
    lambda a, n: tf.shape(tf.expand_dims(a, n)),
    lambda a, n: tf.concat([a, a], n),
    lambda a, n: tf.tile(a, [1, n, 1]),
    lambda a, n: tf.pad(a, [[n, 0], [0, 0], [0, 0]]),
    lambda a, n: tf.reverse(a, [n]),
    lambda a, n: a * tf.ones([3]) * float(n),
    lambda a, n: a + tf.fill([3], float(n)),
    lambda a, n: tf.constant(n),
    lambda a, n: [tf.constant(str(n)), tf.constant([n, 1]), a],
    lambda a, n: tf.one_hot(n, 3 + n),
    lambda a, n: tf.cond(tf.constant(n > 0), lambda: a, lambda: -a),
    lambda a, n: tf.cond(a[0, 0, 0] >= 0, lambda: a + n, lambda: a - n),
    lambda a, n: a + tf.random_uniform([], seed=n),
]


@pytest.mark.parametrize("build", IN_A_LOOP)
@settings(max_examples=4, phases=[Phase.generate])
@example(numbers=[0, 0, 0, 1, 2, 0, 1], known_shape=True)
@given(numbers=st.lists(st.integers(0, 2), min_size=5, max_size=7), known_shape=st.booleans())
def test_ops_built_in_a_loop_give_identical_results(build, numbers, known_shape):
    with tf.Graph().as_default(), tf.Session() as ours, StockSession() as stock:
        cube = tf.placeholder(tf.float32, [3, 3, 3] if known_shape else None)
        feeds = {cube: np.arange(27).reshape(3, 3, 3) % 7}
        for number in [0] * repeats.CALLS_BEFORE_COPYING + numbers:
            fetches = build(cube, number)
            assert outcome(ours, fetches, feeds) == outcome(stock, fetches, feeds)
