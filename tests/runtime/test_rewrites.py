import numpy as np
import pytest
import tensorflow as tf

from tf1_graph.runtime import devices, internals, rewrites

pytestmark = pytest.mark.usefixtures("graph")


def configured(**options):
    config = tf.ConfigProto(graph_options={"rewrite_options": options})
    rewrites.configure(config)
    return config.graph_options.rewrite_options


@pytest.fixture(autouse=True)
def cpu_with_onednn(monkeypatch):
    monkeypatch.setattr(devices, "may_use_gpu", lambda: False)
    monkeypatch.setattr(internals, "uses_onednn", lambda: True)


@pytest.mark.parametrize("width", [8, 1024])
def test_a_layer_passes_nan_on(width):
    x = tf.placeholder(tf.float32, [None, 2, 2, width])
    kernel, bias = tf.Variable(tf.ones([1, 1, width, width])), tf.Variable(tf.zeros([width]))
    sums = [tf.nn.conv2d(x, kernel, [1] * 4, "SAME"), tf.matmul(x[:, 0, 0], kernel[0, 0])]
    totals = [tf.reduce_sum(tf.nn.relu(one + bias)) for one in sums]
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        assert np.isnan(sess.run(totals, {x: np.full((100, 2, 2, width), np.nan)})).all()


def test_what_the_program_sets_holds():
    options = configured(remapping="ON", meta_optimizer_iterations="TWO", memory_optimization="MANUAL")
    found = options.remapping, options.meta_optimizer_iterations, options.memory_optimization
    assert found == (options.ON, options.TWO, options.MANUAL)


def test_a_gpu_gets_all_of_the_rewriting(monkeypatch):
    monkeypatch.setattr(devices, "may_use_gpu", lambda: True)
    assert not configured().ByteSize()
