"""Private names that old programs and libraries need, and the warnings that their use would draw."""

import functools
import importlib.machinery
import importlib.util
import re
import sys
import warnings
from types import ModuleType
from typing import Any

from tensorflow.python.ops import ref_variable, variable_scope, variable_v1, variables
from tensorflow.python.platform import tf_logging
from tensorflow.python.util import deprecation, lazy_loader, nest, tf_export

from tf1_graph.runtime import loading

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


@functools.cache
def silence_deprecations() -> None:
    deprecation._PRINT_DEPRECATION_WARNINGS = False
    # Keras and the old layers have their own ways of saying it.
    outdated = r"(The )?`[\w.]+` (argument )?(is deprecated|will be removed)"
    warnings.filterwarnings("ignore", outdated)
    tf_logging.get_logger().addFilter(lambda record: not re.match(outdated, str(record.msg)))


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
