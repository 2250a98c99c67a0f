"""Which plays of a log can be held against a scenario, and an account of those that cannot."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from saladlab.analysis.entries import Entry, by_players, grouped
from saladlab.engine.game import Game
from saladlab.errors import InputError, nearest
from saladlab.play_logs.files import read_log
from saladlab.play_logs.logged import Cause, PlayLog, Unusable
from saladlab.play_logs.plays import LeftOut, Play, WinCondition, sift
from saladlab.play_logs.titles import Titles
from saladlab.scenario.model import Scenario
from saladlab.words import counted, listing, player_counts, shorten

MOST_NAMED_GAMES = 5
MOST_COMPARED_TITLES = 5000
ALIKE_TITLES = 0.75


@dataclass(frozen=True, kw_only=True)
class Used(Entry):
    players: int
    plays: int
    with_seats: int
    with_starter_only: int
    with_scores: int
    with_minutes: int


@dataclass(frozen=True, kw_only=True)
class LeftOutFor(Entry):
    cause: str
    plays: int
    first_row: int
    example: str


@dataclass(frozen=True, kw_only=True)
class SkippedRow(Entry):
    row: int
    play: str
    reason: str
    cause: str


@dataclass(frozen=True)
class Usage:
    plays: dict[int, list[Play]]  # by player count
    used: list[Used]
    left_out: list[LeftOutFor]
    skipped: list[SkippedRow]
    remarks: list[str]


def titles_of(game: Game, typed: Sequence[str]) -> Titles:
    return Titles(typed or [game.title, *game.other_titles])


def read_plays(file: str | Path, game: Game, typed: Sequence[str]) -> PlayLog:
    """`typed` are the names or ids that the user gave for the game, if any."""
    return read_log(file, game.standing.name, titles_of(game, typed))


def usable_plays(file: str | Path, scenario: Scenario, typed: Sequence[str]) -> Usage:
    log, titles = read_plays(file, scenario.game, typed), titles_of(scenario.game, typed)
    plays, left_out = sift(log.plays, titles, cache(partial(_scoring, scenario)))
    if not plays:
        raise _nothing_usable(file, left_out, titles)
    by_count = dict(sorted(by_players(plays).items()))
    skipped = [
        SkippedRow(row=row, play=each.play.label, reason=each.reason, cause=each.cause.value)
        for each in left_out
        for row in each.play.rows
    ]
    remarks = list(log.remarks)
    if alike := _alike_title(left_out, titles):
        remarks.append(f"'{alike}' is left out as another game. If it is this one, give each of its names with --game.")
    used = [_used(players, own) for players, own in by_count.items()]
    return Usage(by_count, used, _by_cause(left_out), sorted(skipped, key=lambda each: each.row), remarks)


def _scoring(scenario: Scenario, players: int) -> WinCondition:
    if scenario.fixed_players and players not in scenario.fixed_players:
        covered = player_counts(scenario.fixed_players)
        raise Unusable(Cause.PLAYER_COUNT, f"it has {players} players, and the simulation has {covered}.")
    rules, standing = scenario.rule_model(**scenario.rule_values(players)), scenario.game.standing
    values = rules.model_dump()
    return WinCondition(
        standing,
        best_always_wins=values.get("rounds", 1) == 1,
        all_may_end_on_zero=standing.sign < 0 and values.get("equal_turns", False),
    )


def _used(players: int, plays: Sequence[Play]) -> Used:
    return Used(
        players=players,
        plays=len(plays),
        with_seats=sum(play.seats_known == players for play in plays),
        with_starter_only=sum(play.seats_known == 1 for play in plays),
        with_scores=sum(play.scores is not None for play in plays),
        with_minutes=sum(play.minutes is not None for play in plays),
    )


def _by_cause(left_out: Sequence[LeftOut]) -> list[LeftOutFor]:
    groups = sorted(grouped(left_out, lambda each: each.cause).values(), key=len, reverse=True)
    return [
        LeftOutFor(cause=first.cause.value, plays=1 + len(rest), first_row=first.play.rows[0], example=first.reason)
        for first, *rest in groups
    ]


def causes_text(left_out: Sequence[LeftOutFor]) -> str:
    return listing(f"{each.cause} ({each.plays:,})" for each in left_out)


def _other_games(left_out: Sequence[LeftOut]) -> list[str]:
    """The most played first."""
    others = [each.play for each in left_out if each.cause == Cause.OTHER_GAME]
    return [name for name, _ in Counter(shorten(play.game or play.game_id) for play in others).most_common()]


def _alike_title(left_out: Sequence[LeftOut], titles: Titles) -> str | None:
    """Another game whose name may be a slip for this one's, or an edition of it."""
    wanted, others = titles.names[0], _other_games(left_out)[:MOST_COMPARED_TITLES]
    longer = [name for name in others if wanted.casefold() in name.casefold()]
    return longer[0] if longer else nearest(wanted, others, cutoff=ALIKE_TITLES)


def _nothing_usable(file: str | Path, left_out: Sequence[LeftOut], titles: Titles) -> InputError:
    if not left_out:
        return InputError(f"{file} has no usable play: it lists none.")
    others = _other_games(left_out)
    own = [each for each in left_out if each.cause not in (Cause.OTHER_GAME, Cause.NO_GAME)]
    if own and (not others or any(each.play.game or each.play.game_id for each in own)):
        first = f"Row {own[0].play.rows[0]}: {own[0].reason}"
        return InputError(f"{file} has no usable play. Left out: {causes_text(_by_cause(left_out))}. {first}")
    named = [f"'{name}'" for name in others[:MOST_NAMED_GAMES]]
    if len(others) > MOST_NAMED_GAMES:
        named.append(counted(len(others) - MOST_NAMED_GAMES, "other game"))
    example = _alike_title(left_out, titles) or "NAME"
    return InputError(
        f"{file} has no play of '{shorten(titles.names[0])}', only of {listing(named)}. "
        f'If the game is logged under another name or id, add --game "{example}".'
    )
