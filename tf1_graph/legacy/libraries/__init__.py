"""What the libraries around TensorFlow have dropped since. Each is mended once the program imports it."""

import functools
import importlib
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from tf1_graph.runtime import loading

# The module that a program imports: the file of ours, and the function in it, that mends it.
_MENDERS = {
    "PIL.Image": "images:restore_pillow",
    "absl.flags": "standard:restore_flags",
    "collections": "standard:restore_collections",
    "matplotlib.pyplot": "plotting:restore",
    "numpy": "arrays:restore",
    "pandas": "frames:restore",
    "random": "standard:restore_random",
    "scipy": "images:restore_misc",
    "scipy.ndimage": "images:restore_ndimage",
    "sklearn": "learning:restore",
    "sklearn.datasets": "learning:restore_datasets",
    "sklearn.externals": "learning:restore_externals",
    "sklearn.manifold": "learning:restore_manifold",
    "sklearn.preprocessing": "learning:restore_preprocessing",
    "tf_keras.src.engine.sequential": "models:restore_sequential",
    "time": "standard:restore_time",
    "xlrd": "workbooks:restore",
}


@functools.cache
def restore_on_import() -> None:
    for library, mender in _MENDERS.items():
        loading.after_import(functools.partial(_mend, mender), library)


def _mend(mender: str, library: ModuleType) -> None:
    file, function = mender.split(":")
    getattr(importlib.import_module(f"{__name__}.{file}"), function)(library)


def add(owner: Any, **members: Any) -> None:
    """Give `owner` the members that it lacks. It keeps those that it has."""
    for name, value in members.items():
        if name not in dir(owner):
            setattr(owner, name, value)


def add_module(package: Any, name: str, module: ModuleType) -> None:
    sys.modules[f"{package.__name__}.{name}"] = module
    setattr(package, name, module)


def rename_keywords(owner: Any, function: str, **new_names: str) -> None:
    def translate(stock: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
        return stock(*args, **{new_names.get(name, name): value for name, value in keywords.items()})

    wrap(owner, function, translate)


def wrap(owner: Any, function: str, wrapper: Callable[..., Any]) -> None:
    """Have calls of `owner.function` go to `wrapper`, with the function itself as the first argument."""
    stock = getattr(owner, function)
    setattr(
        owner, function, functools.wraps(stock)(lambda *args, **keywords: wrapper(stock, *args, **keywords))
    )
