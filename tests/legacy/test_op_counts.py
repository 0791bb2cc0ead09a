import json
from pathlib import Path

import graphs
import numpy as np
import pytest
import tensorflow as tf

RECORDED = [json.loads(line) for line in Path(graphs.__file__).with_suffix(".jsonl").read_text().splitlines()]


@pytest.mark.parametrize(
    ("program", "on_1_15"), RECORDED, ids=[" ".join(row[0][:3])[:70] for row in RECORDED]
)
def test_a_graph_has_the_seeds_and_variables_of_1_15(program, on_1_15):
    assert graphs.build(program) == on_1_15


def test_every_builder_is_recorded():
    lines = {line for program, _ in RECORDED for line in program}
    assert {*graphs.LAYERS, *graphs.LOSSES, *graphs.ENDINGS, *graphs.OTHERS, *graphs.SPARSE_ENDINGS} <= lines


BROADCASTS = [((2, 3), (2, 3)), ((2, 3), (3,)), ((2, 1), (1, 3)), ((), (2, 3)), ((2, 1, 3), (4, 1))]
BINARY = [tf.add, tf.subtract, tf.multiply, tf.divide, tf.div_no_nan, tf.pow, tf.squared_difference]
BINARY += [tf.maximum, tf.minimum]
UNARY = [tf.nn.elu, tf.nn.selu, tf.nn.softplus, lambda a: a[1:, ::-2], lambda a: tf.tensordot(a, a, [1, 1])]
UNARY += [
    lambda a, reduce=reduce, axis=axis: reduce(a, axis)
    for reduce in (tf.reduce_sum, tf.reduce_mean, tf.reduce_max, tf.reduce_min)
    for axis in (None, -1, [0, 2])
]
UNARY += [
    lambda a, flips=flips: tf.matmul(a, a[:1] * a[:1], adjoint_a=flips & 1 > 0, adjoint_b=flips > 1)
    for flips in range(4)
]


@pytest.mark.parametrize("known", [True, False])
def test_a_seeded_graphs_gradients_are_todays(known):
    cases = [(f, shapes) for f in BINARY for shapes in BROADCASTS] + [(f, [(2, 3, 3)]) for f in UNARY]

    def gradients(seed):
        random, feeds, slopes = np.random.RandomState(0), {}, []
        with tf.Graph().as_default(), tf.Session() as sess:
            tf.set_random_seed(seed)
            for function, shapes in cases:
                operands = [
                    tf.placeholder(tf.float64, shape if known else [None] * len(shape)) for shape in shapes
                ]
                low = 0.5 if len(shapes) == 2 else -2
                feeds.update(
                    {x: random.uniform(low, 2, shape) for x, shape in zip(operands, shapes, strict=True)}
                )
                slopes += tf.gradients(tf.sin(function(*operands)), operands)
            return sess.run(slopes, feeds)

    for old, new in zip(gradients(seed=1), gradients(seed=None), strict=True):
        assert old.shape == new.shape
        np.testing.assert_allclose(old, new, rtol=1e-9, atol=1e-12)
