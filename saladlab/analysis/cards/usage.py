"""What happened to cards in ordinary play. These figures describe; they do not show what a card causes."""

import math
from collections.abc import Sequence

import numpy as np

from saladlab.analysis.measures.wins import has_turn_log
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario


def tally_holdings(chunk: Chunk) -> Tally:
    cards, size = chunk.tables["cards"], len(chunk.match.deck.catalogue)
    wins = chunk.by_seat("win")[cards["game"] - chunk.first, cards["seat"] - 1]
    tally = {"held": np.bincount(cards["card"], minlength=size), "held_wins": np.bincount(cards["card"], wins, size)}
    if column := chunk.match.game.card_points_column:
        tally["held_points"] = np.bincount(cards["card"], cards[column], size)
    return tally


def tally_picks(chunk: Chunk) -> Tally:
    size = len(chunk.match.deck.catalogue)
    picks, chances = chunk.match.game.card_uses(chunk.tables["turns"], chunk.tables["cards"], size)
    return {"picks": picks, "chances": chances}


def descriptive_measures(scenario: Scenario) -> list[Measure]:
    measures = [Measure(tally_holdings, ("seats", "cards"))]
    if has_turn_log(scenario):
        measures.append(Measure(tally_picks, ("turns", "cards")))
    return measures


def ratios(tallies: Sequence[Tally], members: np.ndarray, part: str, whole: str) -> list[float | None]:
    """One tally over another, for each row of `members`, which marks a group's cards. None if not tallied."""
    if part not in tallies[0]:
        return [None] * len(members)
    parts = members @ np.sum([tally[part] for tally in tallies], axis=0)
    wholes = members @ np.sum([tally[whole] for tally in tallies], axis=0)
    return np.where(wholes > 0, parts / np.maximum(wholes, 1), math.nan).tolist()
