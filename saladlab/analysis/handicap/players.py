"""Who is at the table, and what each player is called."""

from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.search.results import LineUp
from saladlab.analysis.wording.speech import PLACES
from saladlab.errors import InputError


def filled_table(bots: Sequence[object], players: int) -> list[int]:
    """The place in the list of each seat's player. Spare seats go to more players like the first."""
    if players < len(bots):
        raise InputError(f"{len(bots)} players are listed, so they cannot play with {players}. Change --players.")
    return [0] * (players - len(bots)) + list(range(len(bots)))


@dataclass(frozen=True)
class Company:
    """The players at one table. Those with the same bot are one level, and get the same handicap."""

    bots: LineUp  # as listed
    levels: tuple[str, ...]  # the bots' names, weakest first

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def listed_levels(self) -> list[int]:
        return [self.levels.index(bot.name) for bot in self.bots]

    def rank(self, level: int) -> str:
        """'weaker', 'middle' or 'second strongest'."""
        last = len(self.levels) - 1
        if last == 1:
            return ("weaker", "stronger")[level]
        if 2 * level == last:
            return "middle"
        end, place = ("weakest", level) if 2 * level < last else ("strongest", last - level)
        return f"{PLACES[place]} {end}" if place else end

    def name(self, level: int) -> str:
        """'the weaker player' or 'each of the stronger players'."""
        if len(self.levels) == 1:
            return "each player"
        if self.listed_levels.count(level) > 1:
            return f"each of the {self.rank(level)} players"
        return f"the {self.rank(level)} player"
