"""The options that commands share. Values stay text here; the library reads and checks them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from saladlab.cli.streams import reserve_output
from saladlab.games import installed_games
from saladlab.words import printable

Decorator = Callable[[Any], Any]
# A test holds these to the registry, which takes too long to import for --help.
BOTS = ("random", "greedy", "casual", "planner", "expert", "ismcts:N")


def stack(*decorators: Decorator) -> Decorator:
    def apply(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _complete_source(_context: click.Context, _parameter: click.Parameter, start: str) -> list[CompletionItem]:
    games = [CompletionItem(name) for name in installed_games() if name.startswith(start)]
    return games or [CompletionItem(start, type="file")]


def source(name: str = "source", **settings: Any) -> Decorator:
    return click.argument(name, shell_complete=_complete_source, **settings)


def _last_deck(_context: click.Context, _parameter: click.Parameter, paths: tuple[str, ...]) -> str | None:
    if len(set(paths)) > 1:
        warning = f"Only one --deck is used: {paths[-1]}. To play with the cards of both, give one with --add-cards."
        click.echo(printable(warning), err=True)
    return paths[-1] if paths else None


as_json = click.option(
    "--json", "as_json", is_flag=True, callback=reserve_output, help="Print the tables as one JSON object."
)
players = click.option(
    "-p", "--players", metavar="COUNTS", help="4, 2-6 or 2,4.  [default: 2-6, or a by-seat list's length]"
)
house_rules = stack(
    click.option("--preset", metavar="NAME", help="A named set of rules, such as printed."),
    click.option(
        "--rule", "rules", multiple=True, metavar="NAME=VALUE", help="A house rule; see `saladlab rules`. Repeatable."
    ),
    click.option(
        "--rule-file",
        "rule_files",
        multiple=True,
        metavar="FILE.py",
        help="A rule of your own. Like any Python it runs with your rights, so use only files you trust. Repeatable.",
    ),
    click.option(
        "--deck",
        type=click.Path(readable=False),
        multiple=True,
        callback=_last_deck,
        metavar="FILE",
        help="Your own deck: CSV, TSV, .xlsx or .ods.",
    ),
    click.option(
        "--add-cards",
        type=click.Path(readable=False),
        multiple=True,
        metavar="FILE",
        help="Add a sheet's cards to the deck. Repeatable.",
    ),
    click.option("--card", "cards", multiple=True, metavar="ID=CONDITION", help="Rewrite one card. Repeatable."),
)
seed = click.option("--seed", metavar="N", help="The same seed gives the same games.  [default: 1]")
precision = click.option(
    "--precision", metavar="PP", help="Instead of -n: play until win shares are known to ± this many percentage points."
)
jobs = click.option("-j", "--jobs", type=int, metavar="N", help="Threads.  [default: all usable cores]")
workers = stack(
    jobs,
    click.option("--cluster", metavar="ADDRESS", help="Play on the Dask scheduler at this address."),
)
bots = click.option(
    "--bots",
    metavar="BOTS",
    help=f"One for all seats, or a list: {', '.join(BOTS)} or FILE.py:Class.  [default: planner]",
)
bots_and_seed = stack(bots, seed)
results = stack(
    click.option(
        "--out", type=click.Path(path_type=Path, readable=False), metavar="DIR", help="The folder to write results to."
    ),
    click.option("--force", is_flag=True, help="Overwrite other results in that folder."),
    as_json,
)
playing = stack(
    players,
    click.option(
        "-n",
        "--games",
        metavar="N",
        help="Games for each player count: 20000, 20k, 1e6.  [default: a few seconds' worth]",
    ),
    precision,
    house_rules,
    bots_and_seed,
    workers,
    results,
)
details = click.option("--details", is_flag=True, help="Also print every finding, with its ranges, tables and notes.")
PRESENTATION = ("brief", "theme", "size", "details", "title", "note")  # the names of the options below
OUTPUT = ("out", "force", "as_json", *PRESENTATION)  # and those of `results` too
presentation = stack(
    details,
    click.option("--brief", is_flag=True, help="Also write brief.html, which prints on one page."),
    click.option("--title", metavar="TEXT", help="Your own heading for the page and the brief."),
    click.option("--note", metavar="TEXT", help="Your own words, to stand under that heading."),
    click.option("--theme", metavar="NAME", help="Of the page and charts: light or dark.  [default: light]"),
    click.option(
        "--size", metavar="SIZE", help="Of the chart files: page, slide, phone or inches like 8x4.5.  [default: page]"
    ),
)
simulation = stack(playing, presentation)
margin = click.option(
    "--margin", metavar="PP", help="Seats are fair within this many percentage points of even.  [default: 2]"
)
metrics = click.option(
    "--metric",
    "metrics",
    multiple=True,
    metavar="NAME",
    help="Tell of this metric, such as idle, no_choice or comebacks. skill is measured only then. Repeatable.",
)


def _check_with(help_text: str) -> Any:
    return click.option("--check-with", metavar="BOT", multiple=True, callback=_or_none, help=help_text)


def _or_none(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...] | None:
    return values or None


check_with = _check_with("Repeat with this bot, and say whether each conclusion holds. Repeatable.")
report_check_with = _check_with(
    "Check the seat and card findings with this bot, or with none. Repeatable.  [default: expert and casual]"
)
usual_check_with = _check_with(
    "Confirm with this bot too, or with none. Repeatable.  [default: casual, planner and expert]"
)
seconds_per_turn = click.option("--seconds-per-turn", metavar="S", help="Also give lengths in minutes.")
