"""Give me one page for the design meeting."""

from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer
from saladlab.analysis.entries import Row
from saladlab.analysis.measures.robustness import CheckWith, second_opinions, usual_bots
from saladlab.analysis.options import check_option, margin_option, pace_option, read_margin, read_pace
from saladlab.analysis.study import plan_studies, study
from saladlab.report.display import leading_findings, name_prefix
from saladlab.report.folder import ResultFolder, default_folder
from saladlab.report.styles import Presentation, SizeChoice
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings


@dataclass(frozen=True)
class Report:
    page: Path
    answers: list[Answer]

    def summary(self) -> Answer:
        """Every table and the leading findings, as one answer with the notes on each game's settings."""
        rows: dict[str, list[Row]] = {}
        for answer in self.answers:
            prefix = name_prefix(answer, self.answers)
            rows |= {prefix + name: table for name, table in answer.rows.items()}
        notes = [note for answer in self.answers if answer.question == "seats" for note in answer.notes]
        first, findings = self.answers[0], leading_findings(self.answers)
        return Answer("report", first.scenario, rows, findings, list(dict.fromkeys(notes)), first.games)


def write_report(
    source: Source,
    *others: Source,
    out: str | Path | None = None,
    force: bool = False,
    margin: float | str | None = None,
    seconds_per_turn: float | str | None = None,
    check_with: CheckWith = None,
    brief: bool = False,
    theme: str | None = None,
    size: SizeChoice | None = None,
    **settings: Unpack[Settings],
) -> Report:
    """Write a page on seats, length, scores, cards and drama, to `out` or a new folder under reports/.

    The first source of each game is described in full; other sources and variants are compared with it. Its seat
    and card findings are checked with the bots of `check_with`: by default `expert` and `casual`, or "none".
    """
    presentation = Presentation.read(brief, theme, size)
    scenarios = [open_source(each, **settings) for each in (source, *others)]
    tolerance, seconds = read_margin(margin), read_pace(seconds_per_turn)
    plans = plan_studies(scenarios)
    opinions = [second_opinions(plan[0], usual_bots(plan[0]) if check_with is None else check_with) for plan in plans]
    question = ["report", [scenario.identity for scenario in scenarios], tolerance, seconds]
    question += [second.identity for own in opinions for second in own]
    path = default_folder(scenarios[0].name, question) if out is None else out
    with Lab(settings) as lab, ResultFolder(path, question, force) as folder:
        answers = []
        for plan, own in zip(plans, opinions, strict=True):
            answers += study(lab, plan, tolerance, seconds, own)
        options = margin_option(tolerance) + pace_option(seconds) + check_option(check_with, opinions[0])
        folder.write(answers, scenarios[0].command("report", options, scenarios[1:]), presentation)
    return Report(folder.path / "index.html", answers)
