"""One scenario's seats, length, scores, cards and drama, from one pass over its games."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from saladlab.analysis.answer import Answer
from saladlab.analysis.budget import is_size_open
from saladlab.analysis.cards import question as cards
from saladlab.analysis.cards.best_play import add_best_play, check_best_play
from saladlab.analysis.cards.measure import VALUES, experiment_for
from saladlab.analysis.cards.results import card_values
from saladlab.analysis.cards.second_opinions import with_pools_checked
from saladlab.analysis.cards.usage import descriptive_measures
from saladlab.analysis.drama import question as drama
from saladlab.analysis.drama.measure import DRAMA
from saladlab.analysis.drama.results import drama_of
from saladlab.analysis.endings import question as endings
from saladlab.analysis.length import question as length
from saladlab.analysis.length.results import lengths_of
from saladlab.analysis.measures.lengths import CHOICES, LENGTH
from saladlab.analysis.measures.standings import SCORES, SEATS
from saladlab.analysis.measures.wins import WINS, first_stages, has_turn_log, plan_jobs
from saladlab.analysis.options import pace_option
from saladlab.analysis.seats import question as seats
from saladlab.analysis.seats.measure import unsettled_seats
from saladlab.analysis.stages import in_stages, most_work, play_until_settled
from saladlab.analysis.study import second_opinions as checks
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.scenario.model import Scenario

USUAL_GAMES = 30_000
LATER_STAGES_MICROSECONDS = 6e6  # of one core, for the first bot's seats


class Description:
    """Plans its games when it is made. None are played for sections that were not asked for."""

    def __init__(
        self, scenario: Scenario, margin: float, seconds: Sequence[Scenario], sections: Collection[str]
    ) -> None:
        self.scenario, self.margin, self.seconds, self.sections = scenario, margin, seconds, sections
        self.notes: list[str] = []  # on what was left out
        measures = [SEATS, LENGTH, SCORES, *descriptive_measures(scenario)]
        if has_turn_log(scenario):
            measures += [CHOICES, DRAMA]
        self.jobs = plan_jobs(scenario, measures, checks.USUAL_GAMES if seconds else USUAL_GAMES)
        self.experiments: list[Job] = []
        try:
            self.experiments = [experiment_for(job, (VALUES,)) for job in self.jobs if "cards" in sections]
        except InputError as error:
            self._leave_out_cards(error)
        if "seats" in sections:
            self._stage_seats()
        self.budget = most_work(self.jobs, 0) + LATER_STAGES_MICROSECONDS

    def _stage_seats(self) -> None:
        """The first stage is no smaller than the other sections need."""
        for job, first in zip(self.jobs, first_stages(self.jobs, self.margin, usual=0), strict=True):
            if is_size_open(self.scenario, job.match.players):
                in_stages(job, max(first, job.games))

    def _leave_out_cards(self, error: InputError) -> None:
        self.experiments = []
        self.notes.append(f"Card values are left out: {error}")

    def _plan_checks(self) -> checks.Checking:
        sized = [job for job in self.jobs if not is_size_open(self.scenario, job.match.players)]
        opinions = [checks.opinion_of(each, "seats" in self.sections, bool(self.experiments)) for each in self.seconds]
        return checks.plan_checks(opinions, {job.match.players: job.games for job in sized}, self.margin)

    @property
    def most_work(self) -> float:
        experiments = [job for job in self.experiments if job not in self.jobs]
        return most_work(self.jobs, self.budget) + most_work(experiments, 0) + self._plan_checks().most_work

    def answers(self, lab: Lab, seconds_per_turn: float | None) -> list[Answer]:
        scenario, jobs = self.scenario, self.jobs
        followed = self._play_first_bot(lab)
        checking = self._plan_checks()  # only now is it known how many games a precision takes
        if "seats" in self.sections:
            checking.settle_seats(lab, jobs, self.margin)
        valued = [self._cards(lab, checking)] if self.experiments else []
        self.notes[:0] = dict.fromkeys(job.notice for job in [*self.experiments, *followed] if job.notice)
        self.notes += [opinion.problem for opinion in checking.opinions if opinion.problem]
        opinions = [(each.scenario, each.seats) for each in checking.played if each.seats]
        lengths, ends = lengths_of(scenario, jobs, seconds_per_turn), endings.endings_of(scenario, jobs)
        answers = [
            seats.answer_seats(scenario, jobs, self.margin, opinions),
            length.QUESTION.answer(lengths, scenario, jobs, options=pace_option(seconds_per_turn)),
            endings.QUESTION.answer(ends, scenario, jobs, command=scenario.command("report")),
            *valued,
        ]
        if followed:
            answers.append(drama.QUESTION.answer(drama_of(scenario, followed), scenario, followed))
        return [answer for answer in answers if answer.question in self.sections]

    def _play_first_bot(self, lab: Lab) -> list[Job]:
        """Returns the jobs that follow the lead, for drama."""
        try:
            lab.check([*self.jobs, *self.experiments])
        except InputError as error:
            self._leave_out_cards(error)
        play_until_settled(lab.run, self.jobs, lambda: unsettled_seats([self.jobs], self.margin), self.budget)
        for job, experiment in zip(self.jobs, self.experiments, strict=False):
            if not job.stages:
                experiment.games = job.done
        followed = self._following_the_lead(lab) if "drama" in self.sections else []
        lab.run([*self.experiments, *followed])
        return followed

    def _following_the_lead(self, lab: Lab) -> list[Job]:
        """Where a stored run lacks its turns, some of its games are played again."""
        if has_turn_log(self.scenario):
            return self.jobs
        again = [Job(job.matches, (WINS, DRAMA), min(job.done, USUAL_GAMES), job.runs) for job in self.jobs]
        try:
            lab.check(again)
        except InputError as error:
            self.notes.append(f"Drama is left out: {error}")
            return []
        return again

    def _cards(self, lab: Lab, checking: checks.Checking) -> Answer:
        add_best_play(lab, self.experiments)
        values = card_values(self.experiments, self.jobs)
        checking.settle_cards(lab, values)
        if opinions := [(each.scenario, each.cards) for each in checking.played]:
            for _, jobs in opinions:
                check_best_play(lab, jobs, self.experiments)
            values = with_pools_checked(values, self.scenario, self.experiments, opinions)
        return cards.QUESTION.answer(
            replace(values, scenario=self.scenario), self.scenario, [*self.experiments, *self.jobs]
        )
