"""The one file that uses TensorFlow's private API. Read it again whenever the version range moves."""

import contextlib
import ctypes
import functools
import importlib.machinery
import importlib.util
import operator
import os
import platform
import re
import sys
import threading
import warnings
import weakref
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn, Protocol, TypeAlias

import numpy as np

from tf1_graph.runtime import devices, loading, quiet, scalars
from tf1_graph.runtime.namespace import load

Graph: TypeAlias = Any
Operation: TypeAlias = Any
Tensor: TypeAlias = Any


@contextlib.contextmanager
def _suspended(owner: Any, name: str) -> Iterator[None]:
    """Make a function do nothing for a while. Whoever imports it meanwhile gets one that works later."""
    stock = getattr(owner, name)
    setattr(owner, name, functools.wraps(stock)(lambda: stock() if getattr(owner, name) is stock else None))
    try:
        yield
    finally:
        setattr(owner, name, stock)


# Loading. Most of the time and memory of `import tensorflow` goes to parts that few programs use.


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

    from tensorflow.core.protobuf import config_pb2
    from tensorflow.python import tf2
    from tensorflow.python.autograph.impl import api as autograph
    from tensorflow.python.client import pywrap_tf_session, session
    from tensorflow.python.compat import v2_compat
    from tensorflow.python.eager import context, imperative_grad, record, tape
    from tensorflow.python.framework import errors, op_callbacks, random_seed
    from tensorflow.python.framework.registry import Registry
    from tensorflow.python.ops import (
        autograph_ops,  # noqa: F401  (it teaches autograph to print a tensor)
        control_flow_util,
        gradients_util,
        nn_ops,
        ref_variable,
        session_ops,
        sparse_ops,  # noqa: F401  (it gives SparseTensor its operators)
        special_math_ops,
        variable_scope,
        variable_v1,
        variables,
    )
    from tensorflow.python.platform import tf_logging
    from tensorflow.python.training import optimizer
    from tensorflow.python.util import (
        _pywrap_util_port,
        compat,
        deprecation,
        dispatch,
        lazy_loader,
        nest,
        tf_decorator,
        tf_export,
    )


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

TensorHandle = session_ops.TensorHandle
einsum_from_parts = special_math_ops._einsum_v1
noise_shape = nn_ops._get_noise_shape
# The distribution's own packages, which programs import though the public API does not list them.
PACKAGES = {path.name for path in _ROOT.iterdir() if path.is_dir() and path.name != "__pycache__"}

# Those in which `legacy` adds or replaces names.
EXTENDED_PACKAGES = ("python.ops",)
# What 1.15 offered in public, and TensorFlow still ships in private.
LEGACY_MODULES = {
    "backprop": "tensorflow.python.eager.backprop",
    "clustering": "tensorflow.python.ops.clustering_ops",
    "layers": "tensorflow.python.layers.layers",
    "lookup": "tensorflow.python.ops.lookup_ops",
    "nest": "tensorflow.python.util.nest",
    "rnn": "tensorflow.python.ops.rnn",
    "rnn_cell": "tensorflow.python.ops.rnn_cell_impl",
}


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


@functools.cache
def silence_deprecations() -> None:
    deprecation._PRINT_DEPRECATION_WARNINGS = False
    # Keras and the old layers have their own ways of saying it.
    outdated = r"(The )?`[\w.]+` (argument )?(is deprecated|will be removed)"
    warnings.filterwarnings("ignore", outdated)
    tf_logging.get_logger().addFilter(lambda record: not re.match(outdated, str(record.msg)))


def v1_exports(path: Sequence[str]) -> dict[str, str | None]:
    """Each name in the sub-module `path` of compat.v1: its "module:attribute", or None for a sub-module."""
    return _exports(_ROOT.joinpath("_api/v2/compat/v1", *path, "__init__.py"))


def flags_module() -> ModuleType:
    return importlib.import_module("tensorflow.python.platform.flags")


def restore_private_names(public: Any) -> None:
    """Put back the private names that old programs, tf_slim and tensorflow-estimator import."""

    def moved_to_public(module: ModuleType, name: str) -> Any:
        if name.startswith("_") or name not in dir(public):
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return getattr(public, name)

    for path in "framework.ops ops.array_ops ops.control_flow_ops ops.math_ops ops.variables".split():
        module = sys.modules[f"tensorflow.python.{path}"]
        vars(module).setdefault("__getattr__", functools.partial(moved_to_public, module))
    variable_scope.variable = variable_v1.VariableV1
    variables.VariableV1, variables.RefVariable = variable_v1.VariableV1, ref_variable.RefVariable
    nest.is_sequence = nest.is_nested

    def mend_normalization(module: Any) -> None:
        lazy = "tf_keras.src.legacy_tf_layers.normalization"
        module.normalization = lazy_loader.LazyLoader("normalization", vars(module), lazy)

    loading.after_import(mend_normalization, "tensorflow.python.layers.normalization")

    tf_export.ESTIMATOR_API_NAME = "estimator"
    for attributes, suffix in ((tf_export.API_ATTRS, ""), (tf_export.API_ATTRS_V1, "_v1")):
        attributes["estimator"] = tf_export._Attributes(
            f"_estimator_api_names{suffix}", f"_estimator_api_constants{suffix}"
        )
    coordinator: Any = ModuleType("tensorflow.python.distribute.estimator_training")
    coordinator.init_run_config = _refuse_distributed_estimator
    coordinator.should_run_distribute_coordinator = lambda config: False
    # TPUEstimator needs parts that are gone for good, and would take the whole package down with it.
    tpus = [
        ModuleType(f"tensorflow_estimator.{api}.estimator.tpu")
        for api in ("_api.v1", "python.estimator.api._v1")
    ]
    for stand_in in (coordinator, *tpus):
        sys.modules.setdefault(stand_in.__name__, stand_in)


def _refuse_distributed_estimator(config: Any, tf_config: Any) -> None:
    if tf_config.get("cluster") or config._experimental_distribute:
        raise NotImplementedError(
            "tf1_graph cannot run an Estimator with a distribution strategy across machines;"
            " leave the strategy out, and TF_CONFIG's parameter servers are used"
        )
    config._init_distributed_setting_from_environment_var(tf_config)


def layers_of(stack: Any) -> list[Any]:
    """The cells of a MultiRNNCell."""
    return list(stack._cells)


def set_layers(stack: Any, cells: list[Any]) -> None:
    stack._cells = cells


def edit_exported_graphs(edit: Callable[[Graph, Any], None]) -> None:
    """Let `edit(graph, graph_def)` change every GraphDef that a graph gives out."""
    stock = ops.Graph._as_graph_def

    @functools.wraps(stock)
    def as_graph_def(graph: Graph, *args: Any, **keywords: Any) -> Any:
        graph_def, version = stock(graph, *args, **keywords)
        edit(graph, graph_def)
        return graph_def, version

    ops.Graph._as_graph_def = as_graph_def


# Building graphs.


def has_explicit_graph() -> bool:
    return bool(ops.has_default_graph())


def op_number(op: Operation) -> int:
    """The op's place in its graph, from 1: `graph.version` as it was just after the op was added."""
    return int(op._id_value) - 1  # ids 0 and 1 are the runtime's source and sink


def is_stateful(op: Operation) -> bool:
    return op._is_stateful  # type: ignore[no-any-return]


def is_reference(tensor: Tensor) -> bool:
    return tensor.dtype._is_ref_dtype  # type: ignore[no-any-return]


@contextlib.contextmanager
def outside_all_scopes(graph: Graph) -> Iterator[None]:
    """Build in `graph` as if no `with` block, branch or loop were open."""
    with (
        graph.as_default(),
        graph.control_dependencies(None),
        graph.name_scope(None),
        graph.device(None),
        graph.colocate_with(None, ignore_existing=True),
    ):
        yield


def _layer_methods(private: str, keras: str, method: str) -> list[str]:
    return [f"tensorflow.python.keras.layers.{private}:{method}", f"tf_keras.src.layers.{keras}:{method}"]


# Where each builder that `legacy` wraps is looked up.
_BUILDERS = {
    "all_axes": ["tensorflow.python.ops.math_ops:_ReductionDims"],
    "build_convolution": _layer_methods("convolutional", "convolutional.base_conv", "Conv.build"),
    "clip_by_global_norm": ["tensorflow.python.ops.clip_ops:clip_by_global_norm"],
    "deconvolve": _layer_methods("convolutional", "convolutional.conv2d_transpose", "Conv2DTranspose.call"),
    "dropout": ["tensorflow.python.ops.nn_ops:_dropout"],
    "einsum": ["tensorflow.python.ops.special_math_ops:_einsum_v2"],
    "flatten": _layer_methods("core", "reshaping.flatten", "Flatten.call"),
    "fused_batch_norm": [
        "tf_keras.src.layers.normalization.batch_normalization:BatchNormalizationBase._fused_batch_norm"
    ],
    "gate_gradients": ["tensorflow.python.ops.control_flow_ops:tuple"],
    "import_graph": ["tensorflow.python.framework.importer:_ProcessGraphDefParam"],
    "make_iterator": ["tensorflow.python.data.ops.dataset_ops:DatasetV1._make_initializable_iterator"],
    "moments": ["tensorflow.python.ops.nn_impl:moments", "tensorflow.python.ops.nn:moments"],
    "random_gamma": ["tensorflow.python.ops.random_ops:random_gamma"],
    "random_uniform": ["tensorflow.python.ops.random_ops:random_uniform"],
    "restore": ["tensorflow.python.training.saver:Saver.restore"],
    "split": ["tensorflow.python.ops.array_ops:split"],
    "stack_array": ["tensorflow.python.ops.tensor_array_ops:_GraphTensorArray.stack"],
    "standardize_image": ["tensorflow.python.ops.image_ops_impl:per_image_standardization"],
    "tensordot": ["tensorflow.python.ops.math_ops:tensordot", "tensorflow.python.ops.standard_ops:tensordot"],
}


def intercept_builder(builder: str, wrapper: Callable[..., Any]) -> None:
    """Send the builder's calls to `wrapper(builder, ...)`, from when its module is imported."""
    done: list[Any] = []

    def patch(path: str, module: ModuleType) -> None:
        *owners, name = path.split(".")
        owner = functools.reduce(getattr, owners, module)
        stock = getattr(owner, name)
        if stock in done:  # this module imported it from one that was patched
            return

        def wrapped(*args: Any, **keywords: Any) -> Any:
            return wrapper(stock, *args, **keywords)

        done.append(tf_decorator.make_decorator(stock, autograph.do_not_convert(wrapped)))
        setattr(owner, name, done[-1])
        overloads = dispatch._TYPE_BASED_DISPATCH_SIGNATURES
        if stock in overloads:  # ragged tensors will add theirs when they are loaded
            overloads[done[-1]] = overloads[stock]

    for place in _BUILDERS[builder]:
        module, path = place.split(":")
        loading.after_import(functools.partial(patch, path), module)


def intercept_gradient(op_type: str, wrapper: Callable[..., Any]) -> None:
    """Send the calls of an op's gradient function to `wrapper(function, op, *gradients)`."""
    entry = ops._gradient_registry._registry[op_type]
    entry["type"] = functools.partial(wrapper, entry["type"])


def is_in_while_loop(op: Operation) -> bool:
    return bool(control_flow_util.IsInWhileLoop(op))


def holds_its_size(array: Any) -> bool:
    """Whether a TensorArray can give its size without adding an op."""
    return not array._dynamic_size and isinstance(array._size, ops.SymbolicTensor)


def choose_op_seeds(choose: Callable[[Graph, int | None], int | None]) -> None:
    """Let `choose(graph, op_seed)` give the op seed of each random op that is added to a graph."""
    stock = random_seed.get_seed

    @functools.wraps(stock)
    def get_seed(op_seed: int | None) -> Any:
        return stock(op_seed if context.executing_eagerly() else choose(ops.get_default_graph(), op_seed))

    random_seed.get_seed = get_seed


def seed_eager_ops(seed: int) -> None:
    context.set_global_seed(seed)


def needs(op: Operation) -> list[Operation]:
    return [*(tensor.op for tensor in op.inputs), *op.control_inputs]


def ancestors(
    roots: Sequence[Operation], parents: Callable[[Operation], Iterable[Operation]] = needs
) -> set[Operation]:
    """`roots`, and every op that they depend on."""
    seen, pending = set(roots), list(roots)
    while pending:
        op = pending.pop()
        before = {*parents(op)} - seen
        seen |= before
        pending += before
    return seen


def forward_op(op: Operation) -> Operation | None:
    """The op whose gradient `op` helps to compute."""
    return getattr(op, "_original_op", None)


# Told by each `tf.gradients` of the ops that it differentiates, and of those with respect to which.
gradient_listener: Callable[[list[Operation], list[Operation]], None] | None = None


def confine_gradient_search() -> None:
    """Make `tf.gradients` search the loss's ancestors, not every consumer that the variables ever had."""
    stock_count, stock_consumers = gradients_util._PendingCount, gradients_util._Consumers
    search = threading.local()

    def pending_count(to_ops: Any, from_ops: Any, colocate: bool, func_graphs: Any, xs_set: Any) -> Any:
        if func_graphs:  # captured tensors lead into other graphs
            return stock_count(to_ops, from_ops, colocate, func_graphs, xs_set)
        if gradient_listener:
            gradient_listener(to_ops, from_ops)
        search.consumers = defaultdict(list)
        try:
            for op in ancestors(to_ops):
                for tensor in op.inputs:
                    search.consumers[id(tensor)].append(op)
            return stock_count(to_ops, from_ops, colocate, func_graphs, xs_set)
        finally:
            search.consumers = None

    def consumers(tensor: Tensor, func_graphs: Any) -> Any:
        known = getattr(search, "consumers", None)
        return stock_consumers(tensor, func_graphs) if known is None else known[id(tensor)]

    gradients_util._PendingCount, gradients_util._Consumers = pending_count, consumers


def intercept_minimize(gradients: Callable[[Graph, Hashable, Callable[[], Any]], Any]) -> None:
    """Have `minimize` ask `gradients(graph, key, build)`, wherever a key can describe its gradients."""
    stock = optimizer.Optimizer.compute_gradients
    minimize = optimizer.Optimizer.minimize.__code__

    @functools.wraps(stock)
    def compute_gradients(self: Any, loss: Any, var_list: Any = None, *args: Any, **options: Any) -> Any:
        build = functools.partial(stock, self, loss, var_list, *args, **options)
        graph = loss.graph if isinstance(loss, ops.SymbolicTensor) else None
        # From any other caller, the program could see that two sets of gradients are one.
        if sys._getframe(1).f_code is not minimize or graph is None or _is_scoped(graph):
            return build()
        if var_list is None:
            var_list = graph.get_collection(ops.GraphKeys.TRAINABLE_VARIABLES)
        if not isinstance(var_list, list | tuple) or options.get("grad_loss") is not None:
            return build()
        return gradients(graph, (id(loss), *map(id, nest.flatten(var_list)), *options.items()), build)

    optimizer.Optimizer.compute_gradients = compute_gradients


def _is_scoped(graph: Graph) -> bool:
    """Whether an open `with` block would change the next op, beyond its name."""
    return bool(
        graph is not ops.get_default_graph()
        or graph.building_function
        or graph._control_flow_context
        or graph._control_dependencies_stack
        or graph._device_function_stack
        or graph._colocation_stack
        or graph._gradient_override_map
        or graph._gradient_function_map
        or graph._attr_scope_map
        or graph._distribution_strategy_stack
    )


# Eager execution.


class TapeListener(Protocol):
    def opened(self) -> None: ...
    def closed(self) -> None: ...
    def differentiate(self, targets: Any, sources: Any, compute: Callable[[], Any]) -> Any: ...


_STOCK_TAPES = tape.push_new_tape, tape.push_tape, tape.pop_tape, imperative_grad.imperative_grad
_eager_ops = threading.local()


def listen_to_tapes(listener: TapeListener | None) -> None:
    """Tell `listener` of every gradient tape, be it a GradientTape or contrib.eager's."""
    push_new, push, pop, gradients = _STOCK_TAPES

    def telling(tell: Callable[[], None], stock: Any, *args: Any, **keywords: Any) -> Any:
        tell()
        return stock(*args, **keywords)

    def differentiate(*args: Any, **keywords: Any) -> Any:
        assert listener
        return listener.differentiate(args[1], args[2], functools.partial(gradients, *args, **keywords))

    if listener:
        push_new, push = (functools.partial(telling, listener.opened, stock) for stock in (push_new, push))
        pop = functools.partial(telling, listener.closed, pop)
    tape.push_new_tape, tape.push_tape, tape.pop_tape = push_new, push, pop
    imperative_grad.imperative_grad = differentiate if listener else gradients


def report_eager_ops(report: Callable[[str, Any, Any, Any], None] | None) -> None:
    """Call `report(type, inputs, attributes, outputs)` after each op of this thread; None ends that."""
    if callback := vars(_eager_ops).pop("callback", None):
        op_callbacks.remove_op_callback(callback)
    if report:
        _eager_ops.callback = lambda op_type, *facts, **_: report(compat.as_str(op_type), *facts[:3])
        op_callbacks.add_op_callback(_eager_ops.callback)


def function_definition(name: str) -> Any:
    """The FunctionDef of a traced function, or None."""
    eager = context.context()
    return eager.get_function_def(name) if eager.has_function(name) else None


def eager_id(value: Any) -> int:
    """A number that no other eager tensor ever has; 0 for anything else."""
    return value._id + 1 if isinstance(value, ops.EagerTensor) else 0


def value_off_tape(value: Any) -> Any:
    """A tensor's or a variable's value in NumPy, read so that no tape learns of it."""
    if isinstance(value, ops.EagerTensor):
        return value._numpy()
    with record.stop_recording():
        return np.asarray(value)


# Running graphs.

StockSession = session.Session
StockInteractiveSession = session.InteractiveSession


def _exported(symbol: str) -> Callable[[Any], Any] | None:
    """A function of TensorFlow's C++ library, where that exports it (not on Windows)."""
    library = sys.modules[pywrap_tf_session.TF_SessionRunCallable.__module__].__file__
    try:
        return ctypes.PyDLL(library)[symbol]
    except (AttributeError, OSError):
        return None


_set_denormals = _exported("_ZN3tsl4port16SetDenormalStateERKNS0_13DenormalStateE")
_limit_threads = _exported("_ZN10tensorflow26SetPerThreadMaxParallelismEi")
_NO_LIMIT = 1_000_000  # its own default
_SMALL_FEED = 2**20  # bytes
# A fetched array may be the very memory of a variable, a constant or a feed.
_HANDED_OUT: dict[type, Callable[[Any], Any]] = {np.ndarray: np.ndarray.copy, **scalars.OLD_TYPES}


def uses_onednn() -> bool:
    return bool(_pywrap_util_port.IsMklEnabled())


def op_types(graph: Graph) -> set[str]:
    """Of the ops in the graph and in its functions."""
    in_functions = (node.op for one in graph._functions.values() for node in one.cached_definition.node_def)
    return {*(op.type for op in graph.get_operations()), *in_functions}


def substitute_session(stock: Any, ours: type) -> None:
    """Make `stock(...)` give one of `ours`, so that Supervisor, Keras and their like get it too."""
    stock.__new__ = lambda cls, *_, **__: object.__new__(ours if cls is stock else cls)


def copy_of_config(config: Any) -> Any:
    """A ConfigProto that we may change. Anything else is left for the Session to refuse."""
    config = context.context().config if config is None else config
    if not isinstance(config, config_pb2.ConfigProto):
        return None
    return config_pb2.ConfigProto.FromString(config.SerializeToString())


class Executable:
    """A sub-graph compiled for one list of feeds and fetches."""

    def __init__(
        self,
        owner: "SessionBridge",
        fetches: Sequence[Tensor],
        targets: Sequence[Operation],
        feeds: Sequence[Tensor],
        on_calling_thread: bool,
    ) -> None:
        options = config_pb2.CallableOptions(
            fetch=[tensor.name for tensor in fetches],
            target=[op.name for op in targets],
            feed=[tensor.name for tensor in feeds],
        )
        # TensorFlow's threads flush denormal numbers to zero. Ours must too, or leave the work to them.
        self._set_denormals = _set_denormals if on_calling_thread else None
        if self._set_denormals:
            options.run_options.inter_op_thread_pool = -1
        # Not _make_callable_from_options: it hands the session every new op, and keeps the session alive.
        buffer = pywrap_tf_session.TF_NewBufferFromString(options.SerializeToString())
        try:
            self._session = owner._session
            self._handle = pywrap_tf_session.TF_SessionMakeCallable(self._session, buffer)
        finally:
            pywrap_tf_session.TF_DeleteBuffer(buffer)
        weakref.finalize(self, self._release, weakref.ref(owner), self._handle).atexit = False

    def run(self, values: list[Any]) -> list[Any]:
        set_denormals = self._set_denormals
        try:
            if set_denormals:
                set_denormals(b"\1\1")
            fetched = pywrap_tf_session.TF_SessionRunCallable(self._session, self._handle, values, None)
        finally:
            if set_denormals:
                set_denormals(b"\0\0")
        for at, value in enumerate(fetched):
            if hand_out := _HANDED_OUT.get(type(value)):
                fetched[at] = hand_out(value)
        return fetched  # type: ignore[no-any-return]

    def run_whole(self, values: list[Any]) -> list[Any]:
        """As `run`; but if the feeds are small, Eigen splits no op among threads."""
        if not _limit_threads or sum([value.nbytes for value in values]) > _SMALL_FEED:
            return self.run(values)
        try:
            _limit_threads(1)
            return self.run(values)
        finally:
            _limit_threads(_NO_LIMIT)

    @staticmethod
    def _release(owner: Callable[[], "SessionBridge | None"], handle: int) -> None:
        alive = owner()
        if alive is not None and not alive.is_closed():
            with contextlib.suppress(errors.OpError):  # another thread has just closed it
                pywrap_tf_session.TF_SessionReleaseCallable(alive._session, handle)


class SessionBridge(session.BaseSession):
    """Gives public names to the private steps of TensorFlow's Session that ours takes over."""

    ops_handed_over = 0  # the runtime knows the ops up to this number

    def run_checked(
        self, fetches: list[Tensor], targets: list[Operation], feeds: list[Tensor], values: list[Any]
    ) -> list[Any] | None:
        """Run what TensorFlow has flattened and validated, or return None to leave that to it."""
        raise NotImplementedError

    def monitored(self, fetches: Any, targets: Any, feeds: Any, compile_step: Callable[..., Any]) -> Any:
        """The step `compile_step(fetches, targets, feeds)`, as any monitor of the Session wraps it."""
        raise NotImplementedError

    def adapt_fetched(self, values: list[Any]) -> list[Any]:
        raise NotImplementedError

    def on_new_ops(self, new_ops: list[Operation]) -> None:
        raise NotImplementedError

    def is_closed(self) -> bool:
        return self._closed  # type: ignore[no-any-return]

    def hand_over_ops(self) -> None:
        """Tell the runtime of the graph's new ops, at a cost in proportion to the whole graph."""
        self._extend_graph()

    def raise_with_op(self, error: Exception) -> NoReturn:
        """Raise a bare error of the runtime as `run` does: with its op, and where that op was built."""

        def fail() -> None:
            raise error

        raise self._do_call(fail)

    def _extend_graph(self) -> None:
        version = self.graph.version
        if version > self.ops_handed_over:
            self.on_new_ops(self.graph.get_operations()[self.ops_handed_over :])
        super()._extend_graph()
        self.ops_handed_over = max(version, self.ops_handed_over)

    def _do_call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return super()._do_call(function, *arguments)
        except errors.OpError as error:
            error.__suppress_context__ = True  # the context is the same error, without its op
            raise

    def _do_run(
        self, handle: Any, targets: Any, fetches: Any, feeds: Any, options: Any, metadata: Any
    ) -> Any:
        stock = super()._do_run
        if handle is not None:
            return self.adapt_fetched(stock(handle, targets, fetches, feeds, options, metadata))

        def run(tensors: Any, run_ops: Any, fed: Any, values: list[Any]) -> Any:
            # A monitor may run a request of its own first, which must leave `metadata` empty.
            is_the_programs = len(run_ops) == len(targets) and all(map(operator.is_, tensors, fetches))
            extras = (options, metadata) if is_the_programs else (None, None)
            fetched = self.run_checked(tensors, run_ops, fed, values) if extras == (None, None) else None
            if fetched is None:
                by_key = {tensor.ref(): value for tensor, value in zip(fed, values, strict=True)}
                return stock(None, run_ops, tensors, by_key, *extras)
            return fetched

        fed = [key.deref() for key in feeds]
        step = self.monitored(fetches, targets, fed, lambda *request: functools.partial(run, *request))
        return self.adapt_fetched(step([*feeds.values()]))

    def _make_callable_from_options(self, options: Any) -> Any:
        """How Keras runs its steps."""
        make = super()._make_callable_from_options
        stock = make(options)
        element = self.graph.as_graph_element
        try:
            parts = [[*map(element, names)] for names in (options.fetch, options.target, options.feed)]
        except (KeyError, ValueError):
            return stock
        if options.fetch_devices or options.feed_devices:  # then its values are not NumPy's
            return stock

        def compile_step(fetches: Any, targets: Any, feeds: Any) -> Any:
            compiled = stock
            if [*map(id, fetches)] != [*map(id, parts[0])]:
                other = config_pb2.CallableOptions(
                    fetch=[tensor.name for tensor in fetches],
                    target=[op.name for op in targets],
                    feed=[tensor.name for tensor in feeds],
                    tensor_connection=options.tensor_connection,
                )
                compiled = make(other)
            return lambda values: compiled(*values)

        targets = [getattr(target, "op", target) for target in parts[1]]
        step = self.monitored(parts[0], targets, parts[2], compile_step)
        return lambda *values, run_metadata=None: (
            step([*map(np.asarray, values)])
            if run_metadata is None
            else stock(*values, run_metadata=run_metadata)
        )
