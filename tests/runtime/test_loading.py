"""TensorFlow is loaded piece by piece. Nothing may depend on which pieces came first."""

import os
import sys

import pytest


def test_a_regression_loads_no_keras_even_if_it_plots(run):
    done = run("""
        import sys
        import matplotlib.pyplot as plt
        import tensorflow as tf
        train = tf.train.GradientDescentOptimizer(0.1).minimize(tf.square(tf.Variable(1.0)))
        plt.plot([tf.Session().run(tf.constant(1.0))]); plt.close()
        print([name for name in ("keras", "tf_keras", "tensorflow.lite", "IPython") if name in sys.modules])
    """)
    assert done.stdout == "[]\n"


def test_loading_the_rest_later_keeps_graph_mode(run):
    done = run("""
        import sys
        import tensorflow as tf
        x = tf.placeholder(tf.float32, [None])
        sys.modules["tensorflow"].linalg
        print(tf.executing_eagerly(), x.shape, tf.Variable(1.0).dtype.name, tf.control_flow_v2_enabled())
    """)
    assert (done.stdout, done.stderr) == ("False (?,) float32_ref False\n", "")


def test_every_gradient_of_the_whole_of_tensorflow_is_found(run, write, python):
    listing = """
        import tensorflow
        from tensorflow.python.framework.ops import _gradient_registry as known
        print(*(name for name in known.list() if known.lookup(name) and "Debug" not in name))
    """
    names = python(write("listing.py", listing)).stdout.split()
    done = run(f"""
        import tensorflow as tf
        from tensorflow.python.framework.ops import _gradient_registry as known
        names = {names}
        print(sum(callable(known.lookup(name)) for name in names), tf.get_default_graph().version)
    """)
    assert len(names) > 300
    assert done.stdout == f"{len(names)} 0\n"  # an op made by an import would move the seeds


def test_a_saved_graph_brings_its_gradients_and_queue_runners(run):
    run("""
        import tensorflow as tf
        tf.train.range_input_producer(3)
        tf.matrix_determinant(tf.constant([[1.0, 2.0], [3.0, 4.0]], name="x"), name="y")
        tf.train.export_meta_graph("saved.meta")
    """)
    done = run("""
        import tensorflow as tf
        tf.train.import_meta_graph("saved.meta")
        print(type(tf.get_collection("queue_runners")[0]).__name__)
        x, y = map(tf.get_default_graph().get_tensor_by_name, ("x:0", "y:0"))
        print(tf.Session().run(tf.gradients(y, x))[0].round().tolist())
    """)
    assert done.stdout == "QueueRunner\n[[4.0, -3.0], [-2.0, 1.0]]\n"


def test_ragged_and_sparse_tensors_have_their_overloads(run):
    done = run("""
        import tensorflow as tf
        sparse = tf.square(tf.SparseTensor([[0]], [3.0], [2])) * tf.constant([2.0, 2.0])
        halves = tf.split(tf.ragged.constant([[1, 2], [3]]), 2)
        values, half = tf.Session().run([sparse.values, halves[0] + 1])
        print(values, half.to_list())
    """)
    assert done.stdout == "[18.] [[2, 3]]\n"


def test_every_name_is_the_one_in_compat_v1(run):
    done = run("""
        import inspect, sys
        import tensorflow as tf
        from tf1_graph.runtime.namespace import Namespace
        from tf1_graph.runtime.backend import stock
        real = sys.modules["tensorflow"].compat.v1
        def compare(ours, theirs, path):
            for name in dir(theirs):
                if name.startswith("_") or name in ("compat", "flags", "keras", "layers", "rnn_cell"):
                    continue
                value = getattr(ours, name)
                if isinstance(value, Namespace):
                    compare(value, getattr(theirs, name), path + name + ".")
                elif inspect.unwrap(value) is not inspect.unwrap(getattr(theirs, name)):
                    print(path + name)
        compare(stock, real, "")
        print("compared")
    """)
    assert done.stdout == "compared\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="a process per module would take minutes")
def test_any_module_can_be_the_first_that_is_loaded(run):
    done = run("""
        import os, sys
        import tensorflow
        from tf1_graph.runtime.internals import v1_exports
        from tf1_graph.runtime.namespace import load
        def modules(*path):
            for name, source in v1_exports(path).items():
                if source:
                    yield source.partition(":")[0]
                elif name != "compat":
                    yield from modules(*path, name)
        for module in sorted(set(modules()) - set(sys.modules)):
            if not os.fork():
                try:
                    load(module)
                except Exception as error:
                    print(module, error, flush=True)
                os._exit(0)
            os.wait()
        print("done")
    """)
    assert done.stdout == "done\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other linkers do not mix libraries up")
def test_python_keeps_its_own_openssl_if_tensorflows_symbols_are_global(run):
    done = run("""
        import ctypes, os
        import tensorflow as tf
        ctypes.CDLL(os.path.dirname(tf.__file__) + "/libtensorflow_framework.so.2", ctypes.RTLD_GLOBAL)
        import hashlib, ssl
        print(hashlib.sha1(b"abc").hexdigest()[:8], ssl.create_default_context().check_hostname)
    """)
    assert done.stdout == "a9993e36 True\n"


def test_other_output_during_loading_is_passed_on(capfd):
    from tf1_graph.runtime import quiet

    with quiet.loading():
        os.write(2, b"I0000 00:00:1.5    12 port.cc:153] chatter\nthe program's own line\n")
    assert capfd.readouterr().err == "the program's own line\n"


def test_what_is_put_off_at_loading_works_later(run):
    done = run("""
        import inspect
        import tensorflow as tf
        print(tf.Session().run(tf.raw_ops.Add(x=1, y=2)), *inspect.signature(tf.raw_ops.Add).parameters)
        try:
            tf.raw_ops.Add(1, 2)
        except TypeError as error:
            print("keyword" in str(error))
        from tensorflow.python.compiler.tensorrt import trt_convert
        print(trt_convert.TrtPrecisionMode.FP32)
    """)
    assert done.stdout == "3 x y name\nTrue\nFP32\n"


def test_contrib_layers_loads_scikit_learn_only_for_the_score_that_needs_it(run):
    done = run("""
        import sys
        import tensorflow as tf
        tf.contrib.layers.fully_connected(tf.ones([1, 2]), 3)
        print("sklearn" in sys.modules)
        from tf_slim.losses import metric_learning
        print(metric_learning.metrics.adjusted_rand_score([0, 1], [1, 0]))
    """)
    assert done.stdout == "False\n1.0\n"
