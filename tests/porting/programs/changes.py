"""Sets 1.15's public names against stock TensorFlow 2. scripts/derive_tables.py keeps what this prints."""

import functools
import inspect
import json
from pathlib import Path

import tensorflow as tf

RECORD = Path(__file__).parents[2] / "reference/public_names.jsonl"
ABSENT = object()
# Where TF2 put the names that it took out of other modules. The first that has a name wins.
HOMES = """math linalg random debugging io strings sparse nn signal image sets queue quantization errors
    version sysconfig dtypes io.gfile saved_model data.experimental distribute keras.losses keras.initializers
    keras.optimizers.schedules""".split()
# These hold no more than names of other modules, or lost a prefix as they moved.
FLATTENED = ("", "manip", "spectral", "debugging", "nn", "saved_model")
PREFIXES = ("random_", "sparse_", "string_")
# TF2 has something of a like name, which does another job.
FALSE_FRIENDS = ("RunOptions", "estimator", "saved_model.loader.load", "sparse_to_dense", "string_split")
SYNONYMS = {
    "alg": "algorithm",
    "axis": "dim dimension reduction_indices reduction_axes squeeze_dims concat_dim split_dim",
    "batch_axis": "batch_dim",
    "block_shape": "block_size",
    "box_indices": "box_ind",
    "data": "tensor values",
    "device_name": "device_name_or_function",
    "dilations": "dilation_rate rate rates",
    "dtype_hint": "preferred_dtype",
    "element_spec": "value_structure",
    "expand_nonconcat_dims": "expand_nonconcat_dim",
    "false_fn": "fn2",
    "filters": "filter kernel",
    "input": "input_tensor string_tensor tensor value t source",
    "input_bytes": "bytes",
    "input_text": "text",
    "jit_compile": "experimental_compile",
    "keepdims": "keep_dims",
    "l1": "l",
    "l2": "l",
    "labels": "targets",
    "logical_devices": "virtual_devices",
    "message": "msg",
    "negative_slope": "alpha",
    "output_dtype": "Targmax",
    "seq_axis": "seq_dim",
    "shape": "input_shape",
    "sp_input": "tensor",
    "threshold": "thresh",
    "true_fn": "fn1",
    "x": "t y",
}


def find(root, name):
    try:
        return functools.reduce(getattr, name.split("."), root)
    except (AttributeError, ImportError):
        return ABSENT


@functools.cache
def functions_and_classes():
    places = {}
    for home in ("", *HOMES):
        module = find(tf, home) if home else tf
        for name in dir(module):
            if not name.startswith("_") and callable(value := getattr(module, name)):
                places.setdefault(id(value), f"{home}.{name}".lstrip("."))
    return places


def new_name(name):
    if find(tf, name) is not ABSENT:
        return name
    if name.startswith(FALSE_FRIENDS):
        return None
    if same_object := functions_and_classes().get(id(find(tf.compat.v1, name))):
        return same_object
    module, _, last = name.rpartition(".")
    if module.startswith("saved_model."):
        module = "saved_model"
    candidates = []
    if module in FLATTENED and not inspect.ismodule(find(tf.compat.v1, name)):
        homes = [module] if module == "saved_model" else [home for home in HOMES if "keras" not in home]
        candidates += [last] if module == "manip" else [f"{home}.{last}" for home in homes]
        candidates += [
            f"{home}.{last.removeprefix(prefix)}"
            for prefix in PREFIXES
            for home in homes
            if last.startswith(prefix) and home.startswith(prefix[:-1])
        ]
    return next((candidate for candidate in candidates if find(tf, candidate) is not ABSENT), None)


def parameters(value):
    try:
        return [name for name in inspect.signature(value).parameters if name != "self"]
    except (TypeError, ValueError):
        return ["args"]


def changed_arguments(old, value):
    """Which keywords have another name or none, and how many arguments are still in their places."""
    new = parameters(value.__init__ if inspect.isclass(value) else value)
    by_position = [name for name in new if name != "kwargs"]
    if "kwargs" in new:
        if not inspect.isclass(value) or (by_position == ["args"] and value.__init__ is not object.__init__):
            return {}  # the signature does not tell
        # Keras hands them to its base classes.
        new += [name for base in value.__mro__[1:-1] for name in parameters(base.__init__)]

    keywords = {
        name: next((word for word in new if name in SYNONYMS.get(word, "").split()), None)
        for name in old
        if name not in new
    }
    stays = [keywords.get(name, name) == now for name, now in zip(old, by_position, strict=False)]
    in_place = [*stays, False].index(False)
    if not keywords and in_place == len(old):
        return {}
    return {"parameters": old, "in_place": in_place, "keywords": keywords}


rows = []
for name, old in map(json.loads, RECORD.read_text().splitlines()):
    now = new_name(name)
    row = {} if now == name else {"now": now}
    if now and old and not name.startswith("raw_ops."):  # those take keywords only, and only gained some
        row |= changed_arguments(old, find(tf, now))
    rows.append(f"{json.dumps(name)}:{json.dumps(row, separators=(',', ':'))}")
print("{\n" + ",\n".join(rows) + "\n}")
