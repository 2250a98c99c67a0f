"""The files of a result: one offline page, a Markdown summary, charts and tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import jinja2

from saladlab.analysis.answer import Answer
from saladlab.report.display import Shown, leading_findings, name_prefix, shown_tables, with_game
from saladlab.report.export import csv_bytes, table_csv
from saladlab.report.pictures import Picture, brief_pictures, page_pictures
from saladlab.report.styles import BRIEF_FILE, PAGE_FILE, Presentation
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
    tables: list[Shown]
    notes: list[str]
    pictures: list[Picture]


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
    environment.filters["md"] = markdown_text
    return environment


def _data_files(answer: Answer, prefix: str) -> dict[str, bytes]:
    files = {f"tables/{prefix}{name}.csv": table_csv(rows) for name, rows in answer.rows.items() if rows}
    for file in answer.files():
        files[file.name] = csv_bytes(file.text) if file.name.endswith(".csv") else file.text.encode(errors="replace")
    return files


def _context(sections: Sequence[Section], command: str) -> dict[str, object]:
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
        "title": f"{name}: {'balance report' if is_report else first.title}",
        "subtitle": f"{games}; {first.sample}; bots {first.bot_names}." if first.games else f"{games}.",
        "findings": leading_findings(answers) if is_report else [],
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
        heading = with_game(answer.title, answer, answers)
        sections.append(Section(prefix + answer.question, heading, answer, shown_tables(answer), notes, pictures))
    context = _context(sections, command) | {"theme": presentation.theme}
    templates = {PAGE_FILE: "page.html", "summary.md": "summary.md"}
    if presentation.brief:
        brief = answers[0].brief()
        context |= {
            "brief": brief,
            "question": brief.question or answers[0].title,
            "basis": answers[0].basis,
            "pictures": brief_pictures(answers[0], brief.charts, presentation.theme),
        }
        templates[BRIEF_FILE] = "brief.html"
    for file, template in templates.items():
        files[file] = (_templates().get_template(template).render(context) + "\n").encode()
    return files
