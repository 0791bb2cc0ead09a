"""Puts together the module that a TF1 program gets from `import tensorflow`."""

import contextlib
import functools
import importlib.util
import itertools
import sys
from typing import Any

from tf1_graph.legacy import checkpoints, graph_files, op_counts, sizes
from tf1_graph.legacy.names import NAMES, Name
from tf1_graph.runtime import internals, loading, namespace
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.behaviour import use_tf1
from tf1_graph.runtime.namespace import load, member, provide

VERSION = "1.15.5"


def _implementation(name: Name) -> Any:
    assert name.implementation
    package, *path = name.implementation.partition(":")[0].split(".")
    if package == "tf":
        return functools.reduce(member, path, tf)
    if package == "private":
        return functools.reduce(member, path[1:], load(internals.LEGACY_MODULES[path[0]]))
    if importlib.util.find_spec(package) is None:
        spelling = name.spelling.removesuffix(".*")
        raise ModuleNotFoundError(
            f"tf.{spelling} needs the package {package}, which tf1_graph's [courses] extra installs",
            name=package,
        )
    # tf_slim imports it for one clustering score, which would cost every user half a second.
    with loading.put_off("sklearn", "sklearn.metrics") if package == "tf_slim" else contextlib.nullcontext():
        return load(name.implementation)


def _explain_missing(full_name: str) -> str | None:
    """For a name in contrib that we lack: what the nearest row gives in its place."""
    path = full_name.split(".")[1:]
    if path[:1] not in (["contrib"], ["examples"]) or path[-1].startswith("_"):
        return None

    def shared(name: Name) -> int:
        return len([*itertools.takewhile(bool, map(str.__eq__, name.spelling.split("."), path))])

    nearest = max(NAMES, key=shared)
    instead = nearest.in_tf2 if shared(nearest) > 1 else "TensorFlow 1.15 itself, or a port to tf.keras"
    return f"tf1_graph does not have tf.{'.'.join(path)}; the alternative is {instead}"


@functools.cache
def tensorflow_1() -> Any:
    use_tf1()
    internals.restore_private_names(tf)
    op_counts.install()
    checkpoints.install()
    graph_files.install()
    sizes.install()

    for spelling in ("__version__", "VERSION", "version.VERSION"):
        provide(tf, spelling, lambda: VERSION)
    for package in (*internals.PACKAGES, *internals.EXTENDED_PACKAGES):
        provide(tf, f"{package}.*", f"tensorflow.{package}")
    for name in NAMES:
        if name.implementation:
            provide(tf, name.spelling, functools.partial(_implementation, name))
    namespace.explain_missing = _explain_missing
    tf.__file__ = sys.modules["tensorflow"].__file__
    return tf
