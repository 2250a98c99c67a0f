"""The best that a player can make of a card: playing it freely, ignoring it, or playing for it.

A game in which the card is dealt is played freely, and then again with its owner bound to a plan (common random
numbers). A plan is chosen on one seed, and what it gains is measured on another and added to the card's value.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from saladlab.analysis.budget import fresh_seed
from saladlab.analysis.cards.measure import FREELY, IGNORED, PLAYED_FOR, WAYS, results_by_seat, ways_played
from saladlab.analysis.metrics import RESULT_TABLES
from saladlab.bots.bot import Bot, PlanStep
from saladlab.bots.match import Match
from saladlab.bots.plans.planbook import spell_names
from saladlab.bots.registry import RANDOM
from saladlab.bots.runner import MatchRunner
from saladlab.games.patterns import patterns
from saladlab.games.uneven_kinds import cards_at_table
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job, Lab
from saladlab.runs.tally import Tally
from saladlab.stats.effects import FEWEST_DEALS, mean_effects, moments
from saladlab.stats.intervals import critical_z

PLAN_OPTIONS = {IGNORED: "blank", PLAYED_FOR: "play-for"}
MOST_DEALS = 1200  # of one pattern, at one player count
DEALS_PER_GAME = 1 / 3  # of all the patterns tried, for each game of the experiment
PILOT_SHARE = 1 / 4  # of the deals, after which a plan that trails is dropped
PILOT_LEAD = 0.5  # in standard errors
LEAST_GAIN = 1 / 3  # of the least value worth a flag


@dataclass(frozen=True)
class PlanTrial:
    """One way of playing the cards of one pattern."""

    codes: tuple[int, ...]  # of the cards
    way: str
    games: int  # as many as deal them often enough


def unfamiliar_cards(match: Match) -> set[str]:
    """The ids of the cards whose pattern no built-in card has."""
    familiar = {card.pattern_key for card in match.game.read_deck().catalogue}
    return {card.id for card in match.deck.cards if card.pattern_key not in familiar}


def add_best_play(lab: Lab, experiments: Sequence[Job], ids: Collection[str] | None = None) -> None:
    """Add to each finished job's tally what a plan surely gains with these cards, or else with the unfamiliar ones."""
    for job in filter(_can_follow_plans, experiments):
        tried = unfamiliar_cards(job.match) if ids is None else ids
        trials = _trials(job, dict.fromkeys(tried, tuple(PLAN_OPTIONS)))
        _measure(lab, job, _chosen(lab, job, trials, critical_z(max(len(trials), 1))))


def check_best_play(lab: Lab, again: Sequence[Job], experiments: Sequence[Job]) -> None:
    """Offer a second bot the plans that the first one chose. Its games are few, so any lead decides."""
    for job, first in zip(again, experiments, strict=True):
        if _can_follow_plans(job):
            plans = {card: (way,) for card, way in ways_played(first).items() if way != FREELY}
            _measure(lab, job, _chosen(lab, job, _trials(job, plans), lead=0))


def _can_follow_plans(job: Job) -> bool:
    game = job.match.game
    has_steps = game.planbook and all(option in game.planbook.options for option in PLAN_OPTIONS.values())
    can_think = not any(bot.script or bot.kind == RANDOM for bot in job.match.bots)
    return bool(has_steps and game.valuing.by_margin and can_think and job.done)


def _trials(job: Job, ways: Mapping[str, tuple[str, ...]]) -> list[PlanTrial]:
    """`ways` are by card id, and the same for twins."""
    ids, in_play = job.match.deck.ids, {card.id for card in cards_at_table(job.match)}
    tried = in_play.intersection(ways)
    groups = [tuple(code for code in pattern.places if ids[code] in tried) for pattern in patterns(job.match.deck)]
    groups = [codes for codes in groups if codes]
    deals = min(max(DEALS_PER_GAME * job.done / max(len(groups), 1), FEWEST_DEALS), MOST_DEALS)
    dealt = job.tally["win_by_card"][:, 0, 2:].sum(axis=1)
    return [
        PlanTrial(codes, way, math.ceil(deals * job.done / max(dealt[list(codes)].sum(), 1)))
        for codes in groups
        for way in ways[ids[codes[0]]]
    ]


def _chosen(lab: Lab, job: Job, trials: Sequence[PlanTrial], lead: float) -> list[PlanTrial]:
    """For each pattern, the plan that gains most, of those that lead free play by `lead` standard errors."""
    pilots = [replace(trial, games=math.ceil(PILOT_SHARE * trial.games)) for trial in trials]
    _, leads = _gains(lab, job.match, pilots)
    hopefuls = [trial for trial, own in zip(trials, leads, strict=True) if own > min(PILOT_LEAD, lead)]
    gains, leads = _gains(lab, job.match, hopefuls)
    least = LEAST_GAIN * job.match.game.valuing.least
    winners = [place for place in np.argsort(gains) if leads[place] > lead and gains[place] >= least]
    return list({hopefuls[place].codes: hopefuls[place] for place in winners}.values())


def _gains(lab: Lab, match: Match, trials: Sequence[PlanTrial]) -> tuple[np.ndarray, np.ndarray]:
    """Each plan's mean gain in margin over free play, and the same in standard errors."""
    if not trials:
        return np.zeros(0), np.zeros(0)
    found = mean_effects(_play(lab, match, trials)["margin_gains"].sum(axis=1))
    return found.values, found.values / found.errors


def _measure(lab: Lab, job: Job, chosen: Sequence[PlanTrial]) -> None:
    if not chosen:
        return
    tally = _play(lab, replace(job.match, seed=fresh_seed(job.match.seed)), chosen)
    played = np.zeros(len(job.match.deck.catalogue), int)
    for trial in chosen:
        played[list(trial.codes)] = WAYS.index(trial.way)
    job.tally |= {name: tally[name].sum(axis=0) for name in ("margin_gains", "win_gains")} | {"played": played}


def _play(lab: Lab, match: Match, trials: Sequence[PlanTrial]) -> Tally:
    """No bot disturbs the deal, so the quickest one finds the games that deal the cards."""
    scouting = match.with_bots([Bot(RANDOM, RANDOM)] * match.players)
    measure = Measure(_Replays(match, tuple(trials)).tally, (*RESULT_TABLES, "cards"))
    job = Job((scouting,), (measure,), max(trial.games for trial in trials))
    lab.run([job], remember=False)
    return job.tally


@dataclass(frozen=True)
class _Replays:
    match: Match
    trials: tuple[PlanTrial, ...]

    def tally(self, scouted: Chunk) -> Tally:
        """By trial and card: the moments of what the plan gained for the card's owner."""
        cards = scouted.tables["cards"]
        dealt = cards["turn"] == 0
        deals = np.unique(np.column_stack([cards["game"], cards["seat"] - 1, cards["card"]])[dealt], axis=0)
        own = [deals[np.isin(deals[:, 2], trial.codes) & (deals[:, 0] <= trial.games)] for trial in self.trials]
        games = np.unique(np.concatenate(own)[:, 0])
        runner = MatchRunner(self.match, len(games), RESULT_TABLES)
        for game in games.tolist():
            runner.play_games(game, 1)
        free = results_by_seat(Chunk(self.match, 0, len(games), runner.logged()))
        tally = {f"{name}_gains": np.zeros((len(own), len(self.match.deck.catalogue), 3)) for name in free}
        for place, (trial, rows) in enumerate(zip(self.trials, own, strict=True)):
            for code in np.unique(rows[:, 2]).tolist():
                game, seat, _ = rows[rows[:, 2] == code].T
                for name, result in self._with_plan(runner, trial.way, code, game, seat).items():
                    tally[f"{name}_gains"][place, code] = moments(result - free[name][games.searchsorted(game), seat])
        return tally

    def _with_plan(self, free: MatchRunner, way: str, code: int, games: np.ndarray, seats: np.ndarray) -> Tally:
        """The owner's results in these games. Binding a plan is slow, so one binding moves from seat to seat."""
        step = PlanStep(PLAN_OPTIONS[way], spell_names([self.match.deck.ids[code]]))
        bound = self.match.with_bots([bot.following((step,)) for bot in self.match.bots])
        runner = MatchRunner(bound, len(games), RESULT_TABLES)
        followers = runner.bots.copy()
        for game, seat in zip(games.tolist(), seats.tolist(), strict=True):
            runner.bots[:] = free.bots
            runner.bots[seat] = followers[seat]
            runner.play_games(game, 1)
        results = results_by_seat(Chunk(self.match, 0, len(games), runner.logged()))
        return {name: result[np.arange(len(games)), seats] for name, result in results.items()}
