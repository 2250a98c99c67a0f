"""What can I change?"""

from dataclasses import dataclass
from typing import Unpack

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.entries import Entry
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.options import describe, show_value
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.words import listing


@dataclass(frozen=True, kw_only=True)
class HouseRule(Entry):
    rule: str
    value: str
    default: str
    values: str
    help: str


@dataclass(frozen=True)
class RuleBook:
    scenario: Scenario
    rules: list[HouseRule]


def rules(source: Source, **settings: Unpack[Settings]) -> Answer:
    """Every house rule with its value, default, range and meaning. Table: `rules`."""
    scenario = open_source(source, **settings)
    values = dict(scenario.rule_model(**scenario.rule_values())) | scenario.progressions()
    listed = [
        HouseRule(
            rule=name,
            value=rule.show(values[name]),
            default=rule.show(rule.default),
            values=rule.allowed,
            help=rule.help,
        )
        for name, rule in describe(scenario.rule_model).items()
    ]
    return QUESTION.answer(RuleBook(scenario, listed), scenario)


def _words(book: RuleBook) -> Words:
    findings = [f"{book.scenario.game.title} has {len(book.rules)} house rules. Change one with --rule NAME=VALUE."]
    for name, changes in book.scenario.game.presets.items():
        if changes:
            settings = listing(f"{rule}={show_value(value)}" for rule, value in changes.items())
            findings.append(f"--preset {name} sets {settings}.")
    return Words(findings)


def _summary(book: RuleBook) -> Summary:
    claim, *presets = _words(book).findings
    return Summary(
        points=[Point(claim)],
        background=list(map(Point, presets)),
        background_heading="Ready-made sets of rules",
        table="rules",
        next_step="To see what a change does",
        next_command=speech.next_command(book.scenario, "compare", "--rule", "NAME=VALUE"),
    )


def _tables(book: RuleBook) -> list[Table]:
    columns = [Column("rule"), Column("value"), Column("values"), Column("help", heading="Meaning")]
    return [Table("rules", book.rules, "House rules", columns)]


QUESTION = Question("rules", "What can I change?", _words, _tables, summary=_summary)
