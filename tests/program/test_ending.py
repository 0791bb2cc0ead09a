"""The last collection is skipped, and nothing that a program left unclosed may be lost by that."""

import gzip

import pytest

LOAD = "import tensorflow as tf; tf.constant(1)"


@pytest.mark.parametrize(
    "text",
    [
        f"file = open('out', 'w')\ndef cycle(): pass\n{LOAD}\nfile.write('kept')",
        f"class Log: file = open('out', 'w')\n{LOAD}\nLog.file.write('kept')",
        f"{LOAD}\nclass Log: pass\nlog = Log()\n"
        "log.me, log.file = log, tf.gfile.Open('out', 'w'); log.file.write('kept')",
        f"{LOAD}\nclass Log:\n def __del__(self, open=open): open('out', 'w').write('kept')\n"
        "log = Log(); log.me = log",
        f"import atexit\n{LOAD}\natexit.register(lambda: open('out', 'w').write('kept'))",
    ],
    ids=["global", "class", "gfile in a cycle", "finaliser", "exit handler"],
)
def test_what_is_left_open_is_written_as_without_us(run, python, tmp_path, text):
    run(text)
    ours = (tmp_path / "out").read_text()
    (tmp_path / "out").unlink()
    python("-c", "import tf1_graph, runpy; tf1_graph.activate(); exec(open('lab.py').read())")
    assert ours == (tmp_path / "out").read_text()


def test_an_unclosed_archive_gets_its_ending(run, tmp_path):
    run(f"import gzip\n{LOAD}\nfile = gzip.open('out', 'wb'); file.write(b'kept')")
    assert gzip.decompress((tmp_path / "out").read_bytes()) == b"kept"


def test_a_plain_program_is_spared_the_collection(run):
    done = run("""
        import gc, sys, tensorflow
        class Last:
            def flush(self):  # Python calls this after the exit handlers
                print(len(gc.get_objects()) < 1000, file=sys.__stdout__, flush=True)
        sys.stdout = Last()
    """)
    assert done.stdout.split()[-1] == "True"
