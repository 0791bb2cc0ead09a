"""One model in each of TF1's file formats. Runs on real 1.15 and here: `models.py save|check FOLDER`."""

import sys
from pathlib import Path

import numpy as np
import tensorflow as tf

ROWS = np.linspace(-1, 1, 32).reshape(2, 4, 4, 1)


def network():
    x = tf.placeholder(tf.float32, [None, 4, 4, 1], name="x")
    pooled = tf.layers.max_pooling2d(tf.layers.conv2d(x, 2, 3, padding="same", activation=tf.nn.relu), 2, 2)
    steps = tf.reshape(tf.layers.batch_normalization(pooled), [-1, 2, 4])
    outputs, _ = tf.nn.dynamic_rnn(tf.nn.rnn_cell.LSTMCell(3), steps, dtype=tf.float32)
    hidden = tf.contrib.layers.fully_connected(tf.gather(outputs, 1, axis=1), 3, tf.tanh)
    return x, tf.identity(tf.layers.dense(hidden, 2), name="y")


def save(folder):
    with tf.Graph().as_default(), tf.Session() as sess:
        tf.set_random_seed(0)
        x, y = network()
        step = tf.train.AdamOptimizer(0.1).minimize(tf.reduce_mean(tf.square(y - 1)))
        sess.run(tf.global_variables_initializer())
        sess.run(step, {x: ROWS})
        tf.saved_model.simple_save(sess, str(folder / "saved_model"), {"x": x}, {"y": y})
        tf.train.Saver().save(sess, str(folder / "model"), write_state=False)
        frozen = tf.graph_util.convert_variables_to_constants(sess, sess.graph_def, ["y"])
        tf.train.write_graph(frozen, str(folder), "frozen.pb", as_text=False)
        np.savetxt(str(folder / "predictions.txt"), sess.run(y, {x: ROWS}))


def from_checkpoint(sess, folder):
    network()
    tf.train.Saver().restore(sess, str(folder / "model"))


def from_meta_graph(sess, folder):
    tf.train.import_meta_graph(str(folder / "model.meta")).restore(sess, str(folder / "model"))


def from_frozen_graph(sess, folder):
    tf.import_graph_def(tf.GraphDef.FromString((folder / "frozen.pb").read_bytes()), name="")


def from_saved_model(sess, folder):
    tf.saved_model.loader.load(sess, ["serve"], str(folder / "saved_model"))


LOADERS = [from_checkpoint, from_meta_graph, from_frozen_graph, from_saved_model]


def check(load, folder):
    with tf.Graph().as_default(), tf.Session() as sess:
        load(sess, folder)
        expected = np.loadtxt(str(folder / "predictions.txt"))
        np.testing.assert_allclose(sess.run("y:0", {"x:0": ROWS}), expected, rtol=1e-5)


if __name__ == "__main__":
    if sys.argv[1] == "save":
        save(Path(sys.argv[2]))
    else:
        for loader in LOADERS:
            check(loader, Path(sys.argv[2]))
            print(loader.__name__, "holds")
