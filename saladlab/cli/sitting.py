"""Who sits where in a game by hand, and what it starts from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from saladlab.bots.bot import Bot
from saladlab.bots.match import Match
from saladlab.bots.registry import RANDOM
from saladlab.errors import InputError
from saladlab.runs.saved import YOU
from saladlab.runs.sources import open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.positions import is_position_file, position_fields, read_position
from saladlab.scenario.settings import Settings


@dataclass(frozen=True)
class Sitting:
    """A game that a person is about to play: its settings, their seat and the number of the deal."""

    scenario: Scenario
    match: Match  # the bot in the person's own seat is never asked
    seat: int
    deal: int
    start: dict[str, Any] | None = None  # what the mover sees, in a game that starts from a position
    remarks: Sequence[str] = ()  # on how that was read

    @property
    def names(self) -> list[str]:
        return [YOU if seat == self.seat else bot.name for seat, bot in enumerate(self.match.bots, 1)]


def sit_down(source: str, seat: int | None, deal: int, settings: Settings) -> Sitting:
    if is_position_file(source):
        scenario, position = read_position(source, **settings)
        seat = position.seat if seat is None else seat
        match = _seat_bots(scenario, position.config.players, seat)
        return Sitting(scenario, match, seat, deal, position_fields(position), position.remarks)
    scenario = open_source(source, **settings)
    counts = scenario.fixed_players or scenario.player_counts[:1]
    if settings.get("players") and len(counts) > 1:
        raise InputError("a game has one player count. Give one, as in -p 3.")
    seat = 1 if seat is None else seat
    return Sitting(scenario, _seat_bots(scenario, counts[0], seat), seat, deal)


def _seat_bots(scenario: Scenario, players: int, seat: int) -> Match:
    """A list of bots may name just the opponents."""
    if not 1 <= seat <= players:
        raise InputError(f"there is no seat {seat} with {players} players. Choose 1 to {players}, or change -p.")
    bots = list(scenario.bots)
    if len(bots) == players - 1:
        bots.insert(seat - 1, bots[0])
    match = replace(scenario, bots=tuple(bots)).match(players)
    return match.with_bots([Bot(RANDOM, RANDOM) if place == seat else bot for place, bot in enumerate(match.bots, 1)])
