"""Imported once by the process that each run is forked from, to pay for TensorFlow's start-up ahead."""

import atexit
import contextlib
import functools
import gc
import importlib
import os
import sys
from pathlib import Path

from tf1_graph.compare import recording  # noqa: F401  (what each run imports first)
from tf1_graph.compare.processes import WARM_UP
from tf1_graph.errors import InputError
from tf1_graph.legacy import activation
from tf1_graph.program.api import dotted_names, nodes_of
from tf1_graph.program.run import read_program
from tf1_graph.runtime import devices, seeds
from tf1_graph.runtime.namespace import member

# Known to start no thread and to touch no file when they are imported.
_LIBRARIES = ("matplotlib", "numpy", "pandas", "scipy", "sklearn", "tensorflow", "xlrd")


def _load_what_it_uses(program: Path) -> None:
    with contextlib.suppress(InputError):
        read = read_program(program)
        if read.is_python_2:
            importlib.import_module("tf1_graph.program.python2.helpers").old_builtins()
        for name in sorted(set(dotted_names(nodes_of(read.trees, program.parent)))):
            root, *path = name.split(".")
            with contextlib.suppress(Exception):  # the program will meet the same error
                if root in _LIBRARIES:
                    module = (
                        activation.served_tensorflow()
                        if root == "tensorflow"
                        else importlib.import_module(root)
                    )
                    functools.reduce(member, path, module)


def _train_once() -> None:
    """The first graph and the first Session fill TensorFlow's tables of ops and kernels."""
    from tf1_graph.runtime.backend import tf

    with tf.Graph().as_default():
        tf.set_random_seed(0)
        weight, x = tf.Variable(tf.random_uniform([1])), tf.placeholder(tf.float32)
        loss = tf.reduce_mean(tf.square(weight * x + 1 - weight))
        train = tf.train.GradientDescentOptimizer(0.1).minimize(loss)
        if devices.may_use_gpu():  # CUDA does not survive a fork
            return
        # Nor do threads, so this Session must have pools of its own, which end with it.
        os.environ["TF_OVERRIDE_GLOBAL_THREADPOOL"] = "1"
        with tf.Session(config=tf.ConfigProto(use_per_session_threads=True)) as running:
            running.run(weight.initializer)
            str(running.run([train, weight], {x: 1.0})[1])


def _warm_up(api: str, program: str) -> None:
    activation.serve_api(int(api))
    activation.served_tensorflow()
    _load_what_it_uses(Path(program))
    seeds.seed_everything(0)  # imports the generators; each run seeds them again
    if api == "1":
        _train_once()
    sys.stdout.flush()
    gc.collect()  # the Session
    gc.freeze()  # or each run's collector would copy every page
    server = os.getpid()
    atexit.register(lambda: os._exit(0) if os.getpid() == server else None)  # nothing here needs tidying


if WARM_UP in os.environ:
    _warm_up(*os.environ.pop(WARM_UP).split(" ", 1))
