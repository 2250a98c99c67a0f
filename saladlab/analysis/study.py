"""Everything that a report says about its sources, from one pass over the games."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.analysis.answer import Answer
from saladlab.analysis.checks import plan_opinions, play_opinions, size_notes
from saladlab.analysis.measures.card_pools import POOLS
from saladlab.analysis.measures.card_uses import descriptive_measures
from saladlab.analysis.measures.card_values import VALUES, experiment_for
from saladlab.analysis.measures.leads import DRAMA
from saladlab.analysis.measures.lengths import CHOICES, LENGTH
from saladlab.analysis.measures.standings import SCORES, SEATS
from saladlab.analysis.measures.wins import WINS, has_turn_log, plan_jobs
from saladlab.analysis.options import pace_option
from saladlab.analysis.questions import cards, compare, drama, endings, length, seats
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.scenario.model import Scenario

USUAL_GAMES = 30_000


def plan_studies(scenarios: Sequence[Scenario]) -> list[list[Scenario]]:
    """The scenarios and their variants, grouped by game, each checked to be playable."""
    groups: dict[str, list[Scenario]] = {}
    for scenario in scenarios:
        groups.setdefault(scenario.game.name, []).extend([scenario, *scenario.variants.values()])
    plans = [compare.aligned(group) for group in groups.values()]
    for plan in plans:
        for scenario in plan:
            scenario.matches()
    return plans


def study(
    lab: Lab,
    scenarios: Sequence[Scenario],
    margin: float,
    seconds_per_turn: float | None,
    seconds: Sequence[Scenario] = (),
) -> list[Answer]:
    """The first scenario in full, and how the others differ from it. `seconds` are the first with other bots."""
    baseline = scenarios[0]
    measures = [SEATS, LENGTH, SCORES, *descriptive_measures(baseline)]
    if has_turn_log(baseline):
        measures += [CHOICES, DRAMA]
    jobs = plan_jobs(baseline, measures, USUAL_GAMES)
    experiments, problems = [], []
    try:
        planned = [experiment_for(job, (VALUES, POOLS) if seconds else (VALUES,)) for job in jobs]
        lab.check([*jobs, *planned])
        experiments = planned
    except InputError as error:
        problems.append(f"Card values are left out: {error}")
    lab.run(jobs)
    followed = jobs if has_turn_log(baseline) else [_following_the_lead(job) for job in jobs]
    try:
        lab.check(followed)
    except InputError as error:
        followed = []
        problems.append(f"Drama is left out: {error}")
    for job, experiment in zip(jobs, experiments, strict=False):
        experiment.games = job.done
    lab.run([*experiments, *followed])
    comparisons = [_comparison(lab, scenarios, margin)] if len(scenarios) > 1 else []
    opinions, left_out = play_opinions(lab, plan_opinions(seconds, [job.done for job in jobs], bool(experiments)))
    order = seats.answer_seats(baseline, jobs, margin, [(each.scenario, each.seats) for each in opinions])
    lengths = length.lengths_of(baseline, jobs, seconds_per_turn)
    answers = [
        replace(order, notes=[*order.notes, *problems, *left_out, *size_notes(opinions, jobs)]),
        length.QUESTION.answer(lengths, baseline, jobs, options=pace_option(seconds_per_turn)),
        endings.QUESTION.answer(endings.endings_of(baseline, jobs), baseline, jobs, command=baseline.command("report")),
    ]
    if experiments:
        values = cards.card_values(baseline, experiments, jobs)
        if opinions:
            pooled = [(each.scenario, each.cards) for each in opinions]
            values = cards.with_pools_checked(values, baseline, experiments, pooled)
        answers.append(cards.QUESTION.answer(values, baseline, [*experiments, *jobs]))
    if followed:
        answers.append(drama.QUESTION.answer(drama.drama_of(baseline, followed), baseline, followed))
    return [*answers, *comparisons]


def _comparison(lab: Lab, scenarios: Sequence[Scenario], margin: float) -> Answer:
    comparison, paired = compare.play_comparison(lab, scenarios, margin)
    return compare.QUESTION.answer(comparison, scenarios[0], paired, others=scenarios[1:])


def _following_the_lead(job: Job) -> Job:
    """Some of a finished job's games again, for the turns that its stored run lacks."""
    return replace(job, measures=(WINS, DRAMA), tally={}, games=min(job.done, USUAL_GAMES), precision=None)
