"""Session.run's whole contract, each call made twice so that a cached second call is covered too."""

import collections

import numpy as np
import tensorflow as tf

Pair = collections.namedtuple("Pair", "left right")
x = tf.placeholder(tf.float32, [None, 2], name="x")
n = tf.placeholder(tf.int32, [], name="n")
scale = tf.placeholder_with_default(2.0, [])
sparse = tf.sparse_placeholder(tf.float32)
text = tf.placeholder(tf.string)
v = tf.Variable([1.0, 2.0], name="v")
hidden = x * scale
total = tf.reduce_sum(hidden, name="total")
bump = tf.assign_add(v, [1.0, 1.0])
dense = tf.sparse_tensor_to_dense(sparse)
ones = [[1, 1]]


def attempt(label, call):
    for _ in range(2):
        try:
            print(label, call())
        except Exception as error:
            print(label, type(error).__name__)


sess = tf.Session()
attempt("uninitialised", lambda: sess.run(v))
sess.run(tf.global_variables_initializer())
attempt("nested", lambda: sess.run({"a": [total, (scale,)], "b": Pair(total, bump.op)}, {x: ones}))
attempt("names", lambda: sess.run("total:0", {"x:0": ones}))
attempt("inner feed", lambda: sess.run(total, {hidden: [[5, 6]]}))
attempt("fetch a feed", lambda: sess.run(x, {x: ones}))
attempt("repeated", lambda: sess.run([total, total], {x: ones, scale: 3}))
attempt("tuple key", lambda: sess.run(total, {(x, scale): (ones, 4)}))
attempt("sparse", lambda: sess.run(dense, {sparse: tf.SparseTensorValue([[0, 1]], [7.0], [1, 2])}))
attempt("text", lambda: sess.run(text, {text: "caf\u00e9"}))
attempt("strided", lambda: sess.run(total, {x: np.arange(8.0).reshape(2, 4)[:, ::2]}))
attempt("empty", lambda: sess.run([]))
attempt("good shape", lambda: sess.run(total, {x: ones}))
attempt("bad shape", lambda: sess.run(total, {x: [1, 1]}))
attempt("good int", lambda: sess.run(n, {n: 5}))
attempt("int overflow", lambda: sess.run(n, {n: 2**40}))
attempt("unfed", lambda: sess.run(total))
attempt("tensor as value", lambda: sess.run(total, {x: tf.constant(ones)}))
attempt("not a tensor", lambda: sess.run(1.5))
before = sess.run(v)
sess.run(bump)
print("a result is a copy", before, sess.run(v))
with sess.as_default():
    attempt("eval", lambda: total.eval({x: ones}))
sess.close()
attempt("closed", lambda: sess.run(total, {x: ones}))
