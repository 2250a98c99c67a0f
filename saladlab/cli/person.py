"""A person at the terminal, playing against bots."""

import math
import secrets
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from functools import partial
from typing import Unpack

import click

from saladlab.analysis.answer import stand_in_notes
from saladlab.analysis.review.question import review
from saladlab.analysis.win_chances.ranking import rank_moves
from saladlab.cli.progress import showing_progress
from saladlab.cli.running import show
from saladlab.cli.screens import end_screen, screen_size, table_screen, terminal_of
from saladlab.cli.session import Session
from saladlab.cli.sitting import resume, sit_down
from saladlab.engine.features import Feature
from saladlab.engine.game import Config
from saladlab.engine.jit import announcing_compiles
from saladlab.engine.position import Position
from saladlab.errors import InputError
from saladlab.games.terminal import numbered_moves
from saladlab.games.text_layout import wrap
from saladlab.runs.records import holds_records
from saladlab.scenario.settings import Settings
from saladlab.words import listing, percent, plain, printable, truth, whole_number

HINTS = 3
HINT_EFFORT = 0.5
NEW_SEEDS = 1_000_000  # few enough digits to type again
CLOSING_LINES = 3  # under the end of a game: its seed, where it is saved, and the offer of a review
COMMANDS = {
    "h": ("hint", "the best three moves"),
    "u": ("undo", "take back your last turn"),
    "v": ("view", "the whole table, however long"),
    "m": ("moves", "every move by its number, which plays it too"),
    "q": ("quit", "stop; a game with --save can be taken up again"),
}
KEYS = {word: key for key, (word, _) in COMMANDS.items()} | {"exit": "q", "help": "?"}


def _say(text: str = "", err: bool = False) -> None:
    click.echo(printable(text), err=err)


def _say_wrapped(lines: Iterable[str], indent: int = 0) -> None:
    _say("\n".join(piece for line in lines for piece in wrap(line, screen_size().width, indent)))


def _is_at_terminal() -> bool:
    return sys.stdin.isatty()


def _read_answer(prompt: str) -> str:
    click.echo(prompt, nl=False)
    if not (line := sys.stdin.readline()):
        raise EOFError
    if not _is_at_terminal():
        _say()  # as a terminal would have echoed
    return plain(line)


def _hint(position: Position, seed: int) -> list[str]:
    try:
        position.config.game.require(Feature.ADVICE)
    except InputError as error:
        return [str(error)]
    best = rank_moves(position, HINT_EFFORT, seed).moves[:HINTS]
    lines = ["Hint: your chance to win after the best moves, if all then play as experts."]
    for ranked in best:
        number, chance = position.codes().index(ranked.code) + 1, ranked.chance
        spread = f" ({100 * chance.low:.0f} to {100 * chance.high:.0f})" if chance.low < chance.high else ""
        reason = f": {ranked.reason}" if ranked.reason else ""
        lines.append(f"{number:3}. {percent(chance.value, 0)}{spread}, {ranked.move}{reason}")
    return lines


def read_move(position: Position, typed: str) -> int:
    """The move that a person means: by its number, in the words of the list, or in the game's own shorthand."""
    config, codes, terminal = position.config, position.codes(), terminal_of(position.config.game)
    if 1 <= (number := whole_number(typed) or 0) <= len(codes):
        return codes[number - 1]
    if whole_number(typed) is not None:
        raise InputError(f"That is not one of the moves, which run from 1 to {len(codes)}. m lists them.")
    for code, move in zip(codes, position.moves(), strict=True):
        if plain(str(move)) == typed:
            return code
    try:
        return terminal.read(position, typed)
    except InputError:
        if config.rule_files and _is_legal_without_rule_files(position, typed):
            names = listing((file.name for file in config.rule_files), "or")
            raise InputError(f"The rule in {names} does not allow that now.") from None
        raise


def _is_legal_without_rule_files(position: Position, typed: str) -> bool:
    own = position.config
    with suppress(InputError):
        read_move(Position(Config(own.game, own.players, own.rules, own.deck), position.states), typed)
        return True
    return False


def _prompt(position: Position) -> str:
    if _is_at_terminal():
        return f"Turn {position.turn}, your move (h hint, u undo, v view all, ? help, q quit): "
    return f"Turn {position.turn}, your move (1-{len(position.codes())}, h for a hint, q to quit): "


def _take_turn(session: Session) -> None:
    """Answer the person until they move, undo, or ask for the screen again."""
    position, terminal = session.position, terminal_of(session.sitting.match.game)
    while True:
        typed = _read_answer(_prompt(position))
        match KEYS.get(typed, typed):
            case "q":
                raise EOFError
            case "h":
                _say_wrapped(session.in_background(_hint, position, session.sitting.match.seed), indent=5)
            case "u":
                if session.undo():
                    return
                _say("You have made no move to take back.")
            case "v":
                _say("\n".join(table_screen(session, (), screen_size()._replace(height=math.inf))))
            case "m":
                _say_wrapped(numbered_moves(position), indent=5)
            case "?":
                _say_wrapped([*terminal.help, *(f"  {key}  {use}" for key, (_, use) in COMMANDS.items())])
            case "" if _is_at_terminal():  # a script's blank line has never been a move
                if (move := terminal.default(position)) is not None:
                    session.play(move)
                return
            case _:
                try:
                    move = read_move(position, typed)
                except InputError as error:
                    _say_wrapped([str(error)])
                else:
                    session.play(move)
                    return


def _play(session: Session) -> None:
    sitting, match = session.sitting, session.sitting.match
    title = f"{match.game.title} for {match.players}, seed {match.seed}, game {sitting.saved.deal}."
    notes = [f"{title} You are seat {sitting.seat}.", *sitting.remarks, *stand_in_notes(sitting.scenario)]
    session.begin()
    session.let_bots_play()
    while not session.position.over:
        _say("\n".join(table_screen(session, notes, screen_size())))
        notes = []
        _take_turn(session)
        session.let_bots_play()
    size = screen_size()
    _say("\n".join(end_screen(session, notes, size._replace(height=size.height + 1 - CLOSING_LINES))))


def _wants_review(session: Session) -> bool:
    """Only a person is asked: a script that pipes its moves in would never answer."""
    if Feature.ADVICE not in session.sitting.match.game.features:
        return False
    if not any(step.before.seat == session.sitting.seat for step in session.steps):
        return False
    if not _is_at_terminal():
        later = f"run {session.sitting.command('review', session.path)}" if session.path else "add --review"
        _say(f"For a review of the game, {later}.", err=True)
        return False
    try:
        return truth(_read_answer("Review the game? (y/n): ")) is True
    except (EOFError, KeyboardInterrupt):
        _say()
        return False


def play_in_terminal(
    source: str,
    seat: int | None,
    number: int | None,
    save: str | None,
    reviews: bool | None,
    **settings: Unpack[Settings],
) -> None:
    """`reviews` is None to offer the review."""
    is_resumed = holds_records(source)
    is_new_deal = _is_at_terminal() and not is_resumed and settings.get("seed") is None and number is None
    if is_new_deal:
        settings["seed"] = secrets.randbelow(NEW_SEEDS)
    with announcing_compiles(partial(_say, err=True)):
        sitting = (resume if is_resumed else sit_down)(source, seat, number, settings)
        if reviews:
            sitting.match.game.require(Feature.ADVICE)
        with closing(Session(sitting, sitting.file_to_save(save))) as session:
            try:
                _play(session)
            except (EOFError, KeyboardInterrupt) as stop:
                _say("\nGame left unfinished.")
                reviews = False if isinstance(stop, KeyboardInterrupt) else reviews
    if is_new_deal:
        _say(f"For this deal again, add --seed {sitting.match.seed}.", err=True)
    if session.path:
        _say(f"Saved: {session.path}", err=True)
        if not session.position.over:
            _say(f"To go on with it: {sitting.command('play', session.path)}", err=True)
    if reviews or (reviews is None and _wants_review(session)):
        _say()
        with showing_progress():
            answer = review(session.played())
        show(answer, as_json=False)
