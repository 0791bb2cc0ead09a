"""The one package that uses TensorFlow's private API. Read it again whenever the version range moves.

`core` comes first, since it settles how TensorFlow is imported.
"""

from tf1_graph.runtime.internals.core import PACKAGES, behave_as_tf1, load_everything, v1_exports

# isort: split
from tf1_graph.runtime.internals.builders import (
    choose_op_seeds,
    edit_exported_graphs,
    einsum_from_parts,
    intercept_builder,
    layers_of,
    noise_shape,
    outside_all_scopes,
    set_layers,
)
from tf1_graph.runtime.internals.eager import (
    eager_id,
    function_definition,
    listen_to_tapes,
    report_eager_ops,
    seed_eager_ops,
    value_off_tape,
)
from tf1_graph.runtime.internals.gradients import (
    confine_gradient_search,
    intercept_gradient,
    intercept_minimize,
    listen_to_gradients,
)
from tf1_graph.runtime.internals.graphs import (
    Graph,
    Operation,
    Tensor,
    ancestors,
    forward_op,
    has_explicit_graph,
    holds_its_size,
    is_in_control_flow,
    is_in_while_loop,
    is_reference,
    is_stateful,
    needs,
    op_number,
    op_types,
)
from tf1_graph.runtime.internals.names import (
    EXTENDED_PACKAGES,
    LEGACY_MODULES,
    flags_module,
    restore_private_names,
    silence_deprecations,
)
from tf1_graph.runtime.internals.sessions import (
    Executable,
    SessionBridge,
    StockInteractiveSession,
    StockSession,
    TensorHandle,
    copy_of_config,
    substitute_session,
    uses_onednn,
)
