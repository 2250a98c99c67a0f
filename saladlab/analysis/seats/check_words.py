"""What all the bots together say of the seats, in sentences."""

import math
from collections.abc import Sequence

from saladlab.analysis.entries import grouped
from saladlab.analysis.seats.results import SeatConsensus
from saladlab.analysis.wording.checks import with_bots
from saladlab.analysis.wording.phrases import seat_state
from saladlab.stats.conclusions import AHEAD, BEHIND, DIFFERS, HOLDS
from saladlab.stats.fairness import EVEN, UNEVEN
from saladlab.words import listing, player_counts, span

EFFECTS = {AHEAD: ("an advantage", "a small advantage"), BEHIND: ("a handicap", "a small handicap")}


def consensus_sentences(found: Sequence[SeatConsensus]) -> list[str]:
    """Player counts with one conclusion share it. Its size is told for the fewest players, never for the luckiest."""
    return [
        f"With {player_counts(each.players or 0 for each in own)}, {claim}. {_size(own[0], len(own) > 1)}".strip()
        for claim, own in grouped(found, _claim).items()
    ]


def _claim(found: SeatConsensus) -> str:
    if found.conclusion == DIFFERS:
        return _disagreement(found)
    if found.conclusion != HOLDS:
        return "we can't tell yet whether skill changes how fair the seats are"
    if not found.side:
        return f"the seats are {'fair' if found.grade == EVEN else 'nearly even'} at every skill level"
    place = {1: "going first", found.players: "going last"}.get(found.seat, f"seat {found.seat}")
    clear, small = EFFECTS[found.side]
    return f"{place} is {clear if found.grade == UNEVEN else small} at every skill level"


def _disagreement(found: SeatConsensus) -> str:
    bots_by_state = grouped(found.states, lambda bot: seat_state(*found.states[bot]))
    if all(verdict != "fair" for verdict, _ in found.states.values()) and "nearly even" not in bots_by_state:
        return "the seats are unfair, but skill changes which seat is ahead"
    return f"the seats are {listing(f'{state} {with_bots(bots)}' for state, bots in bots_by_state.items())}"


def _size(found: SeatConsensus, names_count: bool) -> str:
    if math.isnan(found.largest):
        return ""
    wins = span((found.smallest, found.largest), lambda share: f"{100 * share:.0f}")
    seat = "the first player" if found.seat == 1 else f"seat {found.seat}"
    size = f"{seat} wins {wins} games in 100."
    return f"With {found.players}, {size}" if names_count else size.capitalize()
