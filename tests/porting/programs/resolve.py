"""Prints the forms in a JSON file that have a name or a keyword that stock TensorFlow 2 lacks."""

import functools
import inspect
import json
import re
import sys
from pathlib import Path

import tensorflow as tf

for form in json.loads(Path(sys.argv[1]).read_text()):
    for name, arguments in re.findall(r"\btf\.([\w.]*\w)(?:\(([^()]*))?", form):
        try:
            value = functools.reduce(getattr, name.split("."), tf)
        except (AttributeError, ImportError):
            print(f"no tf.{name}: {form}")
            continue
        if value is tf.train.Checkpoint:  # its keywords are the user's own
            continue
        for keyword in re.findall(r"(\w+)=", arguments):
            if (
                keyword
                not in inspect.signature(value.__init__ if inspect.isclass(value) else value).parameters
            ):
                print(f"no {keyword}=: {form}")
