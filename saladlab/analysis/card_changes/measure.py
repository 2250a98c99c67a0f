"""Valuing the cards of a baseline and of each variant whose deck differs."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.analysis.budget import affordable, new_job
from saladlab.analysis.card_changes.matching import deck_difference
from saladlab.analysis.card_changes.results import DeckEdits, deck_edits
from saladlab.analysis.cards.best_play import add_best_play
from saladlab.analysis.cards.measure import VALUES, valuing_match, win_half_width
from saladlab.analysis.cards.results import CardValues, card_values
from saladlab.engine.features import Feature
from saladlab.runs.lab import Lab
from saladlab.scenario.model import Scenario

TOTAL_GAMES = 100_000  # of each deck, over all player counts
TOTAL_GAMES_BY_WINS = 250_000  # a win or a loss tells less than a margin
BUDGET_MICROSECONDS = 20e6  # of one core, for all the decks


def edits_of(lab: Lab, scenarios: Sequence[Scenario]) -> list[DeckEdits]:
    """The first scenario is the baseline. No game is played unless a card is changed or added."""
    baseline, *variants = scenarios
    if Feature.CARD_VALUES not in baseline.game.features:
        return []
    differences = [(variant, deck_difference(baseline.deck, variant.deck)) for variant in variants]
    edited = [(variant, difference) for variant, difference in differences if difference.pairs]
    if not edited:
        return []
    sides = [baseline, *(variant for variant, _ in edited)]
    total = TOTAL_GAMES if baseline.game.valuing.by_margin else TOTAL_GAMES_BY_WINS
    matches = [valuing_match(match) for side in sides for match in side.matches()]
    games = affordable(matches, total // len(baseline.player_counts), BUDGET_MICROSECONDS)
    before, *afters = (
        _values(lab, replace(side, games=baseline.games, precision=baseline.precision), games) for side in sides
    )
    found = [deck_edits(variant.name, own, before, after) for (variant, own), after in zip(edited, afters, strict=True)]
    return [edits for edits in found if edits.groups]


def _values(lab: Lab, scenario: Scenario, games: int) -> CardValues:
    jobs = [new_job(scenario, [valuing_match(match)], [VALUES], games, win_half_width) for match in scenario.matches()]
    lab.run(jobs)
    add_best_play(lab, jobs)
    return card_values(jobs, jobs)
