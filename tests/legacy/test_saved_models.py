import json
from pathlib import Path

import models
import numpy as np
import old_rnn
import pytest
import tensorflow as tf

REFERENCE = Path(models.__file__).parent


@pytest.mark.parametrize("load", models.LOADERS)
def test_what_1_15_saved_predicts_the_same(load):
    models.check(load, REFERENCE / "saved_by_1_15")


def test_what_we_save_has_only_the_ops_and_attributes_of_1_15(tmp_path):
    known = dict(map(json.loads, (REFERENCE / "op_attributes.jsonl").read_text().splitlines()))
    models.save(tmp_path)
    frozen = tf.GraphDef.FromString((tmp_path / "frozen.pb").read_bytes())
    meta = tf.MetaGraphDef.FromString((tmp_path / "model.meta").read_bytes())
    nodes = [*frozen.node, *meta.graph_def.node]
    assert {
        (node.op, name)
        for node in nodes
        for name in node.attr
        if name[0] != "_" and name not in known[node.op]
    } == set()
    for load in models.LOADERS:
        models.check(load, tmp_path)
    ours, theirs = (
        np.loadtxt(folder / "predictions.txt") for folder in (tmp_path, REFERENCE / "saved_by_1_15")
    )
    np.testing.assert_allclose(ours, theirs, rtol=1e-4)


def test_rnn_variables_under_the_names_of_0_12(graph):
    y = old_rnn.network()
    with tf.Session() as sess:
        tf.train.Saver().restore(sess, str(REFERENCE / "saved_by_0_12/rnn"))
        np.testing.assert_allclose(
            sess.run(y), np.loadtxt(REFERENCE / "saved_by_0_12/predictions.txt"), atol=1e-6
        )


def test_the_names_of_1_0_load_and_a_missing_variable_is_still_an_error(graph, tmp_path):
    path = str(tmp_path / "model")
    kernel = tf.Variable(3.0, name="rnn/basic_lstm_cell/kernel")
    with tf.Session() as sess:
        sess.run(kernel.initializer)
        tf.train.Saver({"rnn/basic_lstm_cell/weights": kernel}).save(sess, path)
        kernel.load(0)
        tf.train.Saver().restore(sess, path)
        assert kernel.eval() == 3
        tf.Variable(0.0, name="rnn/basic_lstm_cell/bias")
        with pytest.raises(tf.errors.NotFoundError):
            tf.train.Saver().restore(sess, path)
