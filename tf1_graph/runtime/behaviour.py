"""Sets the loaded TensorFlow up for a TF1 program or for a TF2 one."""

import functools
import importlib.util
import os

from tf1_graph.runtime import devices, gradients, internals, quiet, scalars, seeds
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.namespace import provide
from tf1_graph.runtime.session import InteractiveSession, Session


@functools.cache
def use_tf1() -> None:
    """Switch this process to TensorFlow 1.15's behaviour."""
    if importlib.util.find_spec("tf_keras"):
        os.environ.setdefault("TF_USE_LEGACY_KERAS", "1")  # Keras 3 has no graph mode
    internals.silence_deprecations()
    internals.behave_as_tf1()
    internals.choose_op_seeds(seeds.op_seed)
    scalars.print_as_numpy_1()
    _use_our_runtime()


@functools.cache
def use_tf2() -> None:
    """Load TensorFlow as it is; only the Sessions of compat.v1, the device and the seed are ours."""
    internals.silence_deprecations()
    internals.load_everything()
    internals.choose_op_seeds(seeds.seed_graph_only)
    _use_our_runtime()


def ensure_graph_mode() -> None:
    """For our own builders: inside a `with graph.as_default()`, a TF2 process can stay one."""
    internals.silence_deprecations()
    if not internals.has_explicit_graph():
        use_tf1()


def _use_our_runtime() -> None:
    internals.confine_gradient_search()
    internals.intercept_minimize(gradients.reuse_or_build)
    internals.substitute_session(internals.StockSession, Session)
    internals.substitute_session(internals.StockInteractiveSession, InteractiveSession)
    provide(tf, "Session", lambda: Session)
    provide(tf, "InteractiveSession", lambda: InteractiveSession)
    seeds.on_seed(internals.seed_eager_ops)
    if devices.is_pinned():
        with quiet.loading():
            tf.config.list_physical_devices()  # CUDA reads the pin now, before the program can change it
