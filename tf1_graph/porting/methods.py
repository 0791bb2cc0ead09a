"""Legacy uses that are no name of TensorFlow's, but a method of one of its objects, such as `sess.run`.

Without running the program, an object is known by the call that made it, or else by what it is called.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tf1_graph.porting.table import Advice
from tf1_graph.program.api import attribute_path


class Method(NamedTuple):
    names: str
    owner: str  # a pattern for the name of TensorFlow's that made the object, or for its variable
    advice: Advice


_ANY = ""
_SESSION = r"(?i)(^|[._])sess\d*$|session\w*$"
_UPDATE = "optimizer.apply_gradients(zip(tape.gradient(loss, variables), variables))"
RUN = Advice("call the @tf.function: what was fed becomes its arguments, what was fetched its results")
FEED = Advice("the arguments of the @tf.function")
EVAL = Advice("tensor.numpy(); if it needs a feed, call the @tf.function that computes it")
RUN_OP = Advice("call the @tf.function that holds the op; an initializer needs no running")
TOTAL = Advice("total += float(value)", "total")
DIMENSION = Advice("shape[i], which is an int or None")
METHODS = [
    Method("run partial_run make_callable", _SESSION, RUN),
    Method(
        "minimize",
        r"(?i)optimizer\w*$",
        Advice(f"compute the loss inside `with tf.GradientTape() as tape:`, then {_UPDATE}"),
    ),
    Method(
        "compute_gradients",
        _ANY,
        Advice("zip(tape.gradient(loss, variables), variables), with a tf.GradientTape"),
    ),
    Method("save", r"(?i)saver$", Advice("tf.train.CheckpointManager.save")),
    Method("restore", r"(?i)saver$|import_meta_graph", Advice("tf.train.Checkpoint.restore")),
    Method(
        "add_summary", _ANY, Advice("call tf.summary.scalar and the like inside `with writer.as_default():`")
    ),
    Method("add_graph", r"(?i)writer", Advice("tf.summary.graph(function.get_concrete_function(...).graph)")),
    Method(
        "make_one_shot_iterator make_initializable_iterator make_initializer",
        _ANY,
        Advice("`for batch in dataset:`, or iter(dataset)"),
    ),
    Method("get_tensor_by_name get_operation_by_name", _ANY, Advice("a Python reference to it")),
    Method("initialized_value", _ANY, Advice("the variable itself")),
    Method("reuse_variables", _ANY, Advice("call the same tf.Module or layer again")),
    Method(
        "zero_state", _ANY, Advice("cell.get_initial_state(batch_size); tf.keras.layers.RNN does so itself")
    ),
    Method(
        "next_batch",
        r"(?i)read_data_sets$|mnist\.(train|test|validation)$",
        Advice("tf.data.Dataset.from_tensor_slices((x, y)).shuffle(len(x)).batch(n)", "draws"),
    ),
    Method("fit_generator", _ANY, Advice("tf.keras.Model.fit")),
    Method("evaluate_generator", _ANY, Advice("tf.keras.Model.evaluate")),
    Method("predict_generator", _ANY, Advice("tf.keras.Model.predict")),
    Method("predict_proba", r"keras\.", Advice("tf.keras.Model.predict")),
    Method(
        "predict_classes",
        _ANY,
        Advice("model.predict(x).argmax(-1), or model.predict(x) > 0.5 for one output"),
    ),
]
_BY_NAME = {name: method for method in METHODS for name in method.names.split()}


def _variable(node: ast.AST) -> str:
    """Such as "sess" or "self.sess"; empty for any other expression."""
    root, path = attribute_path(node)
    return ".".join([root.id, *path]) if isinstance(root, ast.Name) else ""


class Objects:
    def __init__(self, nodes: list[ast.AST], names: dict[ast.AST, str]) -> None:
        """`names` has TensorFlow's name for each of `nodes` that is one."""
        self._nodes, self._names = nodes, names
        self._values: dict[str, list[ast.expr]] = defaultdict(list)
        for node in nodes:
            match node:
                case ast.Assign(targets=[target, *_], value=value) | ast.withitem(
                    value, ast.expr() as target
                ):
                    for part in target.elts if isinstance(target, ast.Tuple | ast.List) else [target]:
                        self._values[_variable(part)].append(value)
        self._values.pop("", None)

    def _makers(self, node: ast.AST) -> Iterator[str]:
        """The names of TensorFlow's that `node` comes from, through calls, attributes and variables."""
        pending, seen = [node], set()
        while pending:
            node = pending.pop()
            if node in self._names:
                yield self._names[node]
            elif node not in seen:
                seen.add(node)
                pending += self._values.get(_variable(node), [])
                if isinstance(node, ast.Call | ast.Attribute):
                    pending.append(node.func if isinstance(node, ast.Call) else node.value)

    def _method(self, node: ast.AST) -> Advice | None:
        match node:
            case ast.Call(func=ast.Attribute(value=owner, attr=name) as function) if (
                function not in self._names
            ):
                keywords = {argument.arg for argument in node.keywords}
            case _:
                return None
        method = _BY_NAME.get(name)
        if method and any(re.search(method.owner, text) for text in (_variable(owner), *self._makers(owner))):
            return method.advice
        is_fed = bool(keywords & {"feed_dict", "session"})
        if name == "run" and (is_fed or any(self._makers(owner))):
            return RUN if node.args else RUN_OP
        # Other libraries' `eval` takes a string.
        if name == "eval" and (
            is_fed or not node.args or isinstance(node.args[0], ast.Dict) or any(self._makers(owner))
        ):
            return EVAL
        return FEED if "feed_dict" in keywords else None

    def _is_fetched(self, node: ast.expr) -> bool:
        """Whether `node` is arithmetic on what a Session returned."""
        pending: list[ast.AST] = [node]
        while pending:
            part = pending.pop()
            if isinstance(part, ast.BinOp):
                pending += [part.left, part.right]
            elif any(
                self._method(value) in (RUN, EVAL) for value in [part, *self._values.get(_variable(part), [])]
            ):
                return True
        return False

    def uses(self) -> Iterator[tuple[ast.expr | ast.stmt, str, Advice]]:
        """Each with its spelling."""
        for node in self._nodes:
            match node:
                case ast.Call(func=ast.Attribute(attr=name) as function) if advice := self._method(node):
                    yield function, "feed_dict=" if advice is FEED else f".{name}()", advice
                case ast.AugAssign(op=ast.Add(), value=value) if self._is_fetched(value):
                    yield node, "+= on a fetched value", TOTAL
                case ast.Attribute(attr="value", value=ast.Subscript(value=shape)):
                    if "shape" in getattr(getattr(shape, "func", shape), "attr", _variable(shape)).lower():
                        yield node, "shape[i].value", DIMENSION
