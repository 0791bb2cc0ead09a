"""What 1.15 accepts keeps its meaning. tests/cases has the old calls, as real 0.12 ran them."""

import numpy as np
import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st

pytestmark = pytest.mark.usefixtures("graph")


@settings(max_examples=20)
@given(st.integers(0, 2), st.sampled_from([1, 2, 4]), st.sampled_from([int, np.int32, tf.constant]))
def test_split_and_concat_in_either_order(axis, parts, kind):
    cube = np.arange(64).reshape(4, 4, 4)
    with tf.Graph().as_default(), tf.Session() as sess:
        old, new = tf.split(kind(axis), parts, cube), tf.split(cube, parts, kind(axis))
        np.testing.assert_equal(sess.run([old, new]), [np.split(cube, parts, axis)] * 2)
        np.testing.assert_equal(
            sess.run([tf.concat(kind(axis), old), tf.concat(new, kind(axis))]), [cube] * 2
        )


def test_reverse_by_numbers_and_resize_by_size():
    image = np.arange(4.0).reshape(2, 2, 1)
    with tf.Session() as sess:
        assert sess.run(tf.reverse([[1, 2], [3, 4]], [0, 1])).tolist() == [[4, 3], [2, 1]]
        new, old = sess.run(
            [tf.image.resize_images(image, [4, 2], 1), tf.image.resize_images(image, 4, 2, 1)]
        )
    assert new.ravel().tolist() == old.ravel().tolist() == [0, 1, 0, 1, 2, 3, 2, 3]


def test_classes_stay_classes():
    assert isinstance(tf.sparse_placeholder(tf.float32), tf.SparseTensor)
    assert isinstance(tf.zeros_initializer(tf.int32), tf.initializers.zeros)
    variable = tf.get_variable("ones", [2], initializer=tf.ones_initializer)
    assert tf.Session().run(variable.initial_value).tolist() == [1, 1]


def test_one_cell_twice_shares_its_weights_where_1_15_did():
    stack = tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.BasicLSTMCell(3)] * 2)
    tf.nn.dynamic_rnn(stack, tf.zeros([1, 2, 3]), dtype=tf.float32)
    assert len(tf.trainable_variables()) == 2


def test_buckets_may_share_one_cell():
    cell, ids = tf.nn.rnn_cell.GRUCell(2), [tf.constant([1])] * 3

    def model(read, written):
        return tf.nn.seq2seq.embedding_rnn_seq2seq(read, written, cell, 5, 5, 3)

    outputs, _ = tf.nn.seq2seq.model_with_buckets(ids, ids, ids, [[1.0]] * 3, [(2, 2), (3, 3)], model)
    assert ([len(steps) for steps in outputs], len(tf.trainable_variables())) == ([2, 3], 12)
