import linecache
import textwrap

import numpy as np
import pytest
import tensorflow as tf
from tensorflow.python.eager import context

from tf1_graph import notes
from tf1_graph.checks import switch

# Available to each program, outside its numbered lines.
HELPERS = """
ROWS = np.random.RandomState(0).rand(6, 3).astype("float32")
VALUES = ROWS.sum(1)

def start():
    sess = tf.Session()
    sess.run(tf.global_variables_initializer())
    return sess

def descend(loss, rate=0.1):
    return tf.train.GradientDescentOptimizer(rate).minimize(loss)
"""


@pytest.fixture
def diagnose(monkeypatch):
    """Runs the text of lab.py in this process with diagnostics on, and returns the notes."""

    def run_text(*parts, explain_nan=False, eager=False, names=None):
        shown = []
        monkeypatch.setattr(notes, "show", shown.append)
        monkeypatch.setattr(notes, "_causes", set())
        text = "".join(textwrap.dedent(part).strip("\n") + "\n" for part in parts)
        monkeypatch.setitem(linecache.cache, "lab.py", (len(text), None, text.splitlines(True), "lab.py"))
        names = {} if names is None else names
        names.update(tf=tf, np=np)
        exec(compile(HELPERS, "site-packages/helpers.py", "exec"), names)
        switch.turn_on(explain_nan)
        try:
            with context.eager_mode() if eager else tf.Graph().as_default():
                try:
                    exec(compile(text, "lab.py", "exec"), names)
                except (ValueError, tf.errors.OpError) as error:
                    shown.append(type(error).__name__)
                    switch.explain_error(error, in_notebook=False)
        finally:
            switch.turn_off()
        return [text.removeprefix("tf1: ") for text in shown]

    return run_text
