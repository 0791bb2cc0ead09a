"""What one call of a traced tf.function does to the variables that it is given."""

import functools
from collections import Counter
from typing import NamedTuple

from tf1_graph.compare.recorder import RANDOM, WRITER
from tf1_graph.runtime import internals

_LOOPS = ("While", "StatelessWhile", "ReduceDataset")


class Effects(NamedTuple):
    writes: Counter[int]  # by the position of the argument; a loop counts as twice
    random: str | None  # an op that draws random numbers


@functools.lru_cache(maxsize=4096)
def effects_of(name: str) -> Effects | None:
    """None if `name` is an op's, and no function's."""
    function = internals.function_definition(name)
    if function is None:
        return None
    positions = {argument.name: at for at, argument in enumerate(function.signature.input_arg)}
    aliases = {node.name: node.input[0] for node in function.node_def if node.op == "Identity"}

    def position(tensor: str) -> int | None:
        while (source := tensor.partition(":")[0]) in aliases:
            tensor = aliases[source]
        return positions.get(source)

    writes: Counter[int | None] = Counter()
    random = None
    for node in function.node_def:
        inputs = [tensor for tensor in node.input if not tensor.startswith("^")]
        called = [attribute.func.name for attribute in node.attr.values() if attribute.func.name]
        if RANDOM.search(node.op):
            random = random or node.name
        if not called and WRITER.match(node.op):
            writes.update(map(position, inputs))
        branches: Counter[int | None] = Counter()
        for inner in called:
            effects = effects_of(inner) or Effects(Counter(), None)
            random = random or effects.random
            # However an op calls a function, the captured variables come last on both sides.
            offset = len(inputs) - len(internals.function_definition(inner).signature.input_arg)
            times = 2 if node.op in _LOOPS else 1
            branches |= Counter(
                {
                    position(inputs[at + offset]): count * times
                    for at, count in effects.writes.items()
                    if at + offset >= 0
                }
            )
        writes += branches
    return Effects(Counter({at: count for at, count in writes.items() if at is not None}), random)
