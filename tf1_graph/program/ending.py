"""Spares a process the collector's passes over TensorFlow's modules: half a second at exit alone."""

import atexit
import gc
import io
import itertools
import sys
import sysconfig
from types import ModuleType

from tf1_graph.files import PACKAGE
from tf1_graph.runtime import quiet

_INSTALLED = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")} | {str(PACKAGE)})
_BUFFERING = ("GFile", "FastGFile", "TFRecordWriter")  # TensorFlow's own kinds of file
_own_modules: list[ModuleType] = []


def spare_collections() -> None:
    """Call this before the program starts, so that the program's own exit handlers come first."""
    quiet.stays_frozen = True
    atexit.register(_freeze)


def _freeze() -> None:
    """Objects in cycles will not be finalised. If that could lose anything, leave them to Python."""
    own = {name: module for name, module in [*sys.modules.items()] if name == "__main__" or _is_own(module)}
    gc.unfreeze()
    objects = gc.get_objects()
    types = [*map(type, objects)]
    kinds = set(types)
    if any(
        kind.__name__ in _BUFFERING or ("__del__" in vars(kind) and kind.__module__ in own) for kind in kinds
    ):
        return
    files = {kind for kind in kinds if io.IOBase.__base__ in kind.__mro__}
    if not any(map(_may_hold_output, itertools.compress(objects, map(files.__contains__, types)))):
        # Python empties a module that is still alive, which frees its values.
        _own_modules.extend(own.values())
        gc.freeze()


def _is_own(module: object) -> bool:
    file = vars(module).get("__file__") if type(module) is ModuleType else None
    return bool(file) and not str(file).startswith(_INSTALLED)


def _may_hold_output(file: io.IOBase) -> bool:
    try:
        return (
            not (file.closed or isinstance(file, io.StringIO | io.BytesIO))
            and file.writable()
            and file.fileno() > 2
        )
    except Exception:
        return True
