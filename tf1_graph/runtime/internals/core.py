"""Imports TensorFlow's graph core. The rest, which is most of its time and memory, loads on first use."""

import contextlib
import functools
import importlib.machinery
import importlib.util
import os
import platform
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tf1_graph.runtime import devices, loading, quiet
from tf1_graph.runtime.namespace import load


@contextlib.contextmanager
def _suspended(owner: Any, name: str) -> Iterator[None]:
    """Make a function do nothing for a while. Whoever imports it meanwhile gets one that works later."""
    stock = getattr(owner, name)
    setattr(owner, name, functools.wraps(stock)(lambda: stock() if getattr(owner, name) is stock else None))
    try:
        yield
    finally:
        setattr(owner, name, stock)


@functools.cache
def _exports(api_file: Path) -> dict[str, str | None]:
    """A generated API file is a list of imports, so reading it costs nothing of what it would load."""
    imports = re.findall(r"(?m)^from (\S+) import (\w+)(?: as (\w+))?", api_file.read_text(encoding="utf-8"))
    return {
        alias or name: None if "._api." in module else f"{module}:{name}"
        for module, name, alias in imports
        if not re.match(r"_[^_]", alias or name)
    }


class _DeferredPackage:
    """Registers the `tensorflow` package, but runs its __init__ only once something needs that."""

    def __init__(self) -> None:
        spec = importlib.util.find_spec("tensorflow")
        if spec is None or not spec.submodule_search_locations:
            found = f": {spec.origin} hides it" if spec else ""
            raise ModuleNotFoundError(f"cannot find the tensorflow package{found}", name="tensorflow")
        self.module: Any = importlib.util.module_from_spec(spec)
        vars(self.module)["__getattr__"] = self._attribute
        sys.modules["tensorflow"] = self.module
        sys.meta_path.append(self)

    def _attribute(self, name: str) -> Any:
        # Matplotlib and its like look for `is_tensor` and `Tensor` here, whatever they are given.
        reference = _exports(_ROOT / "__init__.py").get(name)
        if reference and (_behaving_as_tf1 or name == "is_tensor"):
            setattr(self.module, name, load(reference))
        else:
            self.finish()
        return getattr(self.module, name)

    def find_spec(self, name: str, *_: Any) -> importlib.machinery.ModuleSpec | None:
        """The last finder asked: `tensorflow.compat` and its like exist only once __init__ has run."""
        if name.rpartition(".")[0] != "tensorflow":
            return None
        self.finish()
        return importlib.machinery.PathFinder.find_spec(name, self.module.__path__)

    def finish(self) -> None:
        if vars(self.module).pop("__getattr__", None) is None:
            return
        with quiet.loading(), contextlib.ExitStack() as stack:
            if _behaving_as_tf1:  # __init__ would switch TF2 on
                for owner, name in ((tf2, "enable"), (v2_compat, "enable_v2_behavior")):
                    stack.enter_context(_suspended(owner, name))
            self.module.__spec__.loader.exec_module(self.module)


os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
if platform.machine() == "x86_64" and sys.platform == "linux":
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")  # TensorFlow itself does so only with AVX-512
devices.settle_environment()
_behaving_as_tf1 = False
_deferred = None if "tensorflow" in sys.modules else _DeferredPackage()
_ROOT = Path(sys.modules["tensorflow"].__file__ or "").parent


# autograph_ops teaches autograph to print a tensor, and sparse_ops gives SparseTensor its operators.
_GRAPH_CORE = """
    autograph.impl.api client.session eager.imperative_grad ops.autograph_ops ops.gradients_util ops.nn_ops
    ops.ref_variable ops.sparse_ops ops.special_math_ops ops.variable_scope ops.variable_v1 training.optimizer
""".split()
# The core imports these only so that they register their gradients.
_RARE_GRADIENTS = [
    f"tensorflow.python.{module}"
    for module in """
    ops.nn ops.image_grad ops.linalg_grad ops.io_ops ops.logging_ops ops.random_grad ops.rnn_grad
    ops.signal.fft_ops ops.cudnn_rnn_grad ops.nccl_ops ops.parsing_grad ops.proto_ops ops.sdca_ops ops.sets
    ops.linalg.sparse.sparse_csr_matrix_grad training.checkpoint_ops
    compiler.xla.experimental.xla_sharding tpu.ops.tpu_ops
    """.split()
]
# And these for functions that few programs call. tf.data would bring ragged tensors and images with it.
_RARELY_CALLED = """
    absl.app opt_einsum unittest tensorflow.python.data.ops tensorflow.python.data.ops.dataset_ops
    tensorflow.python.ops.parallel_for.control_flow_ops
    tensorflow.compiler.tf2xla.ops.gen_xla_ops
""".split()

with quiet.loading(), loading.shortcuts(), loading.put_off(*_RARE_GRADIENTS, *_RARELY_CALLED):
    with loading.lazy_symbols():
        from tensorflow.python import pywrap_tensorflow  # noqa: F401  (loads the shared libraries, so first)
    from tensorflow.python.framework import ops

    ops.to_raw_op = loading.on_first_call(ops.to_raw_op)  # before the 1,300 generated ops use it

    from tensorflow.python import tf2
    from tensorflow.python.compat import v2_compat
    from tensorflow.python.framework.registry import Registry

    for _module in _GRAPH_CORE:
        load(f"tensorflow.python.{_module}")


def _lookup_or_load(registry: Any, name: str) -> Any:
    """A graph can name a gradient or a collection that no loaded module has registered."""
    modules = []
    if registry is ops._gradient_registry:
        modules = [*_RARE_GRADIENTS, "tensorflow.python.ops.standard_ops"]
    elif name == ops.GraphKeys.QUEUE_RUNNERS:
        modules = ["tensorflow.python.training.queue_runner"]
    while modules and name not in registry._registry:
        load(modules.pop(0))
    return _stock_lookup(registry, name)


_stock_lookup, Registry.lookup = Registry.lookup, _lookup_or_load

# The distribution's own packages, which programs import though the public API does not list them.
PACKAGES = {path.name for path in _ROOT.iterdir() if path.is_dir() and path.name != "__pycache__"}


def load_everything() -> None:
    if _deferred:
        _deferred.finish()


def behave_as_tf1() -> None:
    """Graph mode, reference variables, and TF1's shapes and control flow."""
    global _behaving_as_tf1
    _behaving_as_tf1 = True
    v2_compat.disable_v2_behavior()
    if (_ROOT.parent / "tensorflow-plugins").is_dir():  # __init__ is what registers these devices
        load_everything()


def v1_exports(path: Sequence[str]) -> dict[str, str | None]:
    """Each name in the sub-module `path` of compat.v1: its "module:attribute", or None for a sub-module."""
    return _exports(_ROOT.joinpath("_api/v2/compat/v1", *path, "__init__.py"))
