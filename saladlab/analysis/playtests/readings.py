"""Each file's plays as they were read, and the question to ask where a sheet can be read in several ways."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from saladlab.errors import InputError, located
from saladlab.paths import command_line, user_path
from saladlab.play_logs.columns import split_roles
from saladlab.play_logs.logged import PlayLog
from saladlab.play_logs.plays import LeftOut, Play
from saladlab.words import counted, listing, shorten

LONGEST_NAME = 30


@dataclass(frozen=True)
class LogReading:
    """One way to read a file, with the plays that can then be used."""

    file: str
    log: PlayLog
    plays: list[Play]
    left_out: list[LeftOut]


def columns_by_file(files: Sequence[str], typed: Sequence[str]) -> list[Mapping[str, str]]:
    """The roles that --columns gives each file: its own, or else those given for all."""
    with located("--columns"):
        by_file = {roles.pop("file", ""): roles for roles in map(split_roles, typed)}
        if len(by_file) < len(typed):
            raise InputError("given twice for one file. Start each with file=NAME, or join the roles with commas.")
        if strays := sorted(by_file.keys() - {"", *files, *(Path(file).name for file in files)}):
            raise InputError(f"'{shorten(strays[0])}' is not one of the files to be read.")
    return [by_file.get(file) or by_file.get(user_path(file).name) or by_file.get("", {}) for file in files]


def play_in_words(play: Play) -> str:
    """'Ada 34, Bo 29; Bo started'."""
    names = {}
    for place, player in enumerate(play.logged.players, 1):
        unnamed = f"seat {player.seat}" if player.seat else f"player {place}"
        name = f"player {player.name}" if player.name.isdigit() else player.name or unnamed
        names[id(player)] = shorten(name, LONGEST_NAME)
    in_turn = [names[id(player)] for player in play.in_turn]
    for player, score in zip(play.in_turn, play.scores or (), strict=False):
        names[id(player)] += f"{' with' if re.search(' [0-9]+$', names[id(player)]) else ''} {score:g}"
    parts = [", ".join(names.values())]
    if play.seats_known:
        parts.append(f"{in_turn[0]} started")
    if play.wins and not (play.scores and len(set(play.scores)) == play.players):
        parts.append(f"{listing(name for name, wins in zip(in_turn, play.wins, strict=True) if wins)} won")
    if play.minutes:
        parts.append(f"{play.minutes:.3g} minutes" if play.minutes < 1000 else f"{play.minutes:,.0f} minutes")
    return "; ".join(parts)


def choose(readings: Sequence[LogReading], is_one_of_several: bool) -> tuple[LogReading, str]:
    """The reading to answer from, and a warning if others give other plays. With none to answer from, a refusal."""
    usable: list[LogReading] = []
    for reading in readings:
        if reading.plays and all(reading.plays != other.plays for other in usable):
            usable.append(reading)
    if not usable:
        return readings[0], ""
    chosen = next((reading for reading in usable if reading.log.will_do), None)
    others = [reading for reading in usable if reading is not chosen]
    if not others:
        return usable[0], ""
    questions = " ".join(dict.fromkeys(filter(None, (reading.log.question for reading in usable))))
    usual = chosen or readings[0]
    opening = (
        f"This answer has {_contrast(usual, others[0])}" if chosen else f"As it stands, it has {_first_fault(usual)}"
    )
    told = [(opening, usual), *((f"Or it has {_contrast(other, usual)}", other) for other in others)]
    lines = [f"{usual.file} can be read in more than one way. {questions} Say which with --columns."]
    lines += [f"{text}\n  {columns_option(reading, is_one_of_several)}" for text, reading in told]
    if chosen is None:
        raise InputError("\n".join(lines))
    return chosen, "\n".join(lines)


def columns_option(reading: LogReading, with_file: bool = False) -> str:
    """Always in quotes, since PowerShell takes bare commas for a list."""
    word = command_line([f"file={reading.file},{reading.log.columns}" if with_file else reading.log.columns])
    return f"--columns {word}" if word[0] in "\"'" else f'--columns "{word}"'


def _contrast(reading: LogReading, other: LogReading) -> str:
    """Its size, and the first play that the other reading lacks."""
    theirs = {play.logged.rows[0]: play for play in other.plays}
    play = next((play for play in reading.plays if theirs.get(play.logged.rows[0]) != play), reading.plays[0])
    return f"{counted(len(reading.plays), 'play')}, such as “{play_in_words(play)}”."


def _first_fault(reading: LogReading) -> str:
    return "no usable play." + "".join(f" Row {each.play.rows[0]}: {each.reason}" for each in reading.left_out[:1])
