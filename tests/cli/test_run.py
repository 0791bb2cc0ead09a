import pytest
import tensorflow as tf


def test_the_program_gets_its_arguments_its_modules_and_its_exit_status(run, write):
    write("model.py", "import tensorflow as tf\nx = tf.placeholder(tf.float32)")
    done = run(
        """
        import tensorflow as tf
        import model
        tf.app.flags.DEFINE_integer("seed", 1, "")
        tf.app.flags.FLAGS._parse_flags()
        def main(argv):
            print(__name__, tf.__version__, tf.app.flags.FLAGS.seed, argv, model.x.shape)
            return 7
        tf.app.run()
        """,
        arguments=["--seed", "5", "extra"],
        status=7,
    )
    assert (done.stdout, done.stderr) == ("__main__ 1.15.5 5 ['lab.py', 'extra'] <unknown>\n", "")


def test_seed_reaches_every_generator_and_yields_to_the_programs(run):
    program = """
        import random, numpy as np, tensorflow as tf
        print(random.random(), np.random.rand())
        for own in (None, 3):
            with tf.Graph().as_default(), tf.Session() as sess:
                if own:
                    tf.set_random_seed(own)
                print("%.5f" % sess.run(tf.random_uniform([], -1.0, 1.0)))
    """
    # On 1.15.5, a graph seed of 3 draws -0.55363.
    assert (
        run(program, "--seed", "3").stdout == "0.23796462709189137 0.5507979025745755\n-0.55363\n-0.55363\n"
    )
    assert [line == "-0.55363" for line in run(program, "--seed", "4").stdout.split()[2:]] == [False, True]


def test_a_traceback_shows_the_users_lines_and_none_of_ours(run):
    program = """
        import tensorflow as tf
        x = tf.placeholder(tf.float32)
        tf.Session().run(x + 1)
    """
    errors = run(program, status=1).stderr
    assert 'lab.py", line 3, in <module>\n    tf.Session().run(x + 1)' in errors
    assert 'lab.py", line 2, in <module>' in errors
    assert errors.count("Traceback") == 1
    assert "InvalidArgumentError" in errors
    for ours in ("tf1_graph", "click", "runpy"):
        assert ours not in errors


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("gone.py", None, "cannot read gone.py: No such file"),
        ("bad.py", b"x = 1\ny = (2 +* 3)\n", "bad.py, line 2: invalid syntax\n    y = (2 +* 3)"),
        ("old.py", b"print 1\nprint 2\nif x y\n", "old.py, line 3: invalid syntax"),
        ("both.py", b"x = f'{1}'\nprint x\n", "both.py, line 2: Missing parentheses"),
        ("late.py", b"return 1\n", "late.py, line 1: 'return' outside function"),
        ("nul.py", b"x = 1\0", "nul.py, line 1"),
        ("latin.py", b"# caf\xe9\n", "latin.py is not UTF-8"),
        ("cut.ipynb", b'{"cells": [', "cut.ipynb is not a readable notebook"),
        ("list.ipynb", b"[]", "list.ipynb is not a readable notebook"),
    ],
)
def test_unusable_input_gets_one_message(tf1, tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_bytes(content)
    done = tf1("run", name, status=2)
    assert done.stderr.startswith(f"tf1: {message}")
    assert "Traceback" not in done.stderr


def test_help_imports_nothing_heavy(python):
    done = python("-X", "importtime", "-m", "tf1_graph", "--help")
    assert "run" in done.stdout
    assert not [name for name in ("tensorflow", "numpy", "matplotlib") if name in done.stderr]


def test_logdir_holds_each_graph_whole(run, tmp_path):
    program = """
        import tensorflow as tf
        with tf.Graph().as_default():
            tf.Session().run(tf.constant(1, name="other"))
        sess = tf.Session()
        sess.run(tf.constant(1, name="early"))
        sess.run(tf.constant(2, name="late"))
    """
    run(program, "--logdir", "logs")
    graphs = [
        [node.name for node in tf.GraphDef.FromString(event.graph_def).node]
        for file in (tmp_path / "logs").rglob("events.*")
        for event in tf.train.summary_iterator(str(file))
        if event.graph_def
    ]
    assert sorted(graphs) == [["early", "late"], ["other"]]


def test_an_unusable_logdir_is_refused_before_the_program_runs(run):
    done = run("print('ran')", "--logdir", "lab.py/logs", status=2)
    assert (done.stdout, "cannot write in the folder" in done.stderr) == ("", True)


def test_a_spawned_process_gets_tf1_too(run):
    done = run("""
        import multiprocessing
        import tensorflow as tf
        def work():
            print(tf.__version__)
        if __name__ == "__main__":
            child = multiprocessing.get_context("spawn").Process(target=work)
            child.start(), child.join()
    """)
    assert done.stdout == "1.15.5\n"


def test_a_file_left_open_is_flushed(run, tmp_path):
    run("log = open('log.txt', 'w')\nimport tensorflow\ndef f(): pass\nlog.write('kept')")
    assert (tmp_path / "log.txt").read_text() == "kept"
