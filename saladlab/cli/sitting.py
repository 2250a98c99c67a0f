"""Who sits where in a game by hand, and what it starts from: a deal, a position or a saved game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from saladlab.bots.bot import Bot
from saladlab.bots.match import Match
from saladlab.bots.registry import RANDOM
from saladlab.bots.spec import read_built_in_bot
from saladlab.errors import InputError, located
from saladlab.paths import command_line, user_path
from saladlab.runs.records import RecordFile
from saladlab.runs.saved import YOU, SavedGame, claim_save_file
from saladlab.runs.sources import open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.positions import is_position_file, position_fields, read_position
from saladlab.scenario.settings import Settings, read_paths, read_players, read_seed
from saladlab.words import listing


@dataclass(frozen=True)
class Sitting:
    """A game that a person is about to play, or to go on with."""

    scenario: Scenario
    match: Match  # the bot in the person's own seat is never asked
    seat: int
    saved: SavedGame
    settings: Settings  # as they were typed
    remarks: Sequence[str] = ()
    moves: Sequence[int] = ()  # those made so far
    file: Path | None = None  # of a saved game that is alone in it, and so can be saved there again

    def file_to_save(self, typed: str | None) -> Path | None:
        """Any other than the game's own is claimed here."""
        if typed is None or (self.file and user_path(typed).resolve() == self.file.resolve()):
            return self.file
        claim_save_file(user_path(typed))
        return user_path(typed)

    def command(self, verb: str, path: Path) -> str:
        """For the saved game, with the code that is never run unless it is named."""
        typed = {Path(each).name: each for each in read_paths("rule_files", self.settings.get("rule_files") or [])}
        words = ["saladlab", verb, str(path)]
        words += [word for file in self.match.rule_files for word in ("--rule-file", typed.get(file.name, file.name))]
        rivals = [bot for seat, bot in enumerate(self.match.bots, 1) if seat != self.seat]
        if verb == "play" and any(bot.script for bot in rivals):
            words += ["--bots", ",".join(bot.spec for bot in rivals)]
        return command_line(words)


def sit_down(source: str, seat: int | None, deal: int | None, settings: Settings) -> Sitting:
    start = None
    remarks: Sequence[str] = ()
    if is_position_file(source):
        scenario, position = read_position(source, **settings)
        players, seat = position.config.players, position.seat if seat is None else seat
        start, remarks = position_fields(position), position.remarks
    else:
        scenario = open_source(source, **settings)
        counts = scenario.fixed_players or scenario.player_counts[:1]
        if settings.get("players") and len(counts) > 1:
            raise InputError("a game has one player count. Give one, as in -p 3.")
        players, seat = counts[0], 1 if seat is None else seat
    match = _seat_bots(scenario, players, seat)
    saved = SavedGame.of(scenario, match, deal or 1, start).seated(match, seat)
    return Sitting(scenario, match, seat, saved, settings, remarks)


def resume(source: str, seat: int | None, number: int | None, settings: Settings) -> Sitting:
    """`number` chooses among the games of a file that has several."""
    records = RecordFile(source, settings)
    is_alone = len(records.records) == 1
    if not is_alone and number is None:
        raise InputError(f"{source} holds {len(records.records):,} games. Choose one with --game.")
    saved = records.saved_game(1 if is_alone else number or 1)
    with located(source):
        own_seat = _own_seat(saved, seat)
        _check_same_deal(saved, number if is_alone else None, settings)
        scenario = saved.scenario(source, settings)
        if changes := saved.changes(scenario):
            raise InputError(f"a saved game goes on only under its own rules. {changes}")
        if settings.get("bots") is None:
            scenario = replace(scenario, bots=_saved_bots(saved, scenario, own_seat))
        match = _seat_bots(scenario, saved.players, own_seat)
        played = saved.played(match, scenario, 1)
    saved = saved.model_copy(update={"unfinished": not played.end.over})
    seated = saved.seated(match, own_seat) if saved.unfinished else saved
    remarks = [*played.warnings, *_bot_changes(saved, seated, own_seat)]
    if not is_alone:
        remarks.append(f"{source} holds other games too, and is left as it is. Only --save keeps new moves.")
    return Sitting(
        scenario, match, own_seat, seated, settings, remarks, played.moves, user_path(source) if is_alone else None
    )


def _own_seat(saved: SavedGame, seat: int | None) -> int:
    """A person may have put their own name in the file."""
    if len(saved.names) != saved.players:
        raise InputError('its "names" must say who has each seat.')
    if saved.names.count(YOU) != 1:
        if seat is None or not 1 <= seat <= saved.players:
            raise InputError(f"its seats are {listing(saved.names)}. Say which is yours with --seat.")
        return seat
    own = saved.names.index(YOU) + 1
    if seat not in (None, own):
        raise InputError(f"you have seat {own} in this game. Leave out --seat.")
    return own


def _check_same_deal(saved: SavedGame, deal: int | None, settings: Settings) -> None:
    seed, players = settings.get("seed"), settings.get("players")
    others = {
        "--seed": seed is not None and read_seed(seed) != saved.seed,
        "-p": players is not None and read_players(players) != (saved.players,),
        "--game": deal not in (None, 1, saved.deal),
    }
    if any(others.values()):
        raise InputError(f"a saved game keeps its deal. Leave out {listing(flag for flag in others if others[flag])}.")


def _saved_bots(saved: SavedGame, scenario: Scenario, own_seat: int) -> tuple[Bot, ...]:
    names = [name for seat, name in enumerate(saved.names, 1) if seat != own_seat]
    if any(".py:" in name.lower() for name in names):
        raise InputError(
            "a Python bot is never run just because a saved game names it. If you trust it, add "
            f"{command_line(['--bots', ','.join(names)])}."
        )
    try:
        return tuple(read_built_in_bot(scenario.game, name) for name in names)
    except InputError as error:
        raise InputError(f"{error} To go on against other bots, give --bots.") from None


def _bot_changes(before: SavedGame, now: SavedGame, own_seat: int) -> list[str]:
    rivals = [seat for seat in range(before.players) if seat + 1 != own_seat]
    if replaced := [seat for seat in rivals if before.names[seat] != now.names[seat]]:
        return [f"Seat {seat + 1} was {before.names[seat]}, and is now {now.names[seat]}." for seat in replaced]
    if before.bot_fingerprints == now.bot_fingerprints:
        return []
    if len(before.bot_fingerprints) != before.players:
        return ["An earlier saladlab saved this game. Today's bots play on."]
    changed = {now.names[seat] for seat in rivals if before.bot_fingerprints[seat] != now.bot_fingerprints[seat]}
    return [f"Bot {name} has changed since the game was saved, and plays on as it is now." for name in sorted(changed)]


def _seat_bots(scenario: Scenario, players: int, seat: int) -> Match:
    """A list of bots may name just the opponents."""
    if not 1 <= seat <= players:
        raise InputError(f"there is no seat {seat} with {players} players. Choose 1 to {players}, or change -p.")
    bots = list(scenario.bots)
    if len(bots) == players - 1:
        bots.insert(seat - 1, bots[0])
    match = replace(scenario, bots=tuple(bots)).match(players)
    return match.with_bots([Bot(RANDOM, RANDOM) if place == seat else bot for place, bot in enumerate(match.bots, 1)])
