"""The command that trains an expert."""

from typing import Any

import click

import saladlab
from saladlab.cli import options


@click.command()
@options.source()
@click.option(
    "--out", required=True, type=click.Path(readable=False), metavar="FILE", help="The model file to write or resume."
)
@click.option("--minutes", metavar="M", help="Time in all, with the final check and earlier sessions.  [default: 10]")
@options.stack(options.players, options.house_rules)
@click.option(
    "-n", "--games", metavar="N", help="Games of the final check for each player count.  [default: what fits the time]"
)
@options.stack(options.precision, options.seed, options.workers)
@click.option("--force", is_flag=True, help="Overwrite another file, or a model trained for other settings.")
@options.stack(options.details, options.as_json)
def train(source: str, details: bool, as_json: bool, **given: Any) -> None:
    """Teach the expert my variant.

    Adapts the shipped expert to your deck and rules by self-play, and then says whether the result beats it on
    fresh games. Play it with --bots expert:model=FILE. The same command resumes after Ctrl-C.

    \b
    Example:
      saladlab train point-salad --rule take=3 -p 2 --out my-expert.npz --minutes 5
    """
    from saladlab.cli.progress import showing_progress
    from saladlab.cli.running import show
    from saladlab.report.styles import Presentation

    with showing_progress():
        answer = saladlab.train(source, **given)
    show(answer, as_json, presentation=Presentation(details=details))


COMMANDS = (train,)
