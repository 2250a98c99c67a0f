"""The files of a result: one offline page, a Markdown summary, charts and tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import jinja2

from saladlab.analysis.answer import Answer
from saladlab.analysis.wording.diagrams import Diagram, stage_of
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.engine.features import Feature
from saladlab.engine.position import Position
from saladlab.report.brief import brief_context
from saladlab.report.diagrams import DiagramPainter
from saladlab.report.display import ShownTable, highlights_of, name_prefix, shown_tables, summaries, with_game
from saladlab.report.export import csv_bytes, table_csv
from saladlab.report.pictures import Picture, notebook_pictures, page_pictures
from saladlab.report.styles import BRIEF_FILE, LIGHT, PAGE_FILE, Presentation
from saladlab.scenario.model import STAND_IN_NOTICE
from saladlab.version import __version__
from saladlab.words import printable

MOST_MARKDOWN_ROWS = 40
_MARKDOWN_MARKS = re.compile(r"[\\`*\[\]|#~$]|(?<![^\W_])_|_(?![^\W_])")


@dataclass(frozen=True)
class Section:
    anchor: str
    heading: str
    answer: Answer
    notes: list[str]
    pictures: list[Picture]

    @cached_property
    def summary(self) -> Summary:
        """A question without a summary is led by its first finding."""
        summary = self.answer.in_short()
        if self.answer.has_summary:
            return summary
        lead = Point(" ".join(highlights_of(self.answer)[:1]))
        return Summary(points=[lead], played=summary.played, warnings=summary.warnings)

    @property
    def said(self) -> list[str]:
        return [sentence for point in self.summary.points for sentence in point.sentences]

    @property
    def rest(self) -> list[str]:
        return [finding for finding in self.answer.findings if finding not in self.said]

    @property
    def legend(self) -> list[str]:
        return [note for note in self.notes if note in self.answer.legend]

    @cached_property
    def tables(self) -> list[ShownTable]:
        return shown_tables(self.answer)


def markdown_text(text: object) -> str:
    escaped = _MARKDOWN_MARKS.sub(r"\\\g<0>", printable(str(text)).replace("\n", " "))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("://", "&#58;//")


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("saladlab.report"),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.filters["md"] = markdown_text
    return environment


def _data_files(answer: Answer, prefix: str) -> dict[str, bytes]:
    files = {f"tables/{prefix}{name}.csv": table_csv(rows) for name, rows in answer.rows.items() if rows}
    for file in answer.files():
        files[file.name] = csv_bytes(file.text) if file.name.endswith(".csv") else file.text.encode(errors="replace")
    return files


def _context(sections: Sequence[Section], command: str, presentation: Presentation) -> dict[str, object]:
    """What the templates are filled from."""
    answers = [section.answer for section in sections]
    first, is_report = answers[0], len(answers) > 1
    scenarios = {each.name: each for answer in answers for each in (answer.scenario, *answer.others)}
    titles = list(dict.fromkeys(answer.scenario.game.title for answer in answers))
    games = " and ".join(titles)
    has_own_name = len(titles) == 1 and first.scenario.name != first.scenario.game.name
    name = first.scenario.name if has_own_name else games
    longest_ticks = max(map(len, re.findall("`*", command)))
    return {
        "title": presentation.title or f"{name}: {'balance report' if is_report else first.title}",
        "note": presentation.note,
        "theme": presentation.theme,
        "painter": DiagramPainter(presentation.theme),
        "unfolded": presentation.details,
        "is_report": is_report,
        "summaries": summaries(answers) if is_report else [sections[0].summary],
        "stand_in": STAND_IN_NOTICE if any(answer.stand_in for answer in answers) else "",
        "sections": sections,
        "scenarios": list(scenarios.values()),
        "command": command,
        "fence": "`" * max(3, longest_ticks + 1),
        "version": __version__,
        "most_rows": MOST_MARKDOWN_ROWS,
    }


def result_files(answers: Sequence[Answer], command: str, presentation: Presentation) -> dict[str, bytes]:
    """Every file of the result folder, by its path within it."""
    files: dict[str, bytes] = {}
    sections = []
    told = {STAND_IN_NOTICE}  # it stands at the top
    for answer in answers:
        prefix = name_prefix(answer, answers)
        pictures, chart_files = page_pictures(answer, prefix, presentation)
        files |= _data_files(answer, prefix) | chart_files
        notes = [note for note in answer.notes if note not in told]
        told.update(notes)
        sections.append(
            Section(prefix + answer.question, with_game(answer.title, answer, answers), answer, notes, pictures)
        )
    context = _context(sections, command, presentation)
    files |= {PAGE_FILE: _filled("page.html", context), "summary.md": _filled("summary.md", context)}
    if presentation.brief:
        drawn = [picture for section in sections for picture in section.pictures]
        files[BRIEF_FILE] = _filled("brief.html", context | brief_context(answers, command, presentation, drawn))
    return files


def _filled(template: str, context: dict[str, object]) -> bytes:
    return (_templates().get_template(template).render(context) + "\n").encode()


def notebook_html(answer: Answer) -> str:
    """One section of the page, with no script."""
    section = Section(answer.question, answer.title, answer, answer.notes, notebook_pictures(answer, LIGHT))
    return _filled("notebook.html", {"section": section, "painter": DiagramPainter(LIGHT)}).decode()


def position_html(position: Position) -> str | None:
    """For a notebook, which falls back on text if the game has no pictures."""
    if Feature.PICTURES not in position.config.game.features:
        return None
    diagram = Diagram(finding=stage_of(position), position=position)
    return _filled("position.html", {"diagram": diagram, "painter": DiagramPainter(LIGHT)}).decode()
