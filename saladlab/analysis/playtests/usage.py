"""Which plays of a log can be held against a scenario, and an account of those that cannot."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from saladlab.analysis.entries import Entry, by_players, grouped
from saladlab.analysis.playtests.readings import LogReading, choose, columns_by_file, columns_option, play_in_words
from saladlab.analysis.playtests.repeats import without_repeats
from saladlab.engine.game import Game
from saladlab.errors import InputError, nearest
from saladlab.paths import command_line
from saladlab.play_logs.files import read_log
from saladlab.play_logs.logged import Cause, PlayLog, Unusable
from saladlab.play_logs.plays import LeftOut, Play, WinCondition, counts_from_zero, sift
from saladlab.play_logs.titles import Titles
from saladlab.scenario.model import Scenario
from saladlab.words import counted, listing, player_counts, shorten

MOST_NAMED_GAMES = 5
MOST_SHOWN_FILES = 5
MOST_COMPARED_TITLES = 5000
ALIKE_TITLES = 0.75
FROM_ZERO = "The seats are numbered from 0, so 0 is taken to have gone first."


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
    file: str


@dataclass(frozen=True)
class Usage:
    files: Sequence[str]
    plays: dict[int, list[Play]]  # by player count
    used: list[Used]
    left_out: list[LeftOutFor]
    skipped: list[SkippedRow]
    remarks: list[str]
    first_plays: list[str]  # a sentence for each of the first few files
    guessed_columns: list[str]


def titles_of(game: Game, typed: Sequence[str], files: int) -> Titles:
    return Titles(typed or [game.title, *game.other_titles], are_needed=bool(typed) or files > 1)


def read_plays(files: Sequence[str], game: Game, typed: Sequence[str], columns: Sequence[str]) -> list[list[PlayLog]]:
    """Each file's readings. `typed` are the names or ids that the user gave for the game, if any."""
    titles, stated = titles_of(game, typed, len(files)), columns_by_file(files, columns)
    logs = [read_log(file, game.standing, titles, roles) for file, roles in zip(files, stated, strict=True)]
    if columns and all(own[0].is_export for own in logs):
        raise InputError(f"--columns describes a spreadsheet, and {files[0]} is an export, which needs none.")
    return logs


def usable_plays(files: Sequence[str], scenario: Scenario, typed: Sequence[str], columns: Sequence[str] = ()) -> Usage:
    titles, scoring = titles_of(scenario.game, typed, len(files)), cache(partial(_scoring, scenario))
    chosen = [
        choose([LogReading(file, log, *sift(log.plays, titles, scoring)) for log in logs], len(files) > 1)
        for file, logs in zip(files, read_plays(files, scenario.game, typed, columns), strict=True)
    ]
    readings = [reading for reading, _ in chosen]
    empty = [_nothing_usable(each, titles) for each in readings if not each.plays]
    if len(empty) == len(files):
        raise InputError("\n".join(empty))
    readings, on_repeats = without_repeats(readings)
    by_count = dict(sorted(by_players([play for each in readings for play in each.plays]).items()))
    left_out = [play for each in readings for play in each.left_out]
    remarks = [*(question for _, question in chosen if question), *empty, *_remarks(readings), *on_repeats]
    if alike := _alike_title(left_out, titles):
        options = command_line(word for name in (*(typed or titles.names[:1]), alike) for word in ("--game", name))
        remarks.append(f"'{alike}' is left out as another game. If it is this one, name both: {options}")
    return Usage(
        files,
        by_count,
        [_used(players, own) for players, own in by_count.items()],
        _by_cause(left_out),
        [row for each in readings for row in _skipped(each)],
        remarks,
        _first_plays(readings),
        list(dict.fromkeys(columns_option(each) for each in readings if each.log.columns)),
    )


def _remarks(readings: Sequence[LogReading]) -> list[str]:
    remarks = []
    for each in readings:
        own = [*each.log.remarks, *[FROM_ZERO] * counts_from_zero(each.log.plays)]
        remarks += [f"{each.file}: {remark}" for remark in own] if len(readings) > 1 else own
    pages = [each.log for each in readings if each.log.total]
    held = len({play.id or id(play) for log in pages for play in log.plays})
    if held < (total := max((log.total for log in pages), default=0)):
        remarks.append(f"Only {held:,} of {total:,} logged plays are here. Give the other pages as further files.")
    return remarks


def _first_plays(readings: Sequence[LogReading]) -> list[str]:
    return [
        f"The first play{f' in {each.file}' if len(readings) > 1 else ''} is read as “{play_in_words(play)}”."
        for each in readings
        for play in each.plays[:1]
    ][:MOST_SHOWN_FILES]


def _skipped(reading: LogReading) -> list[SkippedRow]:
    rows = [
        SkippedRow(row=row, play=each.play.label, reason=each.reason, cause=each.cause.value, file=reading.file)
        for each in reading.left_out
        for row in each.play.rows
    ]
    return sorted(rows, key=lambda each: each.row)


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
    return [name for name, _ in Counter(shorten(play.games[0]) for play in others).most_common()]


def _alike_title(left_out: Sequence[LeftOut], titles: Titles) -> str | None:
    """Another game whose name may be a slip for this one's, or an edition of it."""
    wanted, others = titles.names[0], _other_games(left_out)[:MOST_COMPARED_TITLES]
    longer = [name for name in others if wanted.casefold() in name.casefold()]
    return longer[0] if longer else nearest(wanted, others, cutoff=ALIKE_TITLES)


def _nothing_usable(reading: LogReading, titles: Titles) -> str:
    file, left_out = reading.file, reading.left_out
    if not left_out:
        return f"{file} has no usable play: it lists none."
    others = _other_games(left_out)
    own = [each for each in left_out if each.cause not in (Cause.OTHER_GAME, Cause.NO_GAME)]
    if own and (not others or any(each.play.games for each in own)):
        guess = f" If the columns are misread, mend {columns_option(reading)}." if reading.log.columns else ""
        first = f"Row {own[0].play.rows[0]}: {own[0].reason}"
        return f"{file} has no usable play. Left out: {causes_text(_by_cause(left_out))}. {first}{guess}"
    named = [f"'{name}'" for name in others[:MOST_NAMED_GAMES]]
    if len(others) > MOST_NAMED_GAMES:
        named.append(counted(len(others) - MOST_NAMED_GAMES, "other game"))
    example = _alike_title(left_out, titles) or "NAME"
    otherwise = f" If those are no games, drop game= from {columns_option(reading)}." if reading.log.columns else ""
    return (
        f"{file} has no play of '{shorten(titles.names[0])}', only of {listing(named)}. "
        f'If the game is logged under another name or id, add --game "{example}".{otherwise}'
    )
