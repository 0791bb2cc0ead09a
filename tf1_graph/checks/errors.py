"""TensorFlow's hardest errors, put plainly. The exception is only read, and only if nothing caught it."""

import linecache
import math
import re
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

from tf1_graph.checks import places, shapes
from tf1_graph.checks.places import Place
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Graph, Operation
from tf1_graph.runtime.session import Session

_START_AFRESH = "call tf.reset_default_graph() and run the model's cells again"


class _Failure(NamedTuple):
    place: Place | None
    graph: Graph
    feeds: list[Any]
    in_notebook: bool

    def op(self, name: str) -> Operation | None:
        try:
            return self.graph.get_operation_by_name(name)
        except KeyError:
            return None

    def named(self, name: str) -> str:
        op = self.op(name)
        return places.named(op, self.place) if op else f"'{name}'"


def _unfed(failure: _Failure, name: str) -> str:
    needs = f"this run needs the placeholder {failure.named(name)}, which is not fed"
    unfed = failure.op(name)
    copy = next((op for op in failure.feeds if unfed and _is_copy(op, unfed)), None)
    if copy is None:
        return f"{needs}. Add it to feed_dict"
    fix = f"If its cell ran twice, {_START_AFRESH}" if failure.in_notebook else "Build it once, or feed both"
    return f"{needs}; the fed '{copy.name}' is another, from running that line twice. {fix}"


def _is_copy(op: Operation, other: Operation) -> bool:
    """Whether one line made both, also if its cell was edited in between."""
    first, second = places.of(op), places.of(other)
    if op.type != other.type or not first or not second:
        return False
    stems = {re.sub(r"_\d+(?=/|$)", "", each.name) for each in (op, other)}
    text = linecache.getline(*first).strip()
    is_same_line = first == second or (text != "" and text == linecache.getline(*second).strip())
    has_same_name = first.filename != second.filename and not any("Placeholder" in stem for stem in stems)
    is_alone_on_line = text.count("placeholder") < 2 or not any("Placeholder" in stem for stem in stems)
    return len(stems) == 1 and (has_same_name or (is_same_line and is_alone_on_line))


def _uninitialized(failure: _Failure, name: str) -> str:
    lacks = f"the variable {failure.named(name)} has no value"
    if name in (variable.op.name for variable in failure.graph.get_collection(tf.GraphKeys.LOCAL_VARIABLES)):
        return f"{lacks}. It is a local one, as a metric's are: run tf.local_variables_initializer() too"
    variables = {
        each.initializer: each.op.name for each in failure.graph.get_collection(tf.GraphKeys.GLOBAL_VARIABLES)
    }
    initializers = {
        op: covered
        for op in failure.graph.get_operations()
        if op.type == "NoOp"
        and (covered := {variables[each] for each in op.control_inputs if each in variables})
    }
    if initializers and not any(name in covered for covered in initializers.values()):
        last = places.named([*initializers][-1], failure.place)
        return (
            f"{lacks}: the initializer {last} was built without it. Call tf.global_variables_initializer()"
            " after every variable and optimizer is built, and run that"
        )
    return (
        f"{lacks} in this Session, and each new Session starts empty. First call"
        " sess.run(tf.global_variables_initializer()), or restore a checkpoint"
    )


def _wrong_shape(failure: _Failure, given: str, name: str, declared: str) -> str:
    fed, wanted = (
        [int(size) if size.isdigit() else None for size in re.findall(r"[\w?]+", text)]
        for text in (given, declared)
    )
    takes = f"{failure.named(name)} takes shape {shapes.written(wanted)}, but was fed {shapes.written(fed)}"
    return f"{takes}. {_reshaping([size or 0 for size in fed], wanted)}"


def _reshaping(fed: list[int], wanted: list[int | None]) -> str:
    row = wanted[1:]
    if len(fed) == len(wanted) and fed[1:] == row:
        return "Declare its first size as None, to allow any number of rows"
    if len(fed) == len(wanted) == 2 and fed[0] == wanted[1] and wanted[0] in (None, fed[1]):
        return "Feed the transpose, value.T, with one example in each row"
    if wanted and None not in row:
        width = math.prod(filter(None, row))
        if fed and math.prod(fed[1:]) == width:
            return f"Feed np.reshape(value, {(-1, *row)})"
        if math.prod(fed) == width:
            return f"One example needs a batch around it: feed np.reshape(value, {(1, *row)})"
        if len(row) == 1 and fed and fed[1:] in ([], [1]):
            return f"If these are class numbers, feed them one-hot: np.eye({width})[np.ravel(value)]"
    if len(wanted) == 1 and len(fed) == 2 and fed[1] > 1:
        return "If these are one-hot labels, feed np.argmax(value, 1)"
    return "Check that it gets the right array, or declare it with the data's shape"


def _duplicate(failure: _Failure, name: str) -> str:
    share = "To share it, use tf.variable_scope(..., reuse=tf.AUTO_REUSE)"
    again = (
        f"If its cell ran twice, {_START_AFRESH}. "
        if failure.in_notebook
        else "For a new one, pick another name. "
    )
    return f"the variable {failure.named(name)} exists already. {again}{share}"


_EXPLANATIONS: dict[str, Callable[..., str]] = {
    r"You must feed a value for placeholder tensor '(.+?)'": _unfed,
    r"Attempting to use uninitialized value (\S+)": _uninitialized,
    r"(?:Could not find|Error while reading resource) variable (\S+?)\.?\s": _uninitialized,
    r"Cannot feed value of shape (\(.*?\)) for Tensor (\S+):\d+, which has shape (\(.*?\))": _wrong_shape,
    r"(?:Variable|Partitioned variable with name) (\S+) already exists": _duplicate,
    r"Table not initialized": lambda _: "a lookup table is empty. Run tf.tables_initializer() first",
    r"the iterator has not been initialized": lambda _: (
        "a dataset's iterator is not started. Run its initializer first, and again for each pass"
    ),
}


def _failure(error: BaseException, in_notebook: bool) -> _Failure:
    """The Session and the feeds are read from the traceback, so that a call need keep nothing for this."""
    op = getattr(error, "op", None)
    graph, feeds = op.graph if isinstance(op, tf.Operation) else tf.get_default_graph(), []
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_code is Session.run.__code__:
            graph = frame.f_locals["self"].graph
            keys = tf.nest.flatten([*(frame.f_locals["feed_dict"] or ())])
            feeds = [graph.as_graph_element(key).op for key in keys if isinstance(key, str | tf.Tensor)]
    return _Failure(places.innermost(places.raising(error)), graph, feeds, in_notebook)


def explanation(error: BaseException, in_notebook: bool) -> tuple[Place | None, str] | None:
    for each in (error, error.__cause__ or error.__context__):
        if isinstance(each, ValueError | tf.errors.OpError):
            for pattern, explain in _EXPLANATIONS.items():
                if match := re.search(pattern, str(each)):
                    failure = _failure(each, in_notebook)
                    return failure.place, explain(failure, *match.groups())
    return None
