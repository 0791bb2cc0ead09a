import pytest
import tensorflow as tf

from tf1_graph.runtime import devices, internals, rewrites

pytestmark = pytest.mark.usefixtures("graph")


def configured(**options):
    config = tf.ConfigProto(graph_options={"rewrite_options": options})
    rewrites.configure(config, None)
    return config.graph_options.rewrite_options


@pytest.fixture(autouse=True)
def cpu_with_onednn(monkeypatch):
    monkeypatch.setattr(devices, "may_use_gpu", lambda: False)
    monkeypatch.setattr(internals, "uses_onednn", lambda: True)


def test_layers_stay_unfused_only_if_all_are_known_to_be_small():
    assert configured().remapping == configured().DEFAULT
    tf.Variable(tf.zeros([10, 10]))
    assert configured().remapping == configured().OFF
    tf.Variable(tf.zeros([1000, 1000]))
    assert configured().remapping == configured().DEFAULT


def test_what_the_program_sets_holds():
    tf.Variable(1.0)
    options = configured(remapping="ON", meta_optimizer_iterations="TWO", memory_optimization="MANUAL")
    found = options.remapping, options.meta_optimizer_iterations, options.memory_optimization
    assert found == (options.ON, options.TWO, options.MANUAL)


def test_a_gpu_gets_all_of_the_rewriting(monkeypatch):
    monkeypatch.setattr(devices, "may_use_gpu", lambda: True)
    assert not configured().ByteSize()
