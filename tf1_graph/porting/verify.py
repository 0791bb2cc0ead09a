"""Whether a port to TensorFlow 2 trains as its original does."""

import dataclasses
import tempfile
from pathlib import Path

from tf1_graph.compare.batch import Batch, Options
from tf1_graph.compare.outcome import Outcome
from tf1_graph.compare.traces import is_program
from tf1_graph.errors import InputError

_WATCHERS = ("tf1_graph.porting.eager:watch", "tf1_graph.porting.eager:watch_op_by_op")


def verify(original: Path, ported: Path, options: Options) -> Outcome:
    """Raises InputError if the two cannot be compared, or if a difference would prove nothing."""
    for path in (original, ported):
        if not is_program(path):
            raise InputError(f"--verify needs two scripts or notebooks, and {path} is neither")
    options = dataclasses.replace(options, same_start=True, reads=False, port_watchers=_WATCHERS)
    with tempfile.TemporaryDirectory(prefix="tf1-", ignore_cleanup_errors=True) as work:
        (outcome,) = Batch(original, [ported], options, Path(work)).check_all(lambda *_: None)
    found = outcome.difference
    if found is None and not outcome.updates:
        raise InputError(f"{original} trains no variable, so there is nothing to verify")
    if found is None or found.kind in ("unfinished", "missing", "extra"):
        return outcome
    if found.kind == "unusable":
        raise InputError(found.what)
    if found.random_op:
        raise InputError(
            f"the comparison is void: training draws random numbers ({found.random_op}), and TensorFlow 2"
            f" draws others. They part at update {found.update}. Take dropout, noise and shuffling out of"
            " both programs (Keras: fit(shuffle=False)), verify, and put them back"
        )
    if found.is_pairing_doubtful:
        raise InputError(
            "the variables cannot be paired beyond doubt: several have one shape, and no name in common."
            f" Paired in their order, they part at update {found.update}. Give each the same name= in both"
        )
    if found.kind == "shape":
        raise InputError(
            f"the variables cannot be paired: {found.what}. Give the port one trainable variable of the same"
            " shape for each of the original's"
        )
    return outcome


def as_text(outcome: Outcome) -> str:
    found = outcome.difference
    if found is None:
        closeness = f"to {outcome.drift:.0e}" if outcome.drift else "exactly"
        return "\n".join(
            [f"They train alike: {outcome.updates} updates agree {closeness}.", *outcome.remarks]
        )
    place = f" ({found.place.file}, line {found.place.line})" if found.place else ""
    lines = [
        f"They differ at update {found.update}{place}: {found.what}",
        *outcome.values("original", "port"),
    ]
    return "\n  ".join(lines)
