"""Puts together the module that a TF1 program gets from `import tensorflow`."""

import functools
import importlib.util
import sys
from typing import Any

from tf1_graph.legacy.names import NAMES, Name
from tf1_graph.runtime import internals
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.behaviour import use_tf1
from tf1_graph.runtime.namespace import load, provide

VERSION = "1.15.5"


def _implementation(name: Name) -> Any:
    package = name.implementation.partition(".")[0]
    if importlib.util.find_spec(package) is None:
        raise ModuleNotFoundError(
            f"tf.{name.spelling} needs the package {package}, which tf1_graph's [courses] extra installs",
            name=package,
        )
    return load(name.implementation)


@functools.cache
def tensorflow_1() -> Any:
    use_tf1()
    for spelling in ("__version__", "VERSION", "version.VERSION"):
        provide(tf, spelling, lambda: VERSION)
    for package in internals.PACKAGES - set(dir(tf)):
        provide(tf, package, f"tensorflow.{package}")
    for name in NAMES:
        provide(tf, name.spelling, functools.partial(_implementation, name))
    tf.__file__ = sys.modules["tensorflow"].__file__
    return tf
