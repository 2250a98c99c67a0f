"""Other ways in which a sheet may be meant, judged mostly by what its cells hold."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mean, median
from typing import NamedTuple

from saladlab.play_logs import values
from saladlab.play_logs.columns import OF_A_PLAYER, Cells, Columns
from saladlab.play_logs.guesses import holds_scores
from saladlab.play_logs.headings import SELDOM_A_NAME, owner
from saladlab.play_logs.row_groups import filled, first_filled, grouped, occasions
from saladlab.play_logs.sheet_plays import SheetReader
from saladlab.play_logs.values import DATE, find_named, lowered, read_score
from saladlab.sheets.reader import Sheet
from saladlab.words import listing

MOST_DOUBTS = 4
MOST_COLUMNS = 50  # of players, or unread, that are looked into
TELLING_PLAYS = 3  # fewer may show any pattern by chance
LONG_RUN = 8  # plays, in which a player would have started or won, and a starter would have lost
LONGEST_PLAY = 120  # minutes
_SURNAME = re.compile(r"[^\W\da-z][^\W\d]+ (Best|Low|High|Round|Lead|Top|Fun|Mean|Winner|Week|Game)")
_ROUND = re.compile(r"(\b(r|rd|round|g|game) ?)?\d+\b")


class Doubt(NamedTuple):
    question: str
    columns: Columns
    is_likelier: bool = False  # than the reading that it casts doubt on


def _unread(sheet: Sheet, columns: Columns) -> list[int]:
    read = {index for role in columns.roles for index in columns[role]}
    return [index for index in range(len(sheet.header)) if index not in read and sheet.filled_cells(index)][
        :MOST_COLUMNS
    ]


def unread_numbers(sheet: Sheet, columns: Columns) -> list[int]:
    return [index for index in _unread(sheet, columns) if holds_scores(sheet, index)]


def _with_scores(columns: Columns, scores: Sequence[Cells]) -> Columns:
    """Those who stay keep their other columns."""
    kept = {
        role: dict(zip(columns.roles["score"], own, strict=True))
        for role in OF_A_PLAYER
        if (own := columns.roles.get(role))
    }
    roles = {role: [own.get(cells, ()) for cells in scores] for role, own in kept.items()}
    return Columns({**columns.roles, **roles, "score": scores}, columns.settings)


def _is_odd(sheet: Sheet, columns: Columns, index: int) -> bool:
    """Whether a column of numbers is unlike a player's, and nobody of that name starts or wins."""
    others = [other for other in columns["score"] if other != index]
    name, *names = (owner(sheet.header[each]).name for each in (index, *others))
    named = [
        find_named(cell, [name, *names]) or [] for cell in filled(sheet.rows, columns["first"] + columns["winner"])
    ]
    rivals = ([score for score in map(read_score, filled([row], others)) if score is not None] for row in sheet.rows)
    plays = [
        (own, rest)
        for row, rest in zip(sheet.rows, rivals, strict=True)
        if rest and (own := read_score(row.at(index))) is not None
    ]
    scores = [own for own, _ in plays]
    if not plays or 0 in scores or any(0 in found for found in named):
        return False
    low, high = sorted([mean(scores), median(score for _, rest in plays for score in rest)])
    is_typed_otherwise = (name.islower() and not any(map(str.islower, names))) or values.unit_in(name) == "min"
    outscores_winner = columns["winner"] and any(own > max(rest) > 10 for own, rest in plays)
    patterns = [
        all(own >= max(rest) for own, rest in plays) or all(own <= min(rest) for own, rest in plays),
        all(score % 5 == 0 for score in scores) or len({after - before for before, after in pairwise(scores)}) == 1,
        len(plays) >= LONG_RUN and any(named),
    ]
    return any(
        [high > 2 * low + 5, is_typed_otherwise, outscores_winner, len(plays) >= TELLING_PLAYS and any(patterns)]
    )


def _lists_scores(sheet: Sheet, names: Sequence[int], index: int) -> bool:
    cells = [(first_filled([row], names), row.at(index)) for row in sheet.rows]
    lists = [(values.split_names(who), values.split_numbers(what)) for who, what in cells if not DATE.fullmatch(what)]
    listed = sum(1 < len(who) == len(what) and None not in map(read_score, what) for who, what in lists)
    return 2 * listed > len(sheet.rows)


def _listed_players(sheet: Sheet, columns: Columns) -> Iterator[Doubt]:
    """'43,36' beside 'Ada, Bo' is two scores."""
    if any(_lists_scores(sheet, columns["player"], index) for index in columns["score"]):
        yield Doubt("Does each row list a play's players?", columns.giving(players=columns["player"], player=[]), True)


def _listed_scores(sheet: Sheet, columns: Columns) -> Iterator[Doubt]:
    """Beside a list of names, a column with as many numbers."""
    for index in _unread(sheet, columns):
        if _lists_scores(sheet, columns["order"] + columns["players"], index):
            yield Doubt(f"Does {sheet.column_name(index)} list the scores?", columns.giving(score=[index]), True)
            return


def _tables(sheet: Sheet, columns: Columns) -> Iterator[Doubt]:
    """A column that parts a play's rows, and leaves nobody alone."""
    rows, known = sheet.rows, columns["play"] + columns["date"] + columns["game"]
    for index in _unread(sheet, columns) if columns.has_player_rows else ():
        parts = grouped(rows, occasions(rows, [*known, index]))
        if rows[0].at(index) and min(map(len, parts)) > 1 and len(parts) > len(grouped(rows, occasions(rows, known))):
            parted = columns.giving(date=[*columns["date"], index])
            yield Doubt(f"Does {sheet.column_name(index)} tell plays apart?", parted)


def _players_left_out(sheet: Sheet, columns: Columns) -> Iterator[Doubt]:
    """A name with a word such as 'best' in it."""
    names = {lowered(owner(sheet.header[index]).name) for index in columns["score"]}
    named = set(map(lowered, filled(sheet.rows, columns["first"] + columns["winner"])))
    for index in unread_numbers(sheet, columns):
        words = lowered(name := owner(sheet.header[index]).name).split()
        if SELDOM_A_NAME.search(lowered(name)) and not names & set(words):
            is_likelier = lowered(name) in named or bool(
                _SURNAME.fullmatch(name) and not SELDOM_A_NAME.search(words[0])
            )
            if is_likelier or not (all(map(SELDOM_A_NAME.search, words)) or _is_odd(sheet, columns, index)):
                wider = _with_scores(columns, sorted([*columns.roles["score"], (index,)]))
                yield Doubt(f"Did {sheet.column_name(index)} play?", wider, is_likelier)
                columns = wider if is_likelier else columns


def _rounds(sheet: Sheet, columns: Columns) -> Iterator[Doubt]:
    """'Ada R1, Ada R2, Bo R1, Bo R2': as many columns for each name."""
    parts: dict[str, Cells] = {}
    for index in columns["score"]:
        name, *_ = _ROUND.sub(" ", lowered(sheet.header[index]).replace("_", " ")).split() or [""]
        parts[name] = (*parts.get(name, ()), index)
    if len(parts) > 1 and len(sizes := set(map(len, parts.values()))) == 1 and sizes != {1}:
        yield Doubt("Do several columns add up to each score?", _with_scores(columns, list(parts.values())), True)


def _odd_players(sheet: Sheet, columns: Columns) -> Iterator[Doubt]:
    """A column of minutes, stars or totals under a heading that could be a name."""
    odd = [index for index in columns["score"] if _is_odd(sheet, columns, index)]
    for left in [odd, *([index] for index in odd)] if odd and len(columns["score"]) == columns.places else ():
        if len(rest := [(index,) for index in columns["score"] if index not in left]) > 1:
            yield Doubt(f"Did {listing(map(sheet.column_name, left))} play?", _with_scores(columns, rest))


def _durations(sheet: Sheet, columns: Columns) -> Iterator[Doubt]:
    """'2:30' may be hours or minutes, and 900 is hardly minutes."""
    cells = filled(sheet.rows, columns["duration"])
    minutes = list(filter(None, map(values.read_minutes, cells)))
    if minutes and not values.unit_in(sheet.header[columns["duration"][0]]):
        question = f"What unit is {sheet.column_name(columns['duration'][0])} in?"
        leads = [int(found[1]) for cell in cells if (found := re.fullmatch(r"(\d\d?):\d\d(:00)?", cell))]
        if leads and 0 < min(leads) <= values.MOST_HOURS:
            yield Doubt(question, columns.setting(unit="mm:ss"), max(leads) > values.MOST_HOURS)
        elif median(minutes) > LONGEST_PLAY:
            yield Doubt(question, columns.setting(unit="s" if median(minutes) < 60 * LONGEST_PLAY else "ms"))


def _points(sheet: Sheet, columns: Columns) -> Iterator[Doubt]:
    """Where the most points win, a player seldom has none or only 1 to 8, and the starter does not always win."""
    scores = set(map(read_score, filled(sheet.rows, columns["score"])))
    if 0 in scores:
        yield Doubt("Did those with a score of 0 sit out?", columns.setting(absent="0"))
    if len(columns["score"]) == columns.places > 1 and scores - {None} == set(range(1, columns.places + 1)):
        yield Doubt("Are the numbers places?", columns.giving(rank=columns["score"], score=[]))
    plays = [play.players for play in SheetReader(sheet, columns).plays() if play.players]
    tops = [max(players, key=lambda player: read_score(player.score) or 0) for players in plays]
    for role, instead in {"first": "winner", "seat": "rank"}.items():
        if (
            len(columns[role]) == 1
            and scores
            and len(tops) >= LONG_RUN
            and all(top.started or top.seat == 1 for top in tops)
        ):
            other = columns.giving(**{role: [], instead: columns[role]})
            yield Doubt(f"Is {sheet.column_name(columns[role][0])} about starting, or about winning?", other)


def find_doubts(sheet: Sheet, columns: Columns, most_wins: bool) -> tuple[Columns, list[Doubt]]:
    """The likeliest reading, and the others, ending with all at once. Those that gave way to it are `is_likelier`."""
    finders = [_durations]
    if columns.has_player_rows:
        finders += [_listed_players, _tables]
    elif not columns.places:
        finders.append(_listed_scores)
    elif 1 < len(columns["score"]) <= MOST_COLUMNS and not columns["player"]:
        is_named = owner(sheet.header[columns["score"][0]]).number is None
        finders += [_players_left_out, _rounds, _odd_players] if is_named else []
    if most_wins:
        finders.append(_points)
    others = []
    for find in finders:
        for doubt in list(find(sheet, columns)):
            others.append(doubt._replace(columns=columns) if doubt.is_likelier else doubt)
            columns = doubt.columns if doubt.is_likelier else columns
    combined = columns
    for find in finders if len(others) > 1 else ():
        combined = next((doubt.columns for doubt in find(sheet, combined) if not doubt.is_likelier), combined)
    return columns, others[:MOST_DOUBTS] + [Doubt("", combined)] * (combined != columns)
