"""Switches the diagnostics on and off. Import it only once TensorFlow is loaded."""

import functools

from tf1_graph import notes
from tf1_graph.checks import sessions
from tf1_graph.checks.faults import contained
from tf1_graph.checks.tapes import TapeChecks
from tf1_graph.runtime import internals, session


def turn_on(explain_nan: bool = False) -> None:
    """Check every Session and gradient tape that is opened from now on."""
    session.make_monitor = functools.partial(sessions.SessionChecks, explain_nan=explain_nan)
    internals.listen_to_gradients(sessions.on_gradients)
    internals.listen_to_tapes(TapeChecks(explain_nan))


def turn_off() -> None:
    session.make_monitor = None
    internals.listen_to_gradients(None)
    internals.listen_to_tapes(None)


def explain_error(error: BaseException, in_notebook: bool) -> None:
    """Follow an error that nothing caught with its cause and its fix, if it is one that we know."""
    from tf1_graph.checks import errors

    with contained:
        if session.make_monitor and (explained := errors.explanation(error, in_notebook)):
            place, text = explained
            # A cell that fails again is explained again.
            notes.note(f"{place}: {text}" if place else text, f"error {id(error)} {text}")
