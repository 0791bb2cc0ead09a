"""Keeps what real TensorFlow 1.15 does, as the tests' data. `scripts/record-reference` runs this there."""

import inspect
import json
import shutil
import types
from pathlib import Path

import graphs
import models
import tensorflow as tf
from tensorflow.python.framework import op_def_registry
from tensorflow.python.util import tf_inspect

HERE = Path(__file__).parent
# Not API: the packages that the count leaves out, the API's own mirrors, and a private module that leaks.
LEFT_OUT = "contrib pywrap_tensorflow python core compiler tools examples compat.v1 compat.v2".split()
LEFT_OUT += ["flags.tf_decorator", "app.flags.tf_decorator"]


def parameters(value):
    try:
        spec = tf_inspect.getfullargspec(value.__init__ if inspect.isclass(value) else value)
    except TypeError:
        return []
    return [name for name in spec.args + spec.kwonlyargs if name not in ("self", "cls")]


def public_names(module, prefix=""):
    for name in dir(module):
        if name.startswith("_") or prefix + name in LEFT_OUT:
            continue
        value = getattr(module, name)
        if isinstance(value, types.ModuleType):
            if "tensorflow" in value.__name__:
                yield prefix + name, []
                yield from public_names(value, prefix + name + ".")
        elif type(value).__module__ != "__future__":
            yield prefix + name, parameters(value) if callable(value) else []


def write_lines(name, rows):
    (HERE / name).write_text("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows))


write_lines("public_names.jsonl", sorted(dict(public_names(tf)).items()))
write_lines(
    "op_attributes.jsonl",
    sorted((op.name, [a.name for a in op.attr]) for op in op_def_registry.get_registered_ops().values()),
)
write_lines("graphs.jsonl", ([program, graphs.build(program)] for program in graphs.programs()))
shutil.rmtree(str(HERE / "saved_by_1_15"), ignore_errors=True)
models.save(HERE / "saved_by_1_15")
