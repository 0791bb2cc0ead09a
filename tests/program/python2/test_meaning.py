import contextlib
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tf1_graph.program.python2 import helpers
from tf1_graph.program.source import Script

# Each output is Python 2.7.18's.
PROGRAMS = [
    ("print 1, 'a'; print; print(1, 2); print (3)", "1 a\n\n(1, 2)\n3\n"),
    ("print 1,\nprint 2,\nprint\nprint 'a\\n',\nprint 'b'", "1 2\na\nb\n"),
    ("import sys\nprint >>sys.stdout, 1, 2\nprint >>sys.stdout", "1 2\n\n"),
    ("if 1: print  # nothing\nprint 'a' 'b', # open\nprint 1 if 0 else 2", "\nab 2\n"),
    ("print 0.1 + 0.2, 1e11, 2.0, [0.1 + 0.2], b'text'", "0.3 1e+11 2.0 [0.30000000000000004] text\n"),
    (
        "x = 1 / 3.\nprint str(x), '%s %r' % (x, x), '{}'.format(x)",
        "0.333333333333 0.333333333333 0.3333333333333333 0.333333333333\n",
    ),
    ("print 7 / 2, -7 / 2, 7 / 2.0, True / 2", "3 -4 3.5 0\n"),
    ("from __future__ import division\nx = 7; x /= 2; print 7 / 2, x", "3.5 3.5\n"),
    ("from __future__ import (absolute_import,\n print_function)\nprint(7 / 2, 1, sep='-')", "3-1\n"),
    ("x = [7, 9]; i = iter([0, 1]); x[next(i)] /= 2; print x", "[3, 9]\n"),
    ("class A: n = 7\nA.n /= 2; print A.n", "3\n"),
    (
        "import numpy as np\na = b = np.arange(4); a /= 2; a[2:] /= 1; print b, b / 2, 3 / a[3]",
        "[0 0 1 1] [0 0 0 0] 3\n",
    ),
    ("class A(object):\n  def __div__(self, n): return 'old'\nprint A() / 2", "old\n"),
    (
        "print range(2) + [5], map(abs, [-1]), zip('a', 'b'), filter(None, (0, 1))",
        "[0, 1, 5] [1] [('a', 'b')] (1,)\n",
    ),
    ("print map(None, [1], [2, 3]), list(xrange(2)), reduce(max, [1, 2])", "[(1, 2), (None, 3)] [0, 1] 2\n"),
    ("print round(2.5), round(-0.5), round(2.675, 2), round(15, -1)", "3.0 -1.0 2.67 20.0\n"),
    ("print sorted([1, 3, 2], lambda a, b: cmp(b, a)), 010, 5L, 1 <> 2, `'a'`", "[3, 2, 1] 8 5 True 'a'\n"),
    (
        "print isinstance(u'a', unicode), isinstance('a', basestring), unicode(1), ur'\\d', 'C:\\Users'",
        "True True 1 \\d C:\\Users\n",
    ),
    ("try:\n  raise KeyError, 'k'\nexcept (KeyError, OSError), e:\n  print e.args", "('k',)\n"),
    ("exec 'x = 1'\nscope = {}\nexec 'y = 2' in scope\nprint x, scope['y']", "1 2\n"),
    (
        "def f(a, (b, (c, d))): return a + b + c + d\nprint f(1, (2, (3, 4))), (lambda (k, v): v)((1, 2))",
        "10 2\n",
    ),
    ("if 1:\n\tprint 1\n        print '''a\n\tb'''", "1\na\n\tb\n"),
]


@pytest.mark.parametrize(("source", "expected"), PROGRAMS)
def test_prints_what_python_2_printed(tmp_path, source, expected):
    path = tmp_path / "lab.py"
    path.write_text(source)
    script = Script.read(path, "2")
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(script.code, {"__builtins__": script.built_in_names(), "__name__": "lab"})
    assert output.getvalue() == expected


@given(st.integers(), st.integers().filter(bool))
def test_whole_numbers_divide_to_the_floor(a, b):
    assert helpers.divide(a, b) * b + a % b == a


def test_tensors_divide_as_they_did(graph):
    import tensorflow as tf

    with tf.Session() as sess:
        assert sess.run([helpers.divide(tf.constant(7), 2), helpers.divide(7, tf.constant(2.0))]) == [3, 3.5]
