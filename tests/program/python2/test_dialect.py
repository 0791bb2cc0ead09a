import pytest

from tf1_graph.program.source import Script


@pytest.mark.parametrize(
    ("source", "is_python_2"),
    [
        ("print 1", True),
        ("print(1 / 2)", False),
        ("for i in xrange(3): pass", True),
        ("from __future__ import print_function\nprint(xrange(1), end='')", True),
        ("from numpy import *\nxrange(1)", True),
        ("try:\n  x = xrange(1)\nexcept KeyError:\n  pass", True),
        ("from six.moves import xrange\nxrange(1)", False),
        ("from past.builtins import *\nxrange(1)", False),
        ("from shims import *\nxrange(1)", False),
        ("xrange = range\nxrange(1)", False),
        ("def f(file): return file", False),
        ("x.xrange; 'xrange'  # xrange", False),
        ("try:\n  text = unicode\nexcept NameError:\n  text = str", False),
        ("if sys.version_info[0] < 3:\n  reload(sys)", False),
        ("text = str if six.PY3 else unicode", False),
        ("print(f'{x}'); xrange(1)", False),
        ("print(1, end=''); xrange(1)", False),
    ],
)
def test_detection(write, source, is_python_2):
    write("shims.py", "xrange = range")
    assert Script.read(write("lab.py", source), "auto").is_python_2 is is_python_2


def test_the_option_overrides(run):
    assert run("print(1 / 2)", "--python-version", "2").stdout == "0\n"
    assert run("print(1 / 2)\nif 0: xrange", "--python-version", "3").stdout == "0.5\n"
    done = run("print(1 / 2)\nif 0: xrange")
    assert (done.stdout, "since line 2 uses xrange" in done.stderr) == ("0\n", True)


def test_a_programs_modules_are_python_2_with_it_and_no_file_changes(run, write, tmp_path, environment):
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    write("half.py", "def of(n): return n / 2")
    assert run("import half, statistics\nprint half.of(7), statistics.mean([1, 2]),").stdout == "3 1.5\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["half.py", "lab.py"]
    assert run("import half\nprint(half.of(7))").stdout == "3.5\n"


def test_a_traceback_shows_the_line_as_written(run):
    errors = run("print 'a', \\\n  'b'\nprint 1 / 0\n", status=1).stderr
    assert errors.splitlines()[2:-1] == ["    print 1 / 0"]
    assert errors.splitlines()[1].endswith('lab.py", line 3, in <module>')


def test_a_packages_own_modules_and_an_old_pickle(run, write, tmp_path):
    write("nets/__init__.py", "from sizes import half")
    write("nets/sizes.py", "half = 7 / 2")
    # Python 2.7 wrote this for {"name": "caf\xe9"}.
    (tmp_path / "old.pkl").write_bytes(b"\x80\x02}q\x00U\x04nameq\x01U\x04caf\xe9q\x02s.")
    assert (
        run("import nets, pickle\nprint nets.half, pickle.load(open('old.pkl'))['name']").stdout == "3 café\n"
    )
