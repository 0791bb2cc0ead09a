"""Writes the files that follow from the table of names and from 1.15's record.

Run it with `tf1 run --api 1`. With --check it writes nothing, and fails if one of them is out of date.
"""

import functools
import inspect
import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

import tensorflow as tf

from tf1_graph.files import replacing
from tf1_graph.legacy.names import NAMES

ROOT = Path(__file__).resolve().parents[1]
CHECK = "--check" in sys.argv
del sys.argv[1:]  # looking at tf.flags.FLAGS parses them
MARK = "<!-- scripts/derive_tables.py writes everything below this line. -->\n"


def recorded(name):
    return dict(map(json.loads, (ROOT / "tests/reference" / name).read_text().splitlines()))


def new_attributes():
    """Those with a default, which 1.15's ops lack."""
    graph, table = tf.Graph(), {}
    for op, known in recorded("op_attributes.jsonl").items():
        if hasattr(tf.raw_ops, op):
            attributes = graph.op_def_for_type(op).attr
            if new := [a.name for a in attributes if a.name not in known and a.HasField("default_value")]:
                table[op] = new
    return "{\n" + ",\n".join(f"{json.dumps(op)}: {json.dumps(new)}" for op, new in table.items()) + "\n}\n"


def changes_in_tf2():
    """From another process, because this one's TensorFlow and Keras are not stock."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("TF_", "TF2_"))}
    command = [sys.executable, ROOT / "tests/porting/programs/changes.py"]
    return subprocess.check_output(command, env={**environment, "TF_CPP_MIN_LOG_LEVEL": "3"}, text=True)


def shortfall(name, parameters):
    """None if the name is there with all of 1.15's parameters."""
    try:
        value = functools.reduce(getattr, name.split("."), tf)
    except AttributeError:
        return f"`{name}`"
    try:
        ours = inspect.signature(value.__init__ if inspect.isclass(value) else value).parameters
    except (TypeError, ValueError):
        return None
    takes_any = any(parameter.kind == parameter.VAR_KEYWORD for parameter in ours.values())
    lacking = [] if takes_any else [parameter for parameter in parameters if parameter not in ours]
    return f"`{name}` without `{'`, `'.join(lacking)}`" if lacking else None


def compatibility():
    public = recorded("public_names.jsonl")
    gaps = [gap for name, parameters in public.items() if (gap := shortfall(name, parameters))]
    lines = [
        "\n## TensorFlow 1.15's public names\n",
        f"{len(public) - len(gaps)} of {len(public)} ({1 - len(gaps) / len(public):.1%}) load and take"
        " each of 1.15's parameters by name.\nThe count leaves out `contrib` and `pywrap_tensorflow`,"
        f" and was taken on TensorFlow {tf.compat.v2.__version__}.\nThese are the others:\n",
        *(f"- {', '.join(group)}" for _, group in itertools.groupby(gaps, lambda gap: gap.split(".")[0])),
        "\n## Names that we restore\n",
        "`*` stands for every name of the module that implements it.\n",
        "| In | Names | Last version | In TensorFlow 2 |\n|---|---|---|---|",
    ]
    rows = {}
    for name in NAMES:
        if name.implementation:
            module, _, last = f"tf.{name.spelling}".rpartition(".")
            same = name.in_tf2.endswith(f".{last}") and last != "*"
            new = f"the same name in {name.in_tf2.rpartition('.')[0]}" if same else name.in_tf2
            rows.setdefault((module, name.last_version, new), []).append(f"`{last}`")
    lines += [
        f"| `{m}` | {', '.join(names)} | {last} | {new} |" for (m, last, new), names in sorted(rows.items())
    ]
    lines += [
        "\n## Parts of contrib that we lack\n",
        "Any name that is not above raises an error that gives the alternative.\n",
        "| Name | Alternative |\n|---|---|",
        *(f"| `tf.{name.spelling}` | {name.in_tf2} |" for name in NAMES if not name.implementation),
    ]
    page = (ROOT / "docs/compatibility.md").read_text(encoding="utf-8")
    return page.partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


for file, content in {
    "data/attributes_since_1_15.json": new_attributes(),
    "data/changes_in_tf2.json": changes_in_tf2(),
    "docs/compatibility.md": compatibility(),
}.items():
    if not CHECK:
        with replacing(ROOT / file) as scratch:
            scratch.write_text(content, encoding="utf-8")
    elif (ROOT / file).read_text(encoding="utf-8") != content:
        sys.exit(f"{file} is out of date; run: tf1 run --api 1 scripts/derive_tables.py")
