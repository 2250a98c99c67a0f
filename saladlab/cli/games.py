"""The commands that play games for their own sake: to keep, to report on, or by hand."""

from pathlib import Path
from typing import Any

import click

import saladlab
from saladlab.cli import options


@click.command()
@options.source()
@click.option("--no-turns", is_flag=True, help="Leave out the turn log, which is most of a run's size.")
@options.stack(options.playing, options.details)
def simulate(
    source: str, no_turns: bool, details: bool, out: Path | None, force: bool, as_json: bool, **settings: Any
) -> None:
    """Play many games and keep the logs.

    Writes a Parquet run folder, under runs/ unless --out says where. The same command resumes an
    interrupted run, and with --out a larger -n extends one.

    \b
    Example:
      saladlab simulate greek-salad -p 4 -n 100k
    """
    from saladlab.analysis.simulate.question import simulate_with_summary
    from saladlab.cli.progress import showing_progress
    from saladlab.cli.running import show, tell_where
    from saladlab.report.styles import Presentation

    with showing_progress():
        run, answer = simulate_with_summary(
            source, out=out, turns=not no_turns, force=force, always_store=True, **settings
        )
    show(answer, as_json, presentation=Presentation(details=details))
    tell_where("Run folder", run.folder or Path(), as_json)


@click.command()
@options.source("sources", nargs=-1, required=True)
@click.option(
    "--sections", metavar="NAMES", help="Which, in order.  [default: compare,seats,length,scores,cards,drama]"
)
@options.stack(options.margin, options.seconds_per_turn, options.report_check_with, options.simulation)
def report(sources: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Give me one page for the design meeting.

    Writes index.html, summary.md, charts/ and tables/, under reports/ unless --out says where; --brief adds
    a page that prints on one sheet. Further sources, and a scenario's variants, are compared with the first.

    \b
    Example:
      saladlab report point-salad --preset printed --brief
    """
    from saladlab.cli.progress import showing_progress
    from saladlab.cli.running import show, tell_where
    from saladlab.report.styles import BRIEF_FILE, Presentation

    with showing_progress():
        written = saladlab.write_report(*sources, **given)
    presentation = Presentation.read(**{name: given[name] for name in options.PRESENTATION})
    show(written.summary(), as_json, tables=presentation.details, presentation=presentation)
    tell_where("Report", written.page, as_json)
    if given["brief"]:
        tell_where("Brief", written.page.with_name(BRIEF_FILE), as_json)


@click.command()
@options.source()
@click.option("--seat", type=int, help="Your seat.  [default: 1, or the seat to move in a position]")
@click.option(
    "--game",
    "number",
    type=click.IntRange(1, 10**12),
    metavar="N",
    help="Which numbered deal of the seed to play.  [default: 1]",
)
@click.option("--save", metavar="FILE.jsonl", help="Keep the game, finished or not, for `play`, `replay` and `review`.")
@click.option("--review/--no-review", "reviews", default=None, help="Review the game at the end.  [default: ask]")
@click.option("-p", "--players", metavar="N", help="Players, with you.  [default: 2, or a by-seat list's length]")
@options.stack(options.house_rules, options.bots)
@click.option("--seed", metavar="N", help="The same seed gives the same deal.  [default: a new one; 1 in a script]")
def play(
    source: str, seat: int | None, number: int | None, save: str | None, reviews: bool | None, **settings: Any
) -> None:
    """Let me try the rule against bots.

    SOURCE may also be a position file, or a saved game to go on with. Type a move as you see it (1a 3b, p2,
    salt) or by its number; h gives a hint, u undoes and q quits.

    \b
    Examples:
      saladlab play point-salad --preset printed -p 3 --seat 2 --save my-game.jsonl
      saladlab play my-game.jsonl
    """
    from saladlab.cli.person import play_in_terminal

    play_in_terminal(source, seat, number, save, reviews, **settings)


@click.command()
@options.source()
@click.option("--game", type=int, metavar="N", help="The game's number in the run or file.  [default: 1]")
@click.option("--seat", type=int, metavar="N", help="Whose mistakes to tell.  [default: yours, or everyone's]")
@click.option("--effort", metavar="N", help="Think N times as long, to find smaller mistakes.  [default: 1]")
@options.stack(options.players, options.house_rules, options.bots_and_seed, options.jobs, options.results)
@options.presentation
def review(source: str, **given: Any) -> None:
    """Where did I go wrong?

    Judges each move by what its player knew then. SOURCE is a run folder, a game or a scenario; a game from
    `play --save`; or a .jsonl file of Point Salad games, finished or not.

    \b
    Examples:
      saladlab review greek-salad -p 3 --game 7
      saladlab review tests/data/recorded-games.jsonl --game 2 --out review
    """
    from saladlab.cli.progress import showing_progress
    from saladlab.cli.running import ask
    from saladlab.runs.records import open_game
    from saladlab.scenario.settings import Settings

    settings: Any = {name: value for name, value in given.items() if name in Settings.__annotations__}
    with showing_progress():
        played = open_game(source, given["game"], settings)
    ask(saladlab.review, [played], given, identity=[str(played.opening), played.moves])


COMMANDS = (simulate, report, play, review)
