import copy
import operator
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tf1_graph.runtime.scalars import as_numpy_1

VALUES = {"f": np.float32(0.1), "h": np.float16(1), "i": np.int32(1), "u": np.uint8(255)}


# Printed by NumPy 1.18.5.
@pytest.mark.parametrize(
    ("expression", "printed", "kind"),
    [
        ("0 + f", "0.10000000149011612", "float64"),
        ("f * 2.0", "0.20000000298023224", "float64"),
        ("2 ** (h + h)", "4.0", "float64"),
        ("(f + f) / 2", "0.10000000149011612", "float64"),
        ("abs(-f) + 1", "1.1000000014901161", "float64"),
        ("f + f", "0.2", "float32"),
        ("f + True", "1.1", "float32"),
        ("f + 2 ** 70", "1.1805916207174113e+21", "float"),
        ("f + 1j", "(0.10000000149011612+1j)", "complex128"),
        ("h + 1", "2.0", "float64"),
        ("i << 40", "1099511627776", "int64"),
        ("i * f", "0.10000000149011612", "float64"),
        ("u + 1", "256", "int64"),
        ("[f, i]", "[0.1, 1]", "list"),
        ("[1] * (i + i)", "[1, 1]", "list"),
        ("bool(f == 0.1)", "False", "bool"),
        ("'{}'.format(f)", "0.10000000149011612", "str"),
        ("type(f)", "<class 'numpy.float32'>", "type"),
    ],
)
def test_as_numpy_1_printed_it(expression, printed, kind):
    result = eval(expression, {name: as_numpy_1(value) for name, value in VALUES.items()})
    assert (str(result), type(result).__name__) == (printed, kind)


@given(
    st.floats(-1e6, 1e6, width=32),
    st.floats(1e-3, 1e6) | st.integers(1, 10**9),
    st.sampled_from([operator.add, operator.sub, operator.mul, operator.truediv, operator.lt]),
)
def test_arithmetic_with_python_numbers_is_in_double_precision(single, number, apply):
    assert apply(as_numpy_1(np.float32(single)), number) == apply(single, number)


@pytest.mark.parametrize("plain", VALUES.values())
def test_pickles_and_hashes_as_plain_numpy(plain):
    fetched = as_numpy_1(plain)
    assert pickle.dumps(fetched) == pickle.dumps(plain)
    assert copy.deepcopy(fetched) == plain
    assert {plain: "found"}[fetched] == "found"
    assert np.array([fetched]).dtype == plain.dtype


def test_an_array_of_one_prints_as_a_number(run):
    done = run("import tensorflow as tf\nprint('%.1f' % tf.Session().run(tf.ones([1])))")
    assert (done.stdout, done.stderr) == ("1.0\n", "")
