"""Ways to give each seat a number that take one phrase to say, whatever the number of players."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from saladlab.words import counted, listing

EXTRAS = (1, 2)  # that are tried for a group of seats
STEEPEST_LADDER = 6
GROUPS: dict[str, Callable[[int, int], bool]] = {  # whether a seat, from 0, is in the group at a table of so many
    "the first player": lambda seat, _players: seat == 0,
    "the last player": lambda seat, players: seat == players - 1,
    "everyone but the first player": lambda seat, _players: seat > 0,
    "everyone but the last player": lambda seat, players: seat < players - 1,
    "each player in the earlier half (rounded down)": lambda seat, players: seat < players // 2,
    "each player in the later half (rounded down)": lambda seat, players: seat >= players - players // 2,
}


@dataclass(frozen=True)
class SeatPattern:
    words: str  # to follow "give" or "deal"
    numbers: Callable[[int], tuple[int, ...]]  # by seat, for so many players
    memory: int = 1  # things to remember


def amount(number: int, unit: str) -> str:
    if not unit:
        return str(number)
    return counted(number, unit) if number else f"no {unit}s"


def seat_patterns(
    levels: Sequence[int], flat: Iterable[int], unit: str, extras: Sequence[int] = EXTRAS
) -> Iterator[SeatPattern]:
    """The plainest first: the same for all, then more than a level for a group, then a ladder from the first level."""
    for number in flat:
        yield _same_for_all(number, unit)
    for level in levels:
        for extra in extras:
            for group in GROUPS:
                yield _more_for(group, level, extra, unit)
    for step in range(1, STEEPEST_LADDER + 1):
        yield _rising(levels[0], step, unit)
        yield _falling(levels[0], step, unit)


def pattern_of(numbers: tuple[int, ...], unit: str) -> SeatPattern:
    """These very numbers, in the plainest words.

    A list that only rises or only falls is one thing to remember, like a ladder. Any other has one for each step.
    """
    level, extra = min(numbers), max(numbers) - min(numbers)
    for pattern in seat_patterns([level], [level], unit, [extra]):
        if pattern.numbers(len(numbers)) == numbers:
            return pattern
    words = f"the players, in turn order, {listing(numbers)}"
    memory = 1 if tuple(sorted(numbers)) in (numbers, numbers[::-1]) else len(set(numbers)) - 1
    return SeatPattern(f"{words} {unit}s" if unit else words, lambda _players: numbers, memory)


def _same_for_all(number: int, unit: str) -> SeatPattern:
    words = f"everyone {amount(number, unit)}" if number or not unit else f"nobody any {unit}s"
    return SeatPattern(words, lambda players: (number,) * players)


def _more_for(group: str, level: int, extra: int, unit: str) -> SeatPattern:
    def numbers(players: int) -> tuple[int, ...]:
        return tuple(level + extra if GROUPS[group](seat, players) else level for seat in range(players))

    words = f"{group} {amount(level + extra, unit)}"
    return SeatPattern(f"{words} and anyone else {level}" if level else words, numbers)


def _rising(level: int, step: int, unit: str) -> SeatPattern:
    words = f"each player {amount(step, unit)} for every player who starts before them"
    if level:
        words = f"the first player {amount(level, unit)} and each later player {step} more than the one before"
    return SeatPattern(words, lambda players: tuple(level + step * seat for seat in range(players)))


def _falling(level: int, step: int, unit: str) -> SeatPattern:
    words = f"each player {amount(step, unit)} for every player who starts after them"
    if level:
        words = f"the last player {amount(level, unit)} and each earlier player {step} more than the next"
    return SeatPattern(words, lambda players: _rising(level, step, unit).numbers(players)[::-1])
