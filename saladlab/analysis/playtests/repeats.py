"""Plays that two files both hold, as an export and a later one do."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from saladlab.analysis.playtests.readings import LogReading
from saladlab.play_logs.logged import Cause
from saladlab.play_logs.plays import LeftOut, Play
from saladlab.words import counted, plain

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
DAY_ZERO = date(1899, 12, 30)  # of spreadsheets, which show a date without its format as a count of days


def _day(text: str) -> tuple[int, ...] | None:
    """The same for 2025-03-01, 3/1/25, 1 March 2025 and 45717."""
    if re.fullmatch(r"\d{5}", text):
        text = str(DAY_ZERO + timedelta(int(text)))
    parts = re.findall("|".join([r"\d{1,4}", *MONTHS]), plain(text))[:3]
    numbers = [MONTHS.index(part) + 1 if part in MONTHS else int(part) % 100 for part in parts]
    return tuple(sorted(numbers)) if len(numbers) == 3 else None


def _outline(play: Play) -> Hashable:
    """The day, or else the play's number; and who scored what."""
    when = _day(play.logged.date) or plain(f"{play.logged.date} {play.logged.label}")
    results = play.scores or play.wins or [play.minutes] * play.players
    return when, tuple(sorted(zip((plain(player.name) for player in play.in_turn), results, strict=True)))


def _may_be_one(play: Play, other: Play) -> bool:
    """Not if one app gave them two ids."""
    return not (play.logged.id and other.logged.id and play.logged.id[0] == other.logged.id[0])


def without_repeats(readings: Sequence[LogReading]) -> tuple[list[LogReading], list[str]]:
    """Each play in the first file that has it, and notes. Within a file, only an id shows a repeat."""
    ids: set[Hashable] = set()
    earlier: list[list[Play]] = []
    kept, notes = [], []
    for reading in readings:
        repeats = set()
        for index, play in enumerate(reading.plays):
            if play.logged.id and play.logged.id in ids:
                repeats.add(index)
            ids.add(play.logged.id)
        doubtful: set[int] = set()
        for plays in earlier:
            alike = _alike(reading.plays, plays)
            # Without dates, two evenings may share a result by chance, but not most of them.
            is_copy = 2 * len(alike) > min(len(plays), len(reading.plays))
            repeats |= {index for index in alike if is_copy or reading.plays[index].logged.date}
            doubtful |= alike
        if doubtful := doubtful - repeats:
            notes.append(f"{reading.file} may repeat {counted(len(doubtful), 'play')}, but has no dates, so all count.")
        twice = [
            LeftOut(reading.plays[at].logged, Cause.REPEAT, "it has been counted already.") for at in sorted(repeats)
        ]
        own = [play for index, play in enumerate(reading.plays) if index not in repeats]
        kept.append(replace(reading, plays=own, left_out=[*reading.left_out, *twice]))
        earlier.append(reading.plays)
    if count := sum(len(before.plays) - len(after.plays) for before, after in zip(readings, kept, strict=True)):
        notes.append(f"{counted(count, 'play')} logged twice {'is' if count == 1 else 'are'} counted once.")
    return kept, notes


def _alike(plays: Sequence[Play], earlier: Sequence[Play]) -> set[int]:
    """Which of the plays have a twin among the earlier ones. Each of those is a twin once."""
    unmatched: dict[Hashable, list[Play]] = defaultdict(list)
    for play in earlier:
        unmatched[_outline(play)].append(play)
    found = set()
    for index, play in enumerate(plays):
        if (twins := unmatched[_outline(play)]) and _may_be_one(play, twins[-1]):
            twins.pop()
            found.add(index)
    return found
