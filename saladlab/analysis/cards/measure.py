"""The experiment behind card values: cards dealt at random, and what became of their holders."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import numpy as np

from saladlab.analysis.budget import affordable, new_job
from saladlab.analysis.cards.specials import tally_specials
from saladlab.bots.match import Match
from saladlab.engine.deck import Deck
from saladlab.engine.features import Feature
from saladlab.errors import located
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.stats.effects import Effects, effect_sums, effects, mean_effects
from saladlab.stats.intervals import critical_z
from saladlab.stats.pooling import pooled

USUAL_GAMES = 50_000
FREELY, IGNORED, PLAYED_FOR = WAYS = ("freely", "ignored", "played-for")  # in which a card may be played


def results_by_seat(chunk: Chunk) -> dict[str, np.ndarray]:
    """Each seat's share of the win in each game, and its margin over the rivals' mean if the game values by that."""
    results = {"win": chunk.by_seat("win")}
    if chunk.match.game.valuing.by_margin:
        standings = chunk.standings
        results["margin"] = standings - (standings.sum(axis=1, keepdims=True) - standings) / (chunk.match.players - 1)
    return results


def tally_values(chunk: Chunk) -> Tally:
    cards = chunk.tables["cards"]
    dealt = cards["turn"] == 0
    game, seat, card = cards["game"][dealt] - chunk.first, cards["seat"][dealt] - 1, cards["card"][dealt]
    tally = tally_specials(chunk)
    for name, result in results_by_seat(chunk).items():
        tally[f"{name}_by_seat"] = result.sum(axis=0)
        tally[f"{name}_by_card"] = effect_sums(result, game, seat, card, len(chunk.match.deck.catalogue))
    return tally


VALUES = Measure(tally_values, ("games", "seats", "cards"))


def win_effects(tally: Tally) -> Effects:
    """Of each card of the catalogue, against the average card."""
    return _effects(tally, "win")


def value_effects(tally: Tally) -> Effects:
    return _effects(tally, "margin" if "margin_by_seat" in tally else "win")


def _effects(tally: Tally, result: str) -> Effects:
    """In free play, plus what a plan gains with any card that is best played by one."""
    free = effects(tally[f"{result}_by_card"], tally[f"{result}_by_seat"] / tally["games"])
    if f"{result}_gains" not in tally:
        return free
    gains = mean_effects(tally[f"{result}_gains"])
    return Effects(free.values + gains.values, free.variances + gains.variances, free.deals)


def ways_played(job: Job) -> dict[str, str]:
    """By card id: the way of playing it that its value rests on."""
    ids = job.match.deck.ids
    codes = job.tally.get("played", np.zeros(len(ids), int))
    return {card: WAYS[code] for card, code in zip(ids, codes.tolist(), strict=True)}


def membership(deck: Deck, groups: Sequence[Collection[str]]) -> np.ndarray:
    """A row for each group of card ids, which marks them in the catalogue."""
    ids = deck.ids
    return np.array([[card in group for card in ids] for group in groups], bool).reshape(len(groups), len(ids))


def group_effects(
    jobs: Sequence[Job], groups: Sequence[Collection[str]], result: Callable[[Tally], Effects] = value_effects
) -> list[Effects]:
    """For each job, what these groups of card ids are worth against the average ordinary card."""
    deck = jobs[0].match.deck
    members = membership(deck, groups)
    ordinary = np.array([not card.is_special for card in deck.catalogue])
    return [pooled(result(job.tally), members, ordinary) for job in jobs]


def win_half_width(tally: Tally) -> float:
    """Of the least well known card's effect on win share."""
    variances = win_effects(tally).variances
    known = variances[np.isfinite(variances)]
    return float(critical_z() * np.sqrt(known.max())) if known.size else 1.0


def valuing_match(match: Match) -> Match:
    match.game.require(Feature.CARD_VALUES)
    valuing = replace(match, rules=match.game.valuing_rules(match.rules))
    with located(f"{match.players} players, with the extra card that measures values"):
        _ = valuing.setup
    return valuing


def experiment_for(job: Job, measures: tuple[Measure, ...]) -> Job:
    """The job that values cards: this same one, where its own deal is already the experiment."""
    match = valuing_match(job.match)
    if match != job.match:
        return Job((match,), measures, job.games)
    job.measures += measures
    return job


def valuing_jobs(scenario: Scenario, usual: int = USUAL_GAMES) -> list[Job]:
    matches = [valuing_match(match) for match in scenario.matches()]
    default = affordable(matches, usual)
    return [new_job(scenario, [match], [VALUES], default, win_half_width) for match in matches]
