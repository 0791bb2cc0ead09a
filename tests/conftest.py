import os
import subprocess
import sys
import textwrap

import pytest
from hypothesis import HealthCheck, settings

import tf1_graph

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_HOST_SETTINGS = ("CUDA_", "TF_", "TF2_", "DISPLAY", "WAYLAND_DISPLAY")
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(_HOST_SETTINGS)}
ENVIRONMENT.update(MPLBACKEND="agg", PYTHONUTF8="1")
tf1_graph.activate()


@pytest.fixture
def graph():
    import tensorflow as tf

    with tf.Graph().as_default() as fresh:
        yield fresh


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write_file


@pytest.fixture
def environment():
    """What a user's process starts with: none of the settings that TensorFlow left in this one."""
    return dict(ENVIRONMENT)


@pytest.fixture
def python(tmp_path, environment):
    """Runs a new interpreter in the test's folder, and checks its exit status."""

    def run_python(*arguments, status=0):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8", timeout=300
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run_python


@pytest.fixture
def tf1(python):
    return lambda *arguments, **options: python("-m", "tf1_graph", *arguments, **options)


@pytest.fixture
def run(tf1, write):
    """Runs the text of a program with `tf1 run`."""

    def run_text(text, *options, arguments=(), status=0):
        return tf1("run", *options, write("lab.py", text).name, *arguments, status=status)

    return run_text
