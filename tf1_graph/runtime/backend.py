"""`tf`: TensorFlow's compat.v1 API, with each name loaded on first use."""

import functools
from typing import Any

from tf1_graph.runtime import internals
from tf1_graph.runtime.namespace import Namespace, Source, provide


def _v1_module(*path: str) -> Namespace:
    sources: dict[str, Source] = {
        name: reference or functools.partial(_v1_module, *path, name)
        for name, reference in internals.v1_exports(path).items()
    }
    return Namespace(".".join(("tensorflow", *path)), sources)


stock: Any = _v1_module()  # stays as TensorFlow has it, for the names that `legacy` wraps in `tf`
tf: Any = _v1_module()
provide(tf, "compat.v1", lambda: tf)
provide(tf, "compat.v2", "tensorflow.compat.v2")
provide(tf, "flags", internals.flags_module)
provide(tf, "app.flags", internals.flags_module)
