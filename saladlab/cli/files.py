"""The commands about rules, decks and single games."""

from pathlib import Path
from typing import Any

import click

import saladlab
from saladlab.cli import options
from saladlab.cli.errors import FriendlyGroup
from saladlab.cli.streams import print_json
from saladlab.errors import InputError


def _show(answer: Any, as_json: bool) -> None:
    from saladlab.cli.running import show

    show(answer, as_json)


@click.command()
@options.source("game")
@click.option("--toml", is_flag=True, help="Print a scenario file to edit.")
@click.option("--export", "folder", metavar="DIR", help="Write out the rule files that a run or a saved game holds.")
@options.stack(options.house_rules, options.as_json)
def rules(game: str, toml: bool, folder: str | None, as_json: bool, **settings: Any) -> None:
    """What can I change?

    \b
    Examples:
      saladlab rules greek-salad
      saladlab rules point-salad --toml > my-salad.toml
    """
    from saladlab.scenario.file import scenario_template

    if folder is not None:
        _export_rule_files(game, folder, as_json)
        return
    answer = saladlab.rules(game, **settings)
    if toml:
        click.echo(scenario_template(answer.scenario).encode(), nl=False)
    else:
        _show(answer, as_json)


def _export_rule_files(source: str, folder: str, as_json: bool) -> None:
    from saladlab.cli.running import tell_where
    from saladlab.errors import located
    from saladlab.paths import user_path
    from saladlab.report.export import to_json
    from saladlab.runs.records import rule_files_in
    from saladlab.runs.stored_rules import export_rule_files

    files = rule_files_in(source)
    with located(source):
        paths = export_rule_files(files, user_path(folder))
    for path in paths:
        tell_where("Rule file", path, as_json)
    if as_json:
        print_json(to_json({"rule_files": [{"path": str(path)} for path in paths]}))


@click.group(cls=FriendlyGroup)
def deck() -> None:
    """Check or print your own deck, or get one to edit.

    \b
    Example:
      saladlab deck export point-salad --out my-deck.csv
    """


deck_arguments = options.stack(
    options.source("game"), click.argument("file", required=False, type=click.Path(readable=False))
)


def _with_file(file: str | None, settings: dict[str, Any]) -> dict[str, Any]:
    if file and settings["deck"]:
        raise InputError("give the deck once: as FILE or with --deck.")
    return settings | {"deck": file or settings["deck"]}


@deck.command()
@options.stack(deck_arguments, options.players, options.house_rules, options.as_json)
@click.option("--explain", is_flag=True, help="Say each card back in plain words, with a worked example.")
def check(game: str, file: str | None, explain: bool, as_json: bool, **settings: Any) -> None:
    """Is my spreadsheet right?

    Lists every problem with its row and column, and warns of cards that can never score or be played.

    \b
    Example:
      saladlab deck check point-salad --deck scenarios/fruit-bowl.csv
    """
    _show(saladlab.check_deck(game, explain=explain, **_with_file(file, settings)), as_json)


@deck.command()
@options.stack(deck_arguments, options.house_rules, options.as_json)
@click.option("--out", type=click.Path(path_type=Path, readable=False), metavar="FILE", help="Write this CSV file.")
@click.option("--force", is_flag=True, help="Overwrite that file.")
def export(game: str, file: str | None, out: Path | None, force: bool, as_json: bool, **settings: Any) -> None:
    """Get the deck as clean CSV, to edit.

    \b
    Example:
      saladlab deck export greek-salad --out my-box.csv
    """
    from saladlab.analysis.answer import stand_in_notes
    from saladlab.engine.features import Feature
    from saladlab.report.export import csv_bytes, to_json
    from saladlab.sheets.writer import to_csv
    from saladlab.words import printable

    scenario = saladlab.open_source(game, **_with_file(file, settings))
    scenario.game.require(Feature.DECK)
    header, *rows = scenario.deck.rows_as_written()
    data = csv_bytes(printable(to_csv([header, *rows])))
    if out:
        _write_deck(out, data, force)
        click.echo(printable(f"Deck: {out}"), err=as_json)
    if as_json:
        print_json(to_json({"deck": [dict(zip(header, row, strict=True)) for row in rows]}))
    elif not out:
        click.echo(data, nl=False)
    for note in [*scenario.deck.remarks, *stand_in_notes(scenario)]:
        click.echo(printable(note), err=True)


def _write_deck(path: Path, data: bytes, force: bool) -> None:
    from saladlab.runs.folders import write_atomically

    if path.is_dir() or path.suffix.lower() in (".xlsx", ".xlsb", ".xls", ".ods"):
        raise InputError(f"{path}: --out takes the name of a CSV file, such as my-deck.csv.")
    if path.exists() and not force and path.read_bytes() != data:
        raise InputError(f"{path} already exists, and may hold your edits. Choose another name, or add --force.")
    write_atomically(path, data)


@deck.command("print")
@options.stack(options.source(), options.players, options.house_rules, options.results)
@click.option("--paper", metavar="SIZE", help="a4 or letter.  [default: a4]")
@click.option("--variant", metavar="NAME", help="Print this variant of the scenario.")
@click.option("--only", multiple=True, metavar="NAME", help="Of the new cards, just this card, pattern or family.")
@click.option(
    "--have",
    type=click.Path(readable=False),
    metavar="FILE",
    help="The deck that you own, if not the built-in one. Its cards are not printed.",
)
def print_cards(source: str, as_json: bool, **settings: Any) -> None:
    """Give me the new cards to cut out.

    Writes the new and changed cards, and a card of house rules: cards.pdf to print, and faces.png and backs.png
    for a virtual tabletop.

    \b
    Example:
      saladlab deck print scenarios/taverna.toml --out taverna-cards
    """
    from saladlab.cli.running import tell_where

    answer = saladlab.print_deck(source, **settings)
    _show(answer, as_json)
    if folder := answer.details["folder"]:
        tell_where("Folder", folder, as_json)


@click.command()
@options.source()
@click.option("--game", type=int, metavar="N", help="The game's number in the run.  [default: 1]")
@options.stack(options.players, options.house_rules, options.bots_and_seed, options.results, options.presentation)
def replay(source: str, game: int | None, **settings: Any) -> None:
    """Show me a game, or check recorded ones.

    SOURCE is a run folder, a game or a scenario; a game from `play --save`; or a .jsonl file of Point Salad
    games, which are checked against the printed rules and scored. --out writes a page that steps through one game.

    \b
    Examples:
      saladlab replay greek-salad -p 3 --game 7 --out game-7
      saladlab replay tests/data/recorded-games.jsonl
    """
    from saladlab.cli.running import ask
    from saladlab.runs.records import is_record_file

    output = {name: settings.pop(name) for name in options.OUTPUT}
    if is_record_file(source):
        answer = saladlab.check_records(source, game, **settings)
    else:
        answer = saladlab.replay(source, 1 if game is None else game, **settings)

    def replay(_scenario: object) -> Any:
        return answer

    ask(replay, [answer.scenario], output, identity=answer.rows)


@click.command()
@click.argument("file", type=click.Path(readable=False))
@options.stack(options.house_rules, options.as_json)
def score(file: str, as_json: bool, **settings: Any) -> None:
    """Score Point Salad end positions, card by card.

    \b
    Example:
      saladlab score scenarios/example-position.jsonl
    """
    _show(saladlab.score(file, **settings), as_json)


COMMANDS = (rules, deck, replay, score)
