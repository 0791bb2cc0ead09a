"""What must change in the arguments of a call."""

import ast
from collections.abc import Iterator

from tf1_graph.porting.effects import EFFECTS
from tf1_graph.porting.table import Advice, changes

# TF2 dropped these, and computes the same without them.
_IDLE = frozenset(
    """collections colocate_gradients_with_ops data default_name expected_shape family fused implementation
    input_length optimize use_cudnn_on_gpu use_resource validate_indices verify_shape""".split()
)
# Keywords that 1.15's signatures do not show: 0.x's, and those that Keras took through **kwargs.
_UNLISTED = {
    "concat": {"concat_dim": "axis"},
    "split": {"split_dim": "axis", "num_split": "num_or_size_splits"},
    "reverse": {"dims": "axis"},
    "SparseTensor": {"shape": "dense_shape"},
    "nn.sigmoid_cross_entropy_with_logits": {"targets": "labels"},
}
_KERAS_OPTIMIZERS = {"lr": "learning_rate", "decay": None}
_DROPOUT = Advice("tf.nn.dropout(x, rate=1 - keep_prob)", "keep_prob")


def given(call: ast.Call, keyword: str, position: int) -> ast.expr | None:
    by_name = (argument.value for argument in call.keywords if argument.arg == keyword)
    return next(by_name, call.args[position] if position < len(call.args) else None)


def settled(advice: Advice, call: ast.Call) -> Advice:
    """`advice`, less a warning that the call's arguments rule out."""
    *_, unless, only_with = EFFECTS[advice.numbers]
    if only_with and not given(call, *only_with):
        return advice._replace(numbers="same")
    if unless and given(call, unless.keyword, unless.position):
        return advice._replace(numbers=unless.then)
    return advice


def argument_advice(name: str, call: ast.Call, is_tf1: bool) -> Iterator[Advice]:
    """Arguments by position are judged only in a TF1 program: in another they may be right already."""
    if is_tf1 and (new_meaning := _new_meaning(name, call)):
        yield new_meaning
        return
    row = changes().get(name, {})
    keywords = {**row.get("keywords", {}), **_UNLISTED.get(name, {})}
    if name.startswith("keras.optimizers."):
        keywords |= _KERAS_OPTIMIZERS
    by_position = row.get("parameters", [])[: _known_positions(call) if is_tf1 else 0]
    for position, old in list(enumerate(by_position))[row.get("in_place", 0) :]:
        if new := keywords.get(old, old):
            yield Advice(f"argument {position + 1} by name, as {new}=", "same" if new == "name" else "order")
        else:
            yield _dropped(old, f"argument {position + 1} ({old})")
    for old in (argument.arg for argument in call.keywords if argument.arg in keywords):
        yield Advice(f"{keywords[old]}= for {old}=") if keywords[old] else _dropped(str(old), f"{old}=")


def _known_positions(call: ast.Call) -> int:
    return [*(isinstance(argument, ast.Starred) for argument in call.args), True].index(True)


def _dropped(parameter: str, spelling: str) -> Advice:
    if parameter == "keep_prob":
        return _DROPOUT
    if parameter == "dtype":
        return Advice(f"no {spelling}; the variable or the call sets the type")
    return Advice(f"no {spelling}", "same" if parameter in _IDLE else "argument")


def _is_whole_number(node: ast.expr) -> bool:
    node = node.operand if isinstance(node, ast.UnaryOp) else node
    return isinstance(node, ast.Constant) and isinstance(node.value, int)


def _mentions(node: ast.expr, *words: str) -> bool:
    names = (getattr(part, "id", None) or getattr(part, "attr", "") for part in ast.walk(node))
    return any(word in name.lower() for name in names for word in words)


def _new_meaning(name: str, call: ast.Call) -> Advice | None:
    """Calls that need more than another keyword. Most have 0.x's order, which their literals give away."""
    match name, call.args:
        case "nn.dropout", _ if given(call, "keep_prob", 1):
            return _DROPOUT
        case "nn.dropout", _:
            return Advice("tf.nn.dropout(x, rate)", "dropout_layer")
        case "where", _ if given(call, "x", 1):
            return Advice("tf.where(condition, x, y); for whole rows, condition[:, None]", "where")
        case "concat", [first, *rest] if _is_whole_number(first) or (rest and isinstance(rest[0], ast.List)):
            return Advice("tf.concat(values, axis): the axis comes last")
        case "split", [first, *_] if _is_whole_number(first):
            return Advice("tf.split(value, num_or_size_splits, axis): the value comes first")
        case "reverse", [_, ast.List(elts=[ast.Constant(value=bool()), *_]), *_]:
            return Advice("tf.reverse(tensor, axis), with the numbers of the axes in place of flags")
        case "zeros_initializer" | "ones_initializer", [ast.List() | ast.Tuple(), *_]:
            return Advice(f"tf.{name.removesuffix('_initializer')}(shape)")
        case "nn.nce_loss" | "nn.sampled_softmax_loss", [_, _, _, last, *_] if _mentions(
            last, "label", "target"
        ):
            return Advice(f"tf.{name}(weights, biases, labels, inputs, ...): the labels come first")
        case _, [_, *_] if name.endswith(
            ("softmax_cross_entropy_with_logits", "sigmoid_cross_entropy_with_logits")
        ):
            return Advice(
                f"tf.{name}(labels=labels, logits=logits); by position, 0.x took the logits first", "order"
            )
        case "nn.softmax_cross_entropy_with_logits", _:
            axis = ", with axis= for dim=" if given(call, "dim", 3) else ""
            return Advice(f"tf.{name}(labels=tf.stop_gradient(labels), logits=logits){axis}", "labels")
    return None
