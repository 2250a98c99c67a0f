"""The games with which a report checks its seat and card findings, within a set cost."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from saladlab.analysis.budget import Demand, allocate
from saladlab.analysis.cards.measure import VALUES, experiment_for
from saladlab.analysis.cards.results import CardValues
from saladlab.analysis.cards.second_opinions import leaves_named_cards_open
from saladlab.analysis.measures.standings import SEATS
from saladlab.analysis.measures.wins import WINS, games_to_grade
from saladlab.analysis.seats.measure import unsettled_seats
from saladlab.analysis.stages import in_stages, most_work, play_until_settled
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.scenario.model import Scenario

USUAL_GAMES = 15_000  # of the first bot at each player count, which leaves time for the checks
# Nominal microseconds of one core, for all the second bots. They grow in step with more games than usual.
SEATS_MICROSECONDS = 36e6
CARDS_MICROSECONDS = 20e6
CARD_LOOKS = 3
ROUND_TO = 10


@dataclass(eq=False)
class Opinion:
    """One second bot's jobs, by player count. Where the deal is the experiment, one job is in both lists."""

    scenario: Scenario
    seats: list[Job]
    cards: list[Job]
    problem: str = ""  # why it could not be played

    @property
    def jobs(self) -> list[Job]:
        return list(dict.fromkeys([*self.seats, *self.cards]))


@dataclass
class Checking:
    """Plays the second opinions until they are settled. The cards get what the seats leave of their budget."""

    opinions: list[Opinion]
    seats_budget: float
    cards_budget: float

    @property
    def played(self) -> list[Opinion]:
        return [opinion for opinion in self.opinions if not opinion.problem]

    @property
    def most_work(self) -> float:
        jobs = [job for opinion in self.opinions for job in opinion.jobs]
        return most_work(jobs, self.seats_budget + self.cards_budget)

    def settle_seats(self, lab: Lab, first: Sequence[Job], margin: float) -> None:
        """`first` are the first bot's jobs, which play no further here."""

        def unsettled() -> list[Job]:
            by_bot = [first, *(opinion.seats for opinion in self.played)]
            return [job for job in unsettled_seats(by_bot, margin) if job not in first]

        jobs = [job for opinion in self.opinions for job in opinion.seats]
        self.seats_budget = play_until_settled(partial(self._run, lab), jobs, unsettled, self.seats_budget)

    def settle_cards(self, lab: Lab, values: CardValues) -> None:
        def unsettled() -> list[Job]:
            doubtful = [opinion for opinion in self.played if leaves_named_cards_open(values, opinion.cards)]
            return sorted((job for opinion in doubtful for job in opinion.cards), key=lambda job: job.microseconds)

        jobs = [job for opinion in self.played for job in opinion.cards]
        play_until_settled(partial(self._run, lab), jobs, unsettled, self.seats_budget + self.cards_budget)

    def _run(self, lab: Lab, jobs: Sequence[Job]) -> None:
        """A bot that cannot play must not cost the report its other opinions."""
        for opinion in self.played:
            try:
                _check_same_rules(opinion)
                lab.run([job for job in opinion.jobs if job in jobs])
            except InputError as error:
                opinion.problem = f"The check with {opinion.scenario.describe_bots()} is left out: {error}"


def opinion_of(second: Scenario, with_seats: bool, with_cards: bool) -> Opinion:
    seats = [Job((match,), (WINS, SEATS), 0) for match in second.matches()]
    cards = [experiment_for(job, (VALUES,)) for job in seats if with_cards]
    return Opinion(second, seats if with_seats else [], cards)


def plan_checks(opinions: list[Opinion], sizes: Mapping[int, int], margin: float) -> Checking:
    """`sizes` are the games asked of the first bot by player count, if any were. No second bot exceeds them."""
    growth = max([USUAL_GAMES, *sizes.values()]) / USUAL_GAMES
    most = {job: sizes.get(job.match.players, math.inf) for opinion in opinions for job in opinion.jobs}
    seats = [job for opinion in opinions for job in opinion.seats]
    wanted = [min(growth * games_to_grade(job.match.players, margin), most[job]) for job in seats]
    for job, first in zip(seats, _shared_out(growth * SEATS_MICROSECONDS, seats, wanted), strict=True):
        in_stages(job, first, most=most[job])
    cards = [job for job in most if job not in seats]
    wanted = [min(growth * USUAL_GAMES, most[job]) for job in cards]
    first_stage = growth * CARDS_MICROSECONDS / 2 ** (CARD_LOOKS - 1)
    for job, first in zip(cards, _shared_out(first_stage, cards, wanted), strict=True):
        in_stages(job, first, CARD_LOOKS, most[job])
    return Checking(opinions, growth * SEATS_MICROSECONDS, growth * CARDS_MICROSECONDS)


def _shared_out(budget: float, jobs: Sequence[Job], wanted: Sequence[float]) -> list[int]:
    """Neyman allocation: time goes as the root of a game's cost, and a game tells more the more seats it has."""
    demands = [
        Demand(job.microseconds, math.sqrt(job.microseconds / job.match.players), most)
        for job, most in zip(jobs, wanted, strict=True)
    ]
    return allocate(budget, demands, lambda games: int(games) // ROUND_TO * ROUND_TO)


def _check_same_rules(opinion: Opinion) -> None:
    """Or a change in the rules would pass for one in the play."""
    run = opinion.scenario.run
    for job in opinion.jobs if run else ():
        stored, today = run.manifest.fingerprints.get(job.match.players, {}), job.match.fingerprint
        if stored.get("rules", today["rules"]) != today["rules"]:
            raise InputError("the code of the rules has changed since the run was played.")
