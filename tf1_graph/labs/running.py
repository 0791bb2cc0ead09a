"""Runs any lab: its data, its graph from the builders, and the Session runner."""

import dataclasses
import math
import secrets
from collections.abc import Callable
from pathlib import Path

import numpy as np

from tf1_graph.errors import InputError
from tf1_graph.files import DATA, replacing, writable_folder
from tf1_graph.labs.lab import Lab, Run, Settings, State, parts
from tf1_graph.labs.losses import LOSSES
from tf1_graph.linear.builders import inference, inputs, train
from tf1_graph.linear.fitting import check_rate
from tf1_graph.linear.runner import Epoch, run_training
from tf1_graph.linear.scaling import Standardized
from tf1_graph.linear.tables import Table, read_table
from tf1_graph.runtime import seeds
from tf1_graph.runtime.backend import tf


def settle(lab: Lab, settings: Settings) -> Settings:
    """Fill in every choice that the user left to the lab."""
    seed, start = settings.seed, settings.start
    if seed is None and ((lab.random_start and start is None) or lab.split):
        seed = _drawn_seed(settings.checkpoints)
    if seed is not None:
        seeds.check(seed)
    count = len(lab.features)
    if start is None:
        drawn = lab.random_start and lab.random_start(np.random.RandomState(seed), count)
        start = tuple(map(float, drawn or [0.0] * (count + 1)))
    if len(start) != count + 1 or not all(map(math.isfinite, start)):
        raise InputError(f"{lab.name} starts from {count + 1} finite numbers: {count} for W, then b")
    rate = lab.learning_rate if settings.learning_rate is None else settings.learning_rate
    check_rate(rate)
    epochs = lab.epochs if settings.epochs is None else settings.epochs
    return dataclasses.replace(settings, epochs=epochs, learning_rate=rate, start=start, seed=seed)


def _drawn_seed(checkpoints: Path | None) -> int:
    """A new seed, or the one with which the run in `checkpoints` began."""
    seed = secrets.randbelow(100_000)
    if checkpoints is None:
        return seed
    file = writable_folder(checkpoints) / "seed"
    if not file.exists():
        with replacing(file) as scratch:
            scratch.write_text(str(seed))
    try:
        return int(file.read_text())
    except ValueError:
        raise InputError(f"{file} should hold the seed of the saved run, but holds no number") from None


def load_table(lab: Lab, settings: Settings) -> Table:
    if settings.data is None and lab.data.endswith(
        ".csv"
    ):  # known to be clean, so it need not wait for pandas
        rows = np.genfromtxt(DATA / lab.data, delimiter=",", names=True)
        x = np.column_stack([rows[name] for name in lab.features])
        table = Table([*lab.features], lab.target, x, rows[lab.target])
    else:
        table = read_table(settings.data or DATA / lab.data, lab.target, lab.features)
    if lab.split and len(table.y) <= sum(lab.split):
        raise InputError(
            f"{settings.data} has {len(table.y)} usable rows; {lab.name} needs over {sum(lab.split)}"
        )
    x = table.x
    if lab.min_max or settings.standardize:
        if constant := [
            name for name, span in zip(table.features, np.ptp(x, axis=0), strict=True) if not span
        ]:
            raise InputError(f"{settings.data}: {', '.join(constant)} is constant, so it cannot be scaled")
        x = Standardized.of(x).values if settings.standardize else (x - x.min(axis=0)) / np.ptp(x, axis=0)
    return dataclasses.replace(table, x=x)


def run_lab(lab: Lab, settings: Settings, log: Callable[[str], None] | None = None) -> Run:
    """Train the lab, giving each line of its tutorial's log to `log`."""
    settings = settle(lab, settings)
    assert settings.start is not None and settings.epochs is not None
    table = load_table(lab, settings)
    states = {}

    with tf.Graph().as_default():
        is_single = len(lab.features) == 1
        x, y = inputs(None if is_single else len(lab.features))
        feeds = {
            part: {x: table.x[rows, 0] if is_single else table.x[rows], y: table.y[rows]}
            for part, rows in parts(lab).items()
        }
        prediction = inference(x, settings.start[:-1], settings.start[-1])
        model = tf.trainable_variables()
        cost = LOSSES[lab.loss](prediction, y, len(feeds["training"][y]))
        rate = settings.learning_rate
        if lab.rate_in_variable:
            rate = tf.Variable(rate, trainable=False, dtype=tf.float32, name="learning_rate")

        def keep(epoch: Epoch) -> None:
            weights, bias = epoch.session.run(model)
            mean_loss = sum(epoch.losses) / len(epoch.losses)
            state = State(epoch.number, epoch.cost, epoch.validation_cost, mean_loss, np.ravel(weights), bias)
            states[epoch.number] = state
            if log and lab.log_when(epoch.number):
                log(lab.log.format(**state._asdict(), index=epoch.number - 1, cost32=np.float32(epoch.cost)))

        training = run_training(
            train(cost, rate),
            cost,
            feeds["training"],
            validation=feeds.get("validation"),
            epochs=settings.epochs,
            batch_size=lab.batch_size,
            report=lab.report,
            on_epoch=keep,
            logdir=settings.logdir,
            checkpoints=settings.checkpoints,
            run_name=f"{lab.name} {settings.start} {settings.learning_rate}",
        )
    *weights, bias = np.hstack([*training.variables.values()]).tolist()
    return Run(lab, settings, table, weights, bias, training.history, training.validation_history, states)
