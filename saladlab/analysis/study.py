"""Everything that a report says about its sources, from one pass over the games."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.analysis.answer import Answer
from saladlab.analysis.measures.card_values import VALUES, valuing_match
from saladlab.analysis.measures.wins import has_turn_log, plan_jobs
from saladlab.analysis.questions.cards import answer_cards, descriptive_measures
from saladlab.analysis.questions.compare import aligned, answer_comparison
from saladlab.analysis.questions.drama import DRAMA, answer_drama
from saladlab.analysis.questions.length import CHOICES, LENGTH, answer_length
from saladlab.analysis.questions.scores import SCORES, answer_scores
from saladlab.analysis.questions.seats import SEATS, answer_seats
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.scenario.model import Scenario

USUAL_GAMES = 30_000


def plan_studies(scenarios: Sequence[Scenario]) -> list[list[Scenario]]:
    """The scenarios and their variants, grouped by game, each checked to be playable."""
    groups: dict[str, list[Scenario]] = {}
    for scenario in scenarios:
        groups.setdefault(scenario.game.name, []).extend([scenario, *scenario.variants.values()])
    plans = [aligned(group) for group in groups.values()]
    for plan in plans:
        for scenario in plan:
            scenario.matches()
    return plans


def study(lab: Lab, scenarios: Sequence[Scenario], margin: float, seconds_per_turn: float | None) -> list[Answer]:
    """The first scenario in full, and how the others differ from it."""
    baseline = scenarios[0]
    measures = [SEATS, LENGTH, SCORES, *descriptive_measures(baseline)]
    jobs = plan_jobs(baseline, [*measures, *[CHOICES, DRAMA] * has_turn_log(baseline)], USUAL_GAMES)
    experiments, problem = [], ""
    try:
        experiments = [_experiment(job) for job in jobs]
    except InputError as error:
        problem = f"Card values are left out: {error}"
    lab.run(jobs)
    followed = (
        jobs
        if has_turn_log(baseline)
        else [
            replace(job, measures=(job.measures[0], DRAMA), tally={}, games=min(job.done, USUAL_GAMES), precision=None)
            for job in jobs
        ]
    )
    for job, experiment in zip(jobs, experiments, strict=False):
        experiment.games = job.done
    lab.run([*experiments, *followed])
    answers = [
        answer_seats(baseline, jobs, margin),
        answer_length(baseline, jobs, seconds_per_turn),
        answer_scores(baseline, jobs),
    ]
    answers += [answer_cards(baseline, experiments, jobs)] if experiments else []
    answers.append(answer_drama(baseline, followed))
    answers[0].notes += [problem] if problem else []
    return [*answers, answer_comparison(lab, scenarios)] if len(scenarios) > 1 else answers


def _experiment(job: Job) -> Job:
    """The job that values cards: this same one, where its own deal is already the experiment."""
    match = valuing_match(job.match)
    if match != job.match:
        return Job((match,), (VALUES,), job.games)
    job.measures += (VALUES,)
    return job
