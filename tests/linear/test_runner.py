import io
import json
import socket
import subprocess
import sys
import time
import urllib.request

import numpy as np
import pytest
import tensorflow as tf

from tf1_graph import Diverged, InputError, inference, inputs, loss, run_training, train
from tf1_graph.linear import checkpoints

XS, YS = np.array([1.0, 2, 3, 4, 5]), np.array([2.0, 3, 7, 8, 9])


def line(rate=0.01, ys=YS, **options):
    with tf.Graph().as_default():
        x, y = inputs()
        cost = loss(inference(x), y)
        step = train(cost, rate)
    validation = {x: [0], y: [1]}
    return run_training(step, cost, {x: XS, y: ys}, validation=validation, **{"epochs": 3, **options})


@pytest.mark.parametrize("batch_size", [1, 2, None])
@pytest.mark.parametrize("report", ["after", "mean", "last"])
def test_it_is_gradient_descent_by_hand(batch_size, report):
    w = b = 0.0
    history, validation, size = [], [], batch_size or 5
    for _ in range(3):
        losses = []
        for first in range(0, 5, size):
            x = XS[first : first + size]
            errors = w * x + b - YS[first : first + size]
            losses.append(np.mean(errors**2))
            w, b = w - 0.02 * np.mean(errors * x), b - 0.02 * np.mean(errors)
        costs = {"after": np.mean((w * XS + b - YS) ** 2), "mean": np.mean(losses), "last": losses[-1]}
        history.append(costs[report])
        validation.append((b - 1) ** 2)
    training = line(batch_size=batch_size, report=report)
    assert training.history == pytest.approx(history, rel=1e-4)
    assert training.validation_history == pytest.approx(validation, rel=1e-5)


def test_the_callback_sees_each_epoch_and_may_stop():
    seen = []

    def watch(epoch):
        seen.append((epoch.number, epoch.cost))
        return epoch.number == 2

    assert seen == list(enumerate(line(on_epoch=watch).history, start=1))
    assert len(seen) == 2


def test_a_diverging_run_stops():
    with pytest.raises(Diverged, match=r"no longer finite in epoch \d\d?\. Lower the learning rate"):
        line(rate=10.0, epochs=1000)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"epochs": 0}, "epochs"), ({"batch_size": 0}, "batch size"), ({"ys": [1]}, "same number of rows")],
)
def test_bad_settings(options, message):
    with pytest.raises(InputError, match=message):
        line(**options)


def own_graph(epochs, **options):
    """Scalar placeholders, a fixed feed, Adam's slots and a seeded random op."""
    with tf.Graph().as_default():
        tf.set_random_seed(1)
        x, y, keep = (tf.placeholder(tf.float32, []) for _ in range(3))
        weights = tf.Variable(tf.random_normal([8]), name="weights")
        cost = tf.square(tf.reduce_sum(tf.nn.dropout(weights, keep)) * x - y)
        step = tf.train.AdamOptimizer(0.1).minimize(cost)
    feeds = {x: XS, y: YS, keep: 0.7}
    return run_training(step, cost, feeds, epochs=epochs, batch_size=1, report="mean", **options)


def test_a_users_graph_resumes_to_the_same_numbers(tmp_path, monkeypatch):
    def interrupt(epoch):
        if epoch.number == 4:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN_SAVES", 0)
    with pytest.raises(KeyboardInterrupt):
        own_graph(6, checkpoints=tmp_path, on_epoch=interrupt)
    numbers = []
    resumed = own_graph(6, checkpoints=tmp_path, on_epoch=lambda epoch: numbers.append(epoch.number))
    straight = own_graph(6)
    assert numbers == [4, 5, 6]
    assert resumed.history == straight.history == own_graph(6, checkpoints=tmp_path).history
    assert resumed.variables["weights"].tolist() == straight.variables["weights"].tolist()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rate": 0.02}, "another graph, data or settings"),
        ({"ys": YS + 1}, "another graph, data or settings"),
        ({"batch_size": 1}, "another graph, data or settings"),
        ({"epochs": 2}, "3 epochs, more than the 2"),
    ],
)
def test_another_runs_checkpoint_is_refused(tmp_path, change, message):
    line(checkpoints=tmp_path)
    with pytest.raises(InputError, match=message):
        line(checkpoints=tmp_path, **change)


@pytest.mark.parametrize("file", ["checkpoint", "epoch-3.index", "epoch-3.data-00000-of-00001"])
def test_a_damaged_checkpoint_is_named(tmp_path, file):
    line(checkpoints=tmp_path)
    (tmp_path / file).write_text("junk")
    with pytest.raises(InputError, match="is damaged"):
        line(checkpoints=tmp_path)


def test_a_killed_lab_resumes_to_the_same_numbers(tf1, tmp_path, environment):
    lab = ["lab", "seventeen-points", "--epochs", "4000", "--json"]
    command = [sys.executable, "-m", "tf1_graph", *lab, "--checkpoints", "saved"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE) as process:
        while not (tmp_path / "saved/checkpoint").exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
        assert process.stdout.read() == b""
    resumed = json.loads(tf1(*lab, "--checkpoints", "saved").stdout)
    assert resumed == json.loads(tf1(*lab, "--seed", resumed["seed"]).stdout)


def test_a_terminal_gets_a_progress_bar(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", Terminal())
    line()
    assert "epoch 3, cost" in sys.stderr.getvalue()


def test_tensorboard_serves_a_labs_graph_and_cost_curve(tf1, tmp_path, environment):
    history = json.loads(tf1("lab", "fire-theft", "--json", "--logdir", "logs").stdout)["history"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get(path):
        for _ in range(600):
            try:
                return direct.open(f"http://127.0.0.1:{port}/data/plugin/{path}", timeout=60).read().decode()
            except OSError:
                time.sleep(0.2)
        pytest.fail(f"TensorBoard did not serve {path}")

    options = ["--logdir", "logs", "--host", "127.0.0.1", "--port", str(port), "--load_fast", "false"]
    command = [sys.executable, "-m", "tensorboard.main", *options, "--reload_task", "blocking"]
    with subprocess.Popen([*command, "--reload_interval", "0"], cwd=tmp_path, env=environment) as server:
        try:
            curve, graph = json.loads(get("scalars/scalars?run=.&tag=cost")), get("graphs/graph?run=.")
        finally:
            server.kill()
    assert [(step, value) for _, step, value in curve] == list(enumerate(history, start=1))
    assert all(f'name: "{name}"' in graph for name in ("inputs/x", "inference/weights", "train/step"))
