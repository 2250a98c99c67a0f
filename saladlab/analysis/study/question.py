"""Everything that a report says about its sources, from one pass over the games."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from saladlab.analysis.answer import Answer
from saladlab.analysis.cards import question as cards
from saladlab.analysis.cards.measure import VALUES, experiment_for
from saladlab.analysis.cards.results import card_values
from saladlab.analysis.cards.second_opinions import with_pools_checked
from saladlab.analysis.cards.usage import descriptive_measures
from saladlab.analysis.compare import question as compare
from saladlab.analysis.drama import question as drama
from saladlab.analysis.drama.measure import DRAMA
from saladlab.analysis.drama.results import drama_of
from saladlab.analysis.endings import question as endings
from saladlab.analysis.length import question as length
from saladlab.analysis.length.results import lengths_of
from saladlab.analysis.measures.lengths import CHOICES, LENGTH
from saladlab.analysis.measures.standings import SCORES, SEATS
from saladlab.analysis.measures.wins import WINS, has_turn_log, plan_jobs
from saladlab.analysis.options import pace_option
from saladlab.analysis.seats import question as seats
from saladlab.analysis.study import second_opinions as checks
from saladlab.errors import InputError, pick
from saladlab.runs.lab import Job, Lab
from saladlab.scenario.model import Scenario

USUAL_GAMES = 30_000
SECTIONS = ("compare", "seats", "length", "scores", "cards", "drama")  # a variant comes first


def read_sections(typed: str | Sequence[str] | None) -> list[str]:
    """'cards,seats' or a list of names."""
    if typed is None:
        return list(SECTIONS)
    text = typed if isinstance(typed, str) else ",".join(map(str, typed))
    names = [pick("section", name, SECTIONS) for name in re.findall(r"[^,;\s]+", text)]
    if not names:
        raise InputError(f"the list of sections is empty. Choose from: {', '.join(SECTIONS)}.")
    return list(dict.fromkeys(names))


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
    sections: Collection[str] = SECTIONS,
) -> list[Answer]:
    """The first scenario in full, and how the others differ from it. `seconds` are the first with other bots."""
    answers: list[Answer] = []
    if set(sections) != {"compare"}:
        checking = seconds if {"seats", "cards"} & set(sections) else ()
        answers, problems = _described(lab, scenarios[0], margin, seconds_per_turn, checking, sections)
        answers = [answer for answer in answers if answer.question in sections]
        if not answers:
            raise InputError(" ".join(problems))
        answers[0] = replace(answers[0], notes=list(dict.fromkeys([*answers[0].notes, *problems])))
    if "compare" in sections and len(scenarios) > 1:
        answers.append(_comparison(lab, scenarios, margin))
    return answers


def _described(
    lab: Lab,
    baseline: Scenario,
    margin: float,
    seconds_per_turn: float | None,
    seconds: Sequence[Scenario],
    sections: Collection[str],
) -> tuple[list[Answer], list[str]]:
    """The answers, and notes on what was left out or cut short. No games are played for sections not asked for."""
    measures = [SEATS, LENGTH, SCORES, *descriptive_measures(baseline)]
    if has_turn_log(baseline):
        measures += [CHOICES, DRAMA]
    jobs = plan_jobs(baseline, measures, checks.USUAL_GAMES if seconds else USUAL_GAMES)
    experiments, problems = [], []
    try:
        valued = jobs if "cards" in sections else []
        planned = [experiment_for(job, (VALUES,)) for job in valued]
        lab.check([*jobs, *planned])
        experiments = planned
    except InputError as error:
        problems.append(f"Card values are left out: {error}")
    lab.run(jobs)
    followed = jobs if "drama" in sections else []
    if not has_turn_log(baseline):
        followed = [_following_the_lead(job) for job in followed]
    try:
        lab.check(followed)
    except InputError as error:
        followed = []
        problems.append(f"Drama is left out: {error}")
    for job, experiment in zip(jobs, experiments, strict=False):
        experiment.games = job.done
    lab.run([*experiments, *followed])
    sizes = [job.done for job in jobs]
    opinions, left_out = checks.play_opinions(lab, checks.plan_opinions(seconds, sizes, bool(experiments)))
    lengths = lengths_of(baseline, jobs, seconds_per_turn)
    answers = [
        seats.answer_seats(baseline, jobs, margin, [(each.scenario, each.seats) for each in opinions]),
        length.QUESTION.answer(lengths, baseline, jobs, options=pace_option(seconds_per_turn)),
        endings.QUESTION.answer(endings.endings_of(baseline, jobs), baseline, jobs, command=baseline.command("report")),
    ]
    if experiments:
        values = card_values(experiments, jobs)
        if opinions:
            pooled = [(each.scenario, each.cards) for each in opinions]
            values = with_pools_checked(values, baseline, experiments, pooled)
        answers.append(cards.QUESTION.answer(values, baseline, [*experiments, *jobs]))
    if followed:
        answers.append(drama.QUESTION.answer(drama_of(baseline, followed), baseline, followed))
    notices = dict.fromkeys(job.notice for job in [*experiments, *followed] if job.notice)
    return answers, [*notices, *problems, *left_out, *checks.size_notes(opinions, jobs)]


def _comparison(lab: Lab, scenarios: Sequence[Scenario], margin: float) -> Answer:
    comparison, paired = compare.play_comparison(lab, scenarios, margin)
    return compare.QUESTION.answer(comparison, scenarios[0], paired, others=scenarios[1:])


def _following_the_lead(job: Job) -> Job:
    """Some of a finished job's games again, for the turns that its stored run lacks."""
    return replace(job, measures=(WINS, DRAMA), tally={}, games=min(job.done, USUAL_GAMES), precision=None)
