"""Plays that two files both hold, as an export and a later one do."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from saladlab.analysis.playtests.readings import LogReading
from saladlab.play_logs.logged import Cause
from saladlab.play_logs.plays import LeftOut, Play
from saladlab.words import counted, plain


def _outline(play: Play) -> Hashable:
    """The day, however it is written, or else the play's number; and who scored what."""
    day = sorted(map(int, re.findall(r"\d{1,4}", play.logged.date)[:3]))
    when = tuple(day) if len(day) == 3 else plain(f"{play.logged.date} {play.logged.label}")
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
