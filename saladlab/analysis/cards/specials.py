"""What being dealt more or fewer special cards does to a player's chance to win."""

from dataclasses import dataclass

import numpy as np

from saladlab.analysis.entries import Entry
from saladlab.runs.chunks import Chunk
from saladlab.runs.lab import Job
from saladlab.runs.tally import Tally
from saladlab.stats.effects import effect_sums, effects
from saladlab.stats.intervals import Estimate, effective_wilson

MOST_SPECIALS = 3  # hands with more count as this


@dataclass(frozen=True, kw_only=True)
class Hands(Entry):
    """The opening hands that held so many specials."""

    range_prefixes = {"win_share": ""}

    players: int
    specials: int
    share_of_hands: float
    win_share: Estimate
    deals: int


def tally_specials(chunk: Chunk) -> Tally:
    """Of the first round's hands, if the deck has specials."""
    special = np.array([card.is_special for card in chunk.match.deck.catalogue])
    if not special.any():
        return {}
    cards, wins = chunk.tables["cards"], chunk.by_seat("win")
    dealt = (cards["turn"] == 0) & (cards.get("round", 1) == 1) & special[cards["card"]]
    hands = (cards["game"][dealt] - chunk.first) * chunk.match.players + cards["seat"][dealt] - 1
    held = np.bincount(hands, minlength=wins.size).clip(max=MOST_SPECIALS)
    game, seat = np.divmod(np.arange(wins.size), chunk.match.players)
    return {"win_by_specials": effect_sums(wins, game, seat, held, MOST_SPECIALS + 1)}


def hands_by_specials(job: Job) -> list[Hands]:
    """Each seat's own edge is taken out. Empty where no special was dealt."""
    if "win_by_specials" not in job.tally:
        return []
    seat_means = job.tally["win_by_seat"] / job.done
    found = effects(job.tally["win_by_specials"], seat_means)
    if not found.deals[1:].any():
        return []
    return [
        Hands(
            players=job.match.players,
            specials=specials,
            share_of_hands=float(deals / found.deals.sum()),
            win_share=effective_wilson(float(np.clip(seat_means.mean() + edge, 0, 1)), np.nan_to_num(variance), deals),
            deals=int(deals),
        )
        for specials, (edge, variance, deals) in enumerate(zip(*found, strict=True))
        if deals
    ]
