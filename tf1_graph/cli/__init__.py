"""The `tf1` command. Each sub-command imports what it needs only when it runs."""

from typing import Any

import click

from tf1_graph.cli.diff import diff
from tf1_graph.cli.fit import fit
from tf1_graph.cli.lab import lab
from tf1_graph.cli.port import port
from tf1_graph.cli.record import record
from tf1_graph.cli.run import run
from tf1_graph.errors import InputError
from tf1_graph.program.ending import spare_collections

UNUSABLE_INPUT = 2


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except InputError as error:
            click.echo(f"tf1: {error}", err=True)
            context.exit(UNUSABLE_INPUT)


@click.group(
    "tf1",
    cls=_Commands,
    commands=[run, lab, fit, record, diff, port],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tf1_graph")
def commands() -> None:
    """Run TensorFlow 1 programs unedited, with the numbers that they printed then."""


def main() -> None:
    spare_collections()
    # The arguments after PROGRAM are the program's own, so no wildcard is expanded for it.
    commands(prog_name="tf1", windows_expand_args=False)
