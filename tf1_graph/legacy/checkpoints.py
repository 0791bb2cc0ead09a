"""Restores checkpoints in which the RNN variables have their names from before 1.2."""

import re
from typing import Any

from tf1_graph.runtime import internals
from tf1_graph.runtime.backend import tf

# Applied in order to a name in lower case without underscores, these give every version's the same form.
_SAME_VARIABLE = [
    (r"/(linear/matrix|weights|w0)(?=/|$)", "/kernel"),
    (r"/(linear/bias|biases|b)(?=/|$)", "/bias"),
    (r"/wp0(?=/|$)", "/projection/kernel"),
    (r"\bbirnn/?(fw|bw)\b", r"bidirectionalrnn/\1"),
    (r"\b(fw|bw)/\1\b", r"\1"),
]


def _timeless(name: str) -> str:
    name = name.lower().replace("_", "")
    if re.search(r"cell|wrapper|attention", name):
        for pattern, replacement in _SAME_VARIABLE:
            name = re.sub(pattern, replacement, name)
    return name


def _old_names(restore_op: Any, path: str) -> dict[Any, list[str]]:
    """A feed for each list of names that `restore_op` reads, if the checkpoint has one of them otherwise."""
    stored = [name for name, _ in tf.train.list_variables(path)]
    by_meaning = {_timeless(name): name for name in stored if "cell" in name.lower() or "rnn" in name.lower()}
    feeds = {}
    for op in internals.ancestors([restore_op]):
        if op.type == "RestoreV2" and op.inputs[1].op.type == "Const":
            wanted = [name.decode() for name in tf.make_ndarray(op.inputs[1].op.get_attr("value"))]
            found = [name if name in stored else by_meaning.get(_timeless(name), name) for name in wanted]
            if found != wanted and set(found) <= set(stored) and len(set(found)) == len(set(wanted)):
                feeds[op.inputs[1]] = found
    return feeds


def _restore(stock: Any, saver: Any, sess: Any, save_path: Any) -> None:
    try:
        stock(saver, sess, save_path)
    except tf.errors.NotFoundError:
        if tf.executing_eagerly() or not tf.train.checkpoint_exists(str(save_path)):
            raise
        restore_op = sess.graph.as_graph_element(saver.saver_def.restore_op_name)
        feeds = _old_names(restore_op, str(save_path))
        if not feeds:
            raise
        sess.run(restore_op, {saver.saver_def.filename_tensor_name: str(save_path), **feeds})


def install() -> None:
    internals.intercept_builder("restore", _restore)
