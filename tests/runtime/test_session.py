import collections
import gc
import os
import signal
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tensorflow as tf

from tf1_graph.runtime import internals, session, steps

pytestmark = pytest.mark.usefixtures("graph")


def test_a_callable_without_feeds_is_a_run():
    tenth = tf.constant(0.1)
    with tf.Session() as sess:
        step, metadata = sess.make_callable({"a": tenth}, accept_options=True), tf.RunMetadata()
        assert type(0 + step()["a"]) is np.float64  # as under NumPy 1
        step(options=tf.RunOptions(output_partition_graphs=True), run_metadata=metadata)
        assert metadata.partition_graphs
        with pytest.raises(ValueError, match="absent"):
            sess.make_callable("absent:0")


def test_results_share_no_memory_with_the_graph_or_each_other():
    variable, constant = tf.Variable([1.0, 2.0]), tf.constant([3.0, 4.0])
    fetches = [variable, constant, tf.identity(variable)]
    with tf.Session() as sess:
        sess.run(variable.initializer)
        for _ in range(3):
            for value, expected in zip(sess.run(fetches), [[1, 2], [3, 4], [1, 2]], strict=True):
                assert value.tolist() == expected
                value[:] = 0


def test_a_fetch_list_that_is_changed_in_place():
    inner = [tf.constant(1)]
    fetches = {"inner": inner}
    two = tf.constant(2)
    with tf.Session() as sess:
        assert sess.run(fetches) == {"inner": [1]}
        inner.append(two)
        fetches[True] = two
        assert sess.run(fetches) == {"inner": [1, 2], True: 2}


def test_uncommon_containers_and_handles():
    x = tf.placeholder(tf.float32)
    handle_op = tf.get_session_handle(x * 2)
    with tf.Session() as sess:
        for _ in range(2):
            result = sess.run(collections.defaultdict(list, a=x + 1), {x: 1})
            assert (result["a"], result["missing"]) == (2, [])
            handle = sess.run(handle_op, {x: 3})
            assert sess.run(x + 1, {x: handle}) == 7
            holder, held = tf.get_session_tensor(handle.handle, tf.float32)
            assert sess.run(held, {holder: handle.handle}) == 6


def test_eval_and_operation_run_in_an_interactive_session():
    sess = tf.InteractiveSession()
    counter = tf.Variable(0)
    counter.initializer.run()
    bump = counter.assign_add(1)
    for _ in range(3):
        bump.op.run()
    assert counter.eval() == 3
    assert len(sess._calls) > 0
    sess.close()


def test_sessions_that_tensorflow_opens_are_ours():
    with tf.train.MonitoredSession() as monitored:
        assert monitored.run_step_fn(lambda step_context: type(step_context.session)) is session.Session


def test_an_error_has_its_op_on_every_call():
    x = tf.placeholder(tf.float32, name="x")
    checked = tf.check_numerics(x, "bad", name="check")
    with tf.Session() as sess:
        assert sess.run(checked, {x: 1}) == 1
        for _ in range(2):
            with pytest.raises(tf.errors.InvalidArgumentError) as caught:
                sess.run(checked, {x: np.nan})
            assert caught.value.op is checked.op


def test_a_tensor_that_becomes_unfeedable_is_refused():
    size = tf.constant([2])
    doubled = size * 2
    with tf.Session() as sess:
        assert sess.run(doubled, {size: [3]}) == 6
        tf.get_default_graph().prevent_feeding(size)
        tf.no_op()
        with pytest.raises(ValueError, match="may not be fed"):
            sess.run(doubled, {size: [3]})


def test_threads_share_a_session():
    total, amount = tf.Variable(0), tf.placeholder(tf.int32, [])
    add, echo = tf.assign_add(total, amount, use_locking=True), amount * 2
    with tf.Session() as sess, ThreadPoolExecutor(4) as pool:
        sess.run(total.initializer)
        echoes = pool.map(lambda n: sess.run([add, echo], {amount: n})[1], range(2000))
        assert list(echoes) == [2 * n for n in range(2000)]
        assert sess.run(total) == sum(range(2000))


def test_one_call_may_wait_for_itself():
    queue = tf.FIFOQueue(1, tf.int32, shapes=[[]])
    with tf.Session() as sess:
        assert sess.run([queue.dequeue_many(3), queue.enqueue_many([[1, 2, 3]])])[0].tolist() == [1, 2, 3]


def test_closing_cancels_a_blocked_call():
    starved = tf.FIFOQueue(1, tf.int32).dequeue()
    sess = tf.Session()
    threading.Timer(0.5, sess.close).start()
    with pytest.raises((tf.errors.CancelledError, RuntimeError)):
        sess.run(starved)


def test_the_sessions_own_time_out_stops_an_endless_loop():
    endless = tf.while_loop(lambda i: i >= 0.0, lambda i: i + 1.0, [0.0])
    config = tf.ConfigProto(operation_timeout_in_ms=200)
    with tf.Session(config=config) as sess, pytest.raises(tf.errors.DeadlineExceededError):
        sess.run(endless)


def test_denormals_are_flushed_in_the_step_and_nowhere_else():
    x = tf.placeholder(tf.float32)
    with tf.Session() as sess:
        assert sess.run(x * x, {x: 1e-20}) == 0
    assert np.float32(1e-20) * np.float32(1e-20) > 0


def test_run_metadata_is_filled():
    metadata = tf.RunMetadata()
    with tf.Session() as sess:
        options = tf.RunOptions(trace_level=tf.RunOptions.SOFTWARE_TRACE)
        sess.run(tf.random_normal([2]), options=options, run_metadata=metadata)
    assert metadata.step_stats.dev_stats


def test_caches_are_bounded_and_eviction_keeps_a_random_stream(monkeypatch):
    monkeypatch.setattr(session, "MAX_CALLS", 4)
    monkeypatch.setattr(steps, "MAX_EXECUTABLES", 3)
    noise = tf.random_normal([], seed=1)
    others = [tf.constant(n) for n in range(10)]
    with tf.Session() as sess:
        expected = [sess.run(noise) for _ in range(2)]
    with tf.Session() as sess:
        assert sess.run(noise) == expected[0]
        assert [sess.run(other) for other in others] == list(range(10))
        assert len(sess._calls) <= 4
        assert len(sess._steps._compiled) == 3
        assert sess.run(noise) == expected[1]


def test_a_dropped_session_is_freed_at_once():
    sess = tf.Session()
    sess.run(tf.constant(1))
    alive = weakref.ref(sess)
    gc.disable()
    try:
        del sess
        assert alive() is None
    finally:
        gc.enable()


def test_op_numbers_are_the_graphs_versions(graph):
    assert [(internals.op_number(tf.no_op()), graph.version) for _ in range(2)] == [(1, 1), (2, 2)]


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_training_loop(write, environment):
    program = write(
        "loop.py",
        """
        import signal, tensorflow as tf
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
        step = tf.assign_add(tf.Variable(0), 1)
        with tf.Session() as sess:
            sess.run(tf.global_variables_initializer())
            print("training", flush=True)
            while True:
                sess.run(step)
        """,
    )
    command = [sys.executable, "-m", "tf1_graph", "run", program]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        assert process.stdout.readline() == "training\n"
        process.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in process.communicate(timeout=60)[1]
    assert process.returncode == 130
