"""Each program in cases/ prints what real TensorFlow printed: 1.15.5, or 0.12.1 for *_python2.py."""

from pathlib import Path

import pytest

CASES = sorted(Path(__file__).with_name("cases").glob("*.py"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_prints_what_real_tensorflow_printed(tf1, case):
    done = tf1("run", case)
    assert done.stdout == case.with_suffix(".out").read_text(encoding="utf-8")
    assert done.stderr == ""
