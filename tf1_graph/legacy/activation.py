"""Decides what `import tensorflow` gives, by who is importing.

`sys.modules` keeps the real package, because TensorFlow, Keras and pickles look it up there.
"""

import builtins
import functools
import importlib
import sys
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any

from tf1_graph.runtime import devices, quiet, seeds
from tf1_graph.runtime.namespace import member

# Written against today's TensorFlow. Named one by one, since a lab may have its own tensorflow_utils.py.
FAMILY = frozenset(
    """
    keras keras_cv keras_hub keras_nlp keras_tuner tensorboard tensorflow tensorflow_addons
    tensorflow_datasets tensorflow_estimator tensorflow_hub tensorflow_io tensorflow_io_gcs_filesystem
    tensorflow_metadata tensorflow_model_optimization tensorflow_probability tensorflow_text tf1_graph
    tf_agents tf_keras tf_slim
    """.split()
)

_stock_import = builtins.__import__
_stock_import_module = importlib.import_module
_api: int | None = None
_waiting: list[Callable[[], None]] = []


def activate(*, gpu: int | str | None = None, seed: int | None = None, diagnostics: bool = True) -> None:
    """Make the next `import tensorflow as tf` a TensorFlow 1.15 one, as `tf1 run` does.

    `gpu` is a card's number or "cpu". `seed` seeds Python, NumPy, and each graph that has no seed.
    `diagnostics` is for a live notebook, where they are on unless it is false.

    >>> activate()
    >>> import tensorflow as tf
    >>> tf.__version__
    '1.15.5'
    """
    if gpu is not None:
        devices.pin(gpu)
    if seed is not None:
        seeds.seed_everything(seed)
    serve_api(1)
    if "tensorflow" in sys.modules:
        _load()  # switch it now, since modules that hold it will not import it again
    from tf1_graph.legacy import kernel

    if shell := kernel.current_shell():
        kernel.prepare(shell, diagnostics)


def serve_api(api: int) -> None:
    """Take over the imports of TensorFlow, which is loaded only when the program asks for it."""
    global _api, _stock_import, _stock_import_module
    if _api is None:
        _stock_import, builtins.__import__ = builtins.__import__, _import
        _stock_import_module, importlib.import_module = importlib.import_module, _import_module
    _api = api
    from tf1_graph.legacy import libraries

    libraries.restore_on_import()


def served_api() -> int | None:
    return _api


def choose_api(api: int) -> bool:
    """Change the API, unless TensorFlow is loaded for the other one."""
    is_free = "tf1_graph.runtime.behaviour" not in sys.modules
    if is_free:
        serve_api(api)
    return is_free


def when_tensorflow_loads(action: Callable[[], None]) -> None:
    _waiting.append(action)
    if "tensorflow" in sys.modules:
        _load()


def set_diagnostics(on: bool, explain_nan: bool = False) -> None:
    def apply() -> None:
        from tf1_graph.checks import switch

        switch.turn_on(explain_nan) if on else switch.turn_off()

    when_tensorflow_loads(apply)


def explain_error(error: BaseException, in_notebook: bool) -> None:
    if switch := sys.modules.get("tf1_graph.checks.switch"):  # absent if TensorFlow was never loaded
        switch.explain_error(error, in_notebook)


def _import(
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> Any:
    if level or not _is_ours_to_serve(name, globals or sys._getframe(1).f_globals):
        return _stock_import(name, globals, locals, fromlist, level)
    module = _serve(name, fromlist or ())
    return module if fromlist else _serve(name.partition(".")[0])


def _import_module(name: str, package: str | None = None) -> ModuleType:
    if _is_ours_to_serve(name, sys._getframe(1).f_globals):
        return _serve(name)
    return _stock_import_module(name, package)


def _is_ours_to_serve(name: str, importer: Mapping[str, Any]) -> bool:
    """Whether a program imports TensorFlow. If it is TensorFlow's family, load it our way first."""
    if not name.startswith(("tensorflow", "keras")):
        return False
    wanted, package = name.partition(".")[0], str(importer.get("__name__")).partition(".")[0]
    if package in ("importlib", "pickle", "pkgutil", "tensorflow", "tf1_graph"):  # they load real modules
        return False
    if wanted != "tensorflow":
        # Keras 3 has no graph mode, so a TF1 program's `import keras` gets the Keras 2 behind tf.keras.
        return wanted == "keras" and _api == 1 and package not in FAMILY
    if package in FAMILY and "tf1_graph.runtime.internals" not in sys.modules:
        _load()
    # For this one name, tf_slim would make TensorFlow load all of itself, and Keras too.
    return package not in FAMILY or (package == "tf_slim" and name == "tensorflow.compat.v1" and _api == 1)


def _load() -> Any:
    if _api == 1:
        from tf1_graph.legacy.module import tensorflow_1

        root = tensorflow_1()
    else:
        from tf1_graph.runtime.behaviour import use_tf2

        use_tf2()
        root = None
    while _waiting:
        _waiting.pop(0)()
    return root


def served_tensorflow() -> ModuleType:
    return _serve("tensorflow")


def _serve(name: str, fromlist: Sequence[str] = ()) -> ModuleType:
    module = _load()
    if module is None:
        with quiet.loading():
            _stock_import(name, {}, {}, fromlist)
        return sys.modules[name]
    path = name.split(".")
    try:
        module = functools.reduce(member, path[1:] if path[0] == "tensorflow" else path, module)
    except AttributeError as error:
        raise ModuleNotFoundError(f"No module named {name!r}: {error}", name=name) from None
    if not isinstance(module, ModuleType):
        raise ModuleNotFoundError(f"No module named {name!r}: it is a {type(module).__name__}", name=name)
    try:
        for item in {*fromlist} - {"*"}:
            member(module, item)
    except AttributeError as error:  # here, since `from` would drop the message
        raise ImportError(str(error), name=name) from None
    return module
