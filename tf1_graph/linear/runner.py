"""The training loop: a Session, fed with feed_dict, epoch after epoch."""

import contextlib
import math
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from tf1_graph.errors import Diverged, InputError
from tf1_graph.files import writable_folder
from tf1_graph.linear.checkpoints import Checkpoints, fingerprint, replay_random_ops
from tf1_graph.runtime import devices
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Operation, Tensor
from tf1_graph.runtime.session import Session

Feeds = Mapping[Tensor, ArrayLike]
Report = Literal["after", "mean", "last"]


@dataclass(frozen=True)
class Epoch:
    """What a callback is told after each epoch."""

    number: int  # from 1
    cost: float  # as it goes into the history
    validation_cost: float | None
    losses: list[float]  # of each step, before its update
    session: Session


@dataclass(frozen=True)
class Training:
    history: list[float]  # one cost per epoch
    validation_history: list[float]
    variables: dict[str, Any]  # the final value of each trainable variable, by name

    @property
    def final_cost(self) -> float:
        return self.history[-1]


def run_training(
    step: Operation,
    cost: Tensor,
    feeds: Feeds,
    *,
    epochs: int,
    batch_size: int | None = None,
    report: Report = "after",
    validation: Feeds | None = None,
    on_epoch: Callable[[Epoch], object] | None = None,
    logdir: str | Path | None = None,
    checkpoints: str | Path | None = None,
    run_name: str = "",
    gpu: int | str | None = None,
) -> Training:
    """Run `step` over the rows of `feeds`, in order, `epochs` times.

    feeds        for each placeholder, an array with one entry a row, or one number for every step
    batch_size   rows a step; None feeds them all at once
    report       an epoch's cost: over all rows "after" it, the "mean" of its steps', or its "last" step's
    validation   other feeds, whose cost is taken after each epoch
    on_epoch     called with each `Epoch`; training ends early if it returns True
    logdir       gets the graph and the cost curve, for TensorBoard
    checkpoints  a folder to save to, and to resume from
    run_name     settings that the graph does not show; a checkpoint under another name is refused
    gpu          a card's number, or "cpu"

    Raises Diverged once the cost is not finite.
    """
    if epochs < 1:
        raise InputError(f"the number of epochs must be at least 1, not {epochs}")
    if report not in ("after", "mean", "last"):
        raise InputError(f"report must be after, mean or last, not {report!r}")
    if cost.shape.rank and cost.shape.num_elements() != 1:
        raise InputError(f"the cost must be one number, but {cost.name} has the shape {cost.shape}")
    if gpu is not None:
        devices.pin(gpu)
    whole = _arrays(cost.graph, feeds)
    batches = _batches(whole, batch_size)
    if report == "after" and not all(key.shape.is_compatible_with(rows.shape) for key, rows in whole.items()):
        raise InputError(
            'the placeholders cannot take all rows at once; use report="mean", or check the shapes'
        )
    held_out = [_arrays(cost.graph, validation)] if validation else []
    evaluations = [whole] * (report == "after") + held_out

    with Session(graph=cost.graph) as session, contextlib.ExitStack() as stack:
        session.run([tf.global_variables_initializer(), tf.local_variables_initializer()])
        records: list[list[float]] = []  # per epoch: the cost, then the validation cost if there is one
        saved = None
        if checkpoints is not None:
            identity = fingerprint(step, [whole, *held_out], (batch_size, report, run_name))
            saved = Checkpoints(session, Path(checkpoints), identity)
            records = saved.restore(epochs)
            calls = [([step, cost], batch) for batch in batches] + [([cost], rows) for rows in evaluations]
            replay_random_ops(session, calls, len(records))
        log = stack.enter_context(_event_log(logdir, cost.graph, len(records)))
        show_progress = stack.enter_context(_progress_bar(epochs))

        fetches = [step, cost]
        for number in range(len(records) + 1, epochs + 1):
            losses = [session.run(fetches, batch)[1].item() for batch in batches]
            costs = [session.run(cost, rows).item() for rows in evaluations]
            if report != "after":
                costs.insert(0, losses[-1] if report == "last" else sum(losses) / len(losses))
            _check_finite(number, [*losses, costs[0]])
            records.append(costs)
            log(number, costs)
            show_progress(number, costs[0])
            epoch = Epoch(number, costs[0], costs[1] if held_out else None, losses, session)
            if on_epoch and on_epoch(epoch) is True:
                break
            if saved and saved.is_due():
                saved.save(records)

        variables = session.run({variable.op.name: variable for variable in tf.trainable_variables()})
        if not all(np.isfinite(value).all() for value in variables.values()):
            _check_finite(len(records), [math.inf])  # the last update has had no cost taken since
        if saved:
            saved.save(records)
    return Training([costs[0] for costs in records], [costs[1] for costs in records if held_out], variables)


def _arrays(graph: Any, feeds: Feeds) -> dict[Tensor, Any]:
    """The feeds in their placeholders' types, so that no step has to convert them."""
    tensors = {graph.as_graph_element(key): values for key, values in feeds.items()}
    return {tensor: np.asarray(values, tensor.dtype.as_numpy_dtype) for tensor, values in tensors.items()}


def _batches(whole: dict[Tensor, Any], size: int | None) -> list[dict[Tensor, Any]]:
    lengths = {key.name: len(rows) for key, rows in whole.items() if rows.ndim}
    if len(set(lengths.values())) > 1 or 0 in lengths.values():
        raise InputError(f"the feeds must have the same number of rows, and at least one: {lengths}")
    if size is not None and size < 1:
        raise InputError(f"the batch size must be at least 1, not {size}")
    if size is None or not lengths:
        return [whole]

    def batch(key: Tensor, rows: Any, first: int) -> Any:
        takes_one_row = size == 1 and key.shape.rank == rows.ndim - 1
        return rows if not rows.ndim else rows[first] if takes_one_row else rows[first : first + size]

    firsts = range(0, max(lengths.values()), size)
    return [{key: batch(key, rows, first) for key, rows in whole.items()} for first in firsts]


def _check_finite(epoch: int, costs: list[float]) -> None:
    if not all(map(math.isfinite, costs)):
        raise Diverged(
            f"training diverged: the cost is no longer finite in epoch {epoch}."
            " Lower the learning rate, or bring the features to a smaller scale"
        )


@contextlib.contextmanager
def _event_log(
    logdir: str | Path | None, graph: Any, done: int
) -> Iterator[Callable[[int, list[float]], None]]:
    if logdir is None:
        yield lambda epoch, costs: None
        return
    with tf.summary.FileWriter(str(writable_folder(Path(logdir))), graph) as writer:
        # Tells TensorBoard to drop what an earlier run logged from here on.
        writer.add_session_log(tf.SessionLog(status=tf.SessionLog.START), done + 1)

        def log(epoch: int, costs: list[float]) -> None:
            tagged = zip(("cost", "validation_cost"), costs, strict=False)
            writer.add_summary(
                tf.Summary(value=[{"tag": tag, "simple_value": c} for tag, c in tagged]), epoch
            )

        yield log


@contextlib.contextmanager
def _progress_bar(epochs: int) -> Iterator[Callable[[int, float], None]]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda epoch, cost: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Printed lines go above the bar if they share its terminal; a pipe gets them untouched.
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("training", total=epochs)
        yield lambda epoch, cost: bar.update(
            task, completed=epoch, description=f"epoch {epoch}, cost {cost:.6g}"
        )
