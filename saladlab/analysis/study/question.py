"""Everything that a report says about its sources, from one pass over the games."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from saladlab.analysis.answer import Answer
from saladlab.analysis.card_changes.question import with_card_changes
from saladlab.analysis.compare import question as compare
from saladlab.analysis.compare.stages import ComparisonPlan
from saladlab.analysis.metric_choice import read_metrics
from saladlab.analysis.study.description import Description
from saladlab.errors import InputError, pick
from saladlab.runs.lab import Lab
from saladlab.scenario.model import Scenario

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


class Study:
    """The first scenario in full, and how the others differ from it. `seconds` are the first with other bots."""

    def __init__(
        self, scenarios: Sequence[Scenario], margin: float, seconds: Sequence[Scenario], sections: Collection[str]
    ) -> None:
        self.scenarios = scenarios
        checking = seconds if {"seats", "cards"} & set(sections) else ()
        is_described, is_compared = set(sections) != {"compare"}, "compare" in sections and len(scenarios) > 1
        self.description = Description(scenarios[0], margin, checking, sections) if is_described else None
        self.comparison = ComparisonPlan(scenarios, margin, read_metrics(None, *scenarios)) if is_compared else None

    @property
    def most_work(self) -> float:
        return sum(part.most_work for part in (self.description, self.comparison) if part)

    def answers(self, lab: Lab, seconds_per_turn: float | None) -> list[Answer]:
        answers: list[Answer] = []
        if self.description:
            answers = self.description.answers(lab, seconds_per_turn)
            if not answers:
                raise InputError(" ".join(self.description.notes))
            answers[0] = replace(answers[0], notes=list(dict.fromkeys([*answers[0].notes, *self.description.notes])))
        if plan := self.comparison:
            baseline, *variants = self.scenarios
            compared = compare.QUESTION.answer(plan.play(lab), baseline, plan.jobs, others=variants)
            answers.append(with_card_changes(compared, lab))
        return answers
