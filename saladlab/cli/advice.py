"""The command that advises on a position."""

from typing import Any

import click

import saladlab
from saladlab.cli import options
from saladlab.errors import InputError


@click.command()
@options.source("position")
@click.option("--template", is_flag=True, help="Give a GAME in place of POSITION, and print a position to edit.")
@click.option("--effort", metavar="N", help="Think N times as long, for narrower ranges.  [default: 1, about 3 s]")
@click.option("-p", "--players", metavar="COUNT", help="With --template: how many play.  [default: 2]")
@click.option("--bots", metavar="BOT", help="expert:model=FILE advises with an expert that you have trained.")
@options.stack(options.house_rules, options.seed, options.jobs, options.results, options.presentation)
def advise(position: str, template: bool, **given: Any) -> None:
    """What is my best move here?

    POSITION is a TOML file of what the mover can see. Each move gets its chance to win, a range and a reason.

    \b
    Examples:
      saladlab advise point-salad --template > position.toml
      saladlab advise position.toml
    """
    from saladlab.cli.running import ask
    from saladlab.scenario.positions import position_fields, position_template, read_position

    settings = {name: value for name, value in given.items() if name not in ("effort", *options.OUTPUT)}
    if template:
        if any(given[name] for name in ("effort", *options.OUTPUT)):
            raise InputError("--template only prints a position. Save it with > position.toml, then ask for advice.")
        click.echo(position_template(position, **settings).encode(), nl=False)
        return
    scenario, typed = read_position(position, **settings)

    def advise(_scenario: object, **options: Any) -> Any:
        return saladlab.advise(position, **options)

    ask(advise, [scenario], given, identity=[position_fields(typed), typed.remarks])


COMMANDS = (advise,)
