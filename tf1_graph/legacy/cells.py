"""RNN cells that also take the calls of 0.x and 1.0."""

import copy
from typing import Any

from tf1_graph.runtime import internals
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.namespace import load

_cells = load(internals.LEGACY_MODULES["rnn_cell"])


def _ignoring_input_size(cell: Any) -> Any:
    """That argument had no effect for years before 1.2 removed it. The name decides the variables' scope."""

    def __init__(self: Any, *args: Any, input_size: Any = None, **keywords: Any) -> None:
        cell.__init__(self, *args, **keywords)

    return type(
        cell.__name__, (cell,), {"__init__": __init__, "__module__": __name__, "__doc__": cell.__doc__}
    )


BasicLSTMCell = _ignoring_input_size(_cells.BasicLSTMCell)
BasicRNNCell = _ignoring_input_size(_cells.BasicRNNCell)
GRUCell = _ignoring_input_size(_cells.GRUCell)
LSTMCell = _ignoring_input_size(_cells.LSTMCell)


class MultiRNNCell(_cells.MultiRNNCell):  # type: ignore[name-defined]
    """Up to 1.0, `[cell] * n` made n layers with their own weights; since then they share one set.

    Sharing cannot work if the input is not as wide as the cell's output, so that case has the old meaning.
    """

    def __init__(self, cells: Any, state_is_tuple: bool = True) -> None:
        # Alone at first, to spare the program a warning about sharing that may not come true.
        super().__init__(cells[:1] if isinstance(cells, list | tuple) else cells, state_is_tuple)
        internals.set_layers(self, cells)

    def call(self, inputs: Any, state: Any) -> Any:
        first, *others = internals.layers_of(self)
        width = inputs.shape.as_list()[-1] if tf.is_tensor(inputs) and inputs.shape.rank else None
        if first in others and not first.built and width not in (None, first.output_size):
            copies = [copy.deepcopy(cell) if cell is first else cell for cell in others]
            internals.set_layers(self, [first, *copies])
        return super().call(inputs, state)
