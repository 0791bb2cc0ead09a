"""More of 0.x's arguments, and Python 2's library."""
import cPickle
import itertools
import sys
from cStringIO import StringIO
from urlparse import urlparse

import numpy as np
import tensorflow as tf

a = tf.constant([[1.0, 2.0], [3.0, 4.0]])
sess = tf.Session()
print sess.run(tf.reverse(a, [False, True])).tolist(), sess.run(tf.concat(concat_dim=0, values=[a, a])).shape
print sess.run(tf.concat(1, values=[a, a])).shape, len(tf.split(split_dim=1, num_split=2, value=a))
print sess.run(tf.batch_matmul(a[None], a[None], adj_y=True)).tolist(), sess.run(tf.zeros_initializer([2])).tolist()
print "%.4f" % sess.run(tf.reduce_sum(tf.nn.sigmoid_cross_entropy_with_logits(a, targets=a / 4)))
print "%.4f" % sess.run(tf.reduce_sum(tf.nn.sparse_softmax_cross_entropy_with_logits(a, [0, 1])))
print tf.nn.nce_loss(a, a[0], a, tf.constant([[0], [1]]), 1, 2).get_shape()
print sess.run(tf.sparse_tensor_to_dense(tf.SparseTensor([[1]], [5], shape=[2]))).tolist()
print tf.Summary.FromString(sess.run(tf.scalar_summary("my loss", 1.5))).value[0].tag

cell = tf.nn.rnn_cell.BasicLSTMCell(3, input_size=None)
outputs, _ = tf.nn.rnn(tf.nn.rnn_cell.MultiRNNCell([cell] * 2), [a, a], dtype=tf.float32)
print [variable.get_shape().as_list() for variable in tf.trainable_variables()]

counts = {"a": 1}
print counts.has_key("a"), list(counts.iteritems()), counts.keys() + counts.values(), iter([7]).next()
numbers = [1, 3, 2]
numbers.sort(lambda x, y: cmp(y, x))
print numbers, list(itertools.izip("a", "b")), sys.maxint > 2 ** 30, urlparse("http://a/b").path
print cPickle.loads(cPickle.dumps(np.arange(2.0))).tolist(), StringIO("text").read()
