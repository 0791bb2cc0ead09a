"""Whether a program was written for TensorFlow 1 or 2, judged from its source."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from tf1_graph.program.source import own_modules

# Any one of these settles it: TensorFlow 2 has none of them outside compat.v1.
_TF1_ONLY = re.compile(
    r"""tensorflow\.(Session|InteractiveSession|(sparse_)?placeholder\w*|contrib|examples|app|flags|layers
    |logging|gfile|estimator|ConfigProto|enable_eager_execution|get_variable|variable_scope|set_random_seed
    |\w+_default_graph|\w+_variables(_initializer)?|(random|truncated)_(normal|uniform)|assign\w*|log|to_\w+
    |train\.(\w+Optimizer|Saver|Supervisor|Monitored\w+)|nn\.(rnn_cell|\w+_rnn))(\.|$)""",
    re.VERBOSE,
)
# Without those, these mean that the program counts on eager execution or on TensorFlow 2's names.
_TF2 = re.compile(
    r"""tensorflow\.(GradientTape|function|Module|print|optimizers|random\.(set_seed|Generator)|compat\.v2
    |summary\.create_file_writer|data\.AUTOTUNE|config\.(list_\w+|set_\w+|run_functions_eagerly)
    |experimental\.numpy|(losses|metrics|initializers)\.[A-Z]\w+|keras\.(layers\.experimental|optimizers\.legacy)
    |keras\.layers\.(Rescaling|Normalization|TextVectorization|MultiHeadAttention|Random[A-Z]\w+)
    |keras\.utils\.(set_random_seed|\w+_from_directory))(\.|$)""",
    re.VERBOSE,
)
_GRAPH_MODE = re.compile(r"tensorflow\.compat\.v1\.(\w*Session|placeholder|disable_\w+)$")


def nodes_of(trees: list[ast.Module], folder: Path) -> list[ast.AST]:
    """Every node of a program, and of its own modules."""
    trees = [*trees]
    seen: set[Path] = set()
    for tree in trees:  # grows by the program's own modules
        for module in own_modules([tree], folder):
            if module.path not in seen:
                seen.add(module.path)
                trees.append(module.tree)
    return [node for tree in trees for node in ast.walk(tree)]


def detect_api(trees: list[ast.Module], folder: Path) -> int:
    """1 or 2. A program that would run on either gets 1."""
    nodes = nodes_of(trees, folder)
    names = set(dotted_names(nodes))
    if any(map(_TF1_ONLY.match, names)):
        return 1
    if any(map(_TF2.match, names)):
        return 2
    calls_numpy = any(
        isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "numpy"
        for node in nodes
    )
    return 2 if calls_numpy and not any(map(_GRAPH_MODE.match, names)) else 1


def imports(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str, str]]:
    """For each name in the statement: what it imports, the variable that it binds, and what that holds."""
    prefix = f"{'.' * node.level}{node.module or ''}." if isinstance(node, ast.ImportFrom) else ""
    for alias in node.names:
        first = alias.name.partition(".")[0]
        yield prefix + alias.name, alias.asname or first, prefix + (alias.name if alias.asname else first)


def attribute_path(node: ast.AST) -> tuple[ast.AST, list[str]]:
    """`f().b.c` as `f()` and ["b", "c"]."""
    path: list[str] = []
    while isinstance(node, ast.Attribute):
        path.append(node.attr)
        node = node.value
    return node, path[::-1]


def dotted_names(nodes: list[ast.AST]) -> Iterator[str]:
    """The full name of everything imported that the code mentions: `tf.nn` is "tensorflow.nn"."""
    aliases: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for imported, variable, meaning in imports(node):
                yield imported
                aliases[variable] = meaning
    for root, path in map(attribute_path, nodes):
        if path and isinstance(root, ast.Name) and root.id in aliases:
            yield ".".join([aliases[root.id], *path])
