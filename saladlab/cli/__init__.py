"""The command line: parse, call, print. Heavy imports wait inside the commands, to keep --help quick."""

import click

from saladlab.cli import advice, files, games, questions, training
from saladlab.cli.errors import FriendlyGroup
from saladlab.version import __version__


@click.group(cls=FriendlyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="saladlab")
def main() -> None:
    """Simulate and balance Point Salad and Greek Salad.

    A SOURCE is a game (point-salad, greek-salad or an installed plug-in), a scenario file or a run folder.

    \b
    Example:
      saladlab report point-salad
    """


for module in (games, questions, advice, training, files):
    for command in module.COMMANDS:
        main.add_command(command)
