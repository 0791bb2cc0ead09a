"""What a program needs besides, when it is a notebook: magics, and flags that survive a cell's second run."""

import functools
import re
import sys
from typing import Any

from tf1_graph import notes
from tf1_graph.checks import places
from tf1_graph.legacy import activation


def current_shell() -> Any:
    """The running IPython shell, if any. It never imports IPython."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def prepare(shell: Any, diagnostics: bool = True) -> None:
    shell.register_magic_function(_tensorflow_version, magic_name="tensorflow_version")
    if name_spaced_magics not in shell.input_transformers_post:
        shell.input_transformers_post.append(name_spaced_magics)
    activation.when_tensorflow_loads(_let_flags_be_redefined)
    if hasattr(shell, "kernel"):
        del sys.argv[1:]  # the kernel's own, which flags and argparse would choke on
        notes.show = _display  # graders fail a cell that writes to standard error
        activation.set_diagnostics(diagnostics)
        places.cell_name = functools.partial(_cell_name, shell)
        if _explain_failed_cell not in shell.events.callbacks["post_run_cell"]:
            shell.events.register("post_run_cell", _explain_failed_cell)
    real = sys.modules.get("tensorflow")
    for name, value in list(shell.user_ns.items()):
        if real is not None and value is real:
            shell.user_ns[name] = activation.served_tensorflow()


def name_spaced_magics(lines: list[str]) -> list[str]:
    """Old notebooks have `% matplotlib inline`, which IPython now turns into a call of a nameless magic."""
    return [re.sub(r"""(\.run_line_magic\()'', (['"]) *(\w+) ?""", r"\1'\3', \2", line) for line in lines]


def _cell_name(shell: Any, filename: str) -> str | None:
    label = shell.compile.format_code_name(filename)
    return f"cell {label[1]}" if label else None


def _explain_failed_cell(result: Any) -> None:
    if result and result.error_in_exec:
        activation.explain_error(result.error_in_exec, in_notebook=True)


def _display(text: str) -> None:
    from IPython.display import display

    display({"text/plain": text}, raw=True)


def _tensorflow_version(line: str) -> None:
    """Colab's magic: `%tensorflow_version 1.x` or `2.x`."""
    wanted = line.partition("#")[0].strip().strip("'\"")[:1]
    if wanted not in ("1", "2"):
        print(f"TensorFlow {activation.served_api()}.x is selected; the choices are 1.x and 2.x.")
    elif int(wanted) != activation.served_api() and not activation.choose_api(int(wanted)):
        notes.note(f"TensorFlow {activation.served_api()}.x is in use already; restart to change that")


def _let_flags_be_redefined() -> None:
    from absl import flags

    stock = flags.FlagValues.__setitem__

    def define(values: Any, name: str, flag: Any) -> None:
        if (
            name in values
            and not values[name].allow_override
            and values.find_module_defining_flag(name) == sys.argv[0]
        ):
            delattr(values, name)
        stock(values, name, flag)

    flags.FlagValues.__setitem__ = define
