"""Give me one page for the design meeting."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain
from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer
from saladlab.analysis.entries import Row, grouped
from saladlab.analysis.exploit.quick import with_quick_search_first
from saladlab.analysis.measures.robustness import CheckWith, second_opinions, usual_bots
from saladlab.analysis.options import check_option, margin_option, pace_option, read_margin, read_pace
from saladlab.analysis.study.question import SECTIONS, Study, plan_studies, read_sections
from saladlab.errors import InputError
from saladlab.report.display import leading_findings, name_prefix, with_game
from saladlab.report.folder import ResultFolder, default_folder
from saladlab.report.styles import PAGE_FILE, Presentation, SizeChoice
from saladlab.runs.lab import Lab
from saladlab.runs.progress import planned
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings


@dataclass(frozen=True)
class Report:
    page: Path
    answers: list[Answer]
    sections: Sequence[str] = SECTIONS

    def in_order(self) -> list[Answer]:
        """As the page has them: game by game, and within a game in the order of the sections."""
        by_game = grouped(self.answers, lambda answer: answer.scenario.game)
        ordered = [sorted(own, key=lambda answer: self.sections.index(answer.question)) for own in by_game.values()]
        ordered.sort(key=lambda own: self.sections.index(own[0].question))
        return [answer for own in ordered for answer in own]

    def _repr_html_(self) -> str:
        """Notebooks call this."""
        headings = [escape(with_game(answer.title, answer, self.answers)) for answer in self.in_order()]
        parts = [answer._repr_html_() for answer in self.in_order()]
        return "".join(f"<h3>{heading}</h3>{part}" for heading, part in zip(headings, parts, strict=True))

    def summary(self) -> Answer:
        """Every table and the leading findings, as one answer with the notes on each game's settings."""
        rows: dict[str, list[Row]] = {}
        for answer in self.answers:
            prefix = name_prefix(answer, self.answers)
            rows |= {prefix + name: table for name, table in answer.rows.items()}
        by_game = grouped(self.answers, lambda answer: answer.scenario.game)
        notes = [note for own in by_game.values() for note in own[0].notes]
        parts = self.in_order()
        first, findings = parts[0], leading_findings(parts)
        return Answer("report", first.scenario, rows, findings, list(dict.fromkeys(notes)), first.games, parts=parts)


def write_report(
    source: Source,
    *others: Source,
    out: str | Path | None = None,
    force: bool = False,
    margin: float | str | None = None,
    seconds_per_turn: float | str | None = None,
    check_with: CheckWith = None,
    sections: str | Sequence[str] | None = None,
    brief: bool = False,
    theme: str | None = None,
    size: SizeChoice | None = None,
    details: bool = False,
    title: str | None = None,
    note: str | None = None,
    **settings: Unpack[Settings],
) -> Report:
    """Write a page on seats, length, scores, cards and drama, to `out` or a new folder under reports/.

    The first source of each game is described in full; other sources and variants are compared with it. Its seat
    and card findings are checked with the bots of `check_with`: by default `expert` and `casual`, or "none".
    `sections` picks from and orders compare, seats, length, scores, cards and drama. `brief`, `theme`, `size`,
    `details`, `title` and `note` are as for `save`.
    """
    presentation = Presentation.read(brief, theme, size, details, title, note)
    scenarios = [open_source(each, **settings) for each in (source, *others)]
    tolerance, seconds = read_margin(margin), read_pace(seconds_per_turn)
    plans, chosen = plan_studies(scenarios), read_sections(sections)
    if sections is not None and "compare" in chosen and all(len(plan) == 1 for plan in plans):
        raise InputError("the compare section needs a second source, or [variants] in the scenario.")
    opinions = [second_opinions(plan[0], usual_bots(plan[0]) if check_with is None else check_with) for plan in plans]
    question = ["report", [scenario.identity for scenario in scenarios], tolerance, seconds]
    question += [second.identity for own in opinions for second in own]
    question += [f"without {name}" for name in SECTIONS if name not in chosen]
    path = default_folder(scenarios[0].name, question) if out is None else out
    studies = [Study(plan, tolerance, own, chosen) for plan, own in zip(plans, opinions, strict=True)]
    with Lab(settings) as lab, ResultFolder(path, question, force) as folder:
        lab.precompiler.expect(chain(scenarios, *opinions))
        with planned(sum(study.most_work for study in studies)):
            studied = [study.answers(lab, seconds) for study in studies]
        answers = []
        for plan, own in zip(plans, studied, strict=True):
            answers += with_quick_search_first(own, chosen, plan, check_with, settings)
        options = margin_option(tolerance) + pace_option(seconds) + check_option(check_with, opinions[0])
        if sections is not None:
            options += ["--sections", ",".join(chosen)]
        report = Report(folder.path / PAGE_FILE, answers, chosen)
        folder.write(report.in_order(), scenarios[0].command("report", options, scenarios[1:]), presentation)
    return report
