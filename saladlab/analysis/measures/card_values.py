"""The experiment behind card values: cards dealt at random, and what became of their holders."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from saladlab.analysis.measures.sizing import affordable, new_job
from saladlab.bots.match import Match
from saladlab.engine.deck import Deck
from saladlab.errors import located
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.stats.effects import Effects, effect_sums, effects
from saladlab.stats.intervals import critical_z

USUAL_GAMES = 50_000


def families(deck: Deck) -> list[str]:
    return list(dict.fromkeys(card.family for card in deck.catalogue))


def tally_values(chunk: Chunk) -> Tally:
    deck = chunk.match.deck
    names = families(deck)
    family = np.array([names.index(each.family) for each in deck.catalogue])
    return tally_groups(chunk, {"card": np.arange(len(deck.catalogue)), "family": family})


def tally_groups(chunk: Chunk, groupings: Mapping[str, np.ndarray]) -> Tally:
    """A grouping gives each card of the catalogue its group's number."""
    cards = chunk.tables["cards"]
    dealt = cards["turn"] == 0
    game, seat, card = cards["game"][dealt] - chunk.first, cards["seat"][dealt] - 1, cards["card"][dealt]
    results = {"win": chunk.by_seat("win")}
    if chunk.match.game.valuing.by_margin:
        standings = chunk.standings
        results["margin"] = standings - (standings.sum(axis=1, keepdims=True) - standings) / (chunk.match.players - 1)
    tally = {}
    for name, result in results.items():
        tally[f"{name}_by_seat"] = result.sum(axis=0)
        for by, groups in groupings.items():
            tally[f"{name}_by_{by}"] = effect_sums(result, game, seat, groups[card], int(groups.max()) + 1)
    return tally


VALUES = Measure(tally_values, ("games", "seats", "cards"))


def win_effects(tally: Tally, by: str = "card") -> Effects:
    return effects(tally[f"win_by_{by}"], tally["win_by_seat"] / tally["games"])


def value_effects(tally: Tally, by: str = "card") -> Effects:
    if "margin_by_seat" not in tally:
        return win_effects(tally, by)
    return effects(tally[f"margin_by_{by}"], tally["margin_by_seat"] / tally["games"])


def win_half_width(tally: Tally) -> float:
    """Of the least well known card's effect on win share."""
    variances = win_effects(tally).variances
    known = variances[np.isfinite(variances)]
    return float(critical_z() * np.sqrt(known.max())) if known.size else 1.0


def valuing_match(match: Match) -> Match:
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
