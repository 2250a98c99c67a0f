"""The files of a result: one offline page, a Markdown summary, charts and tables."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import jinja2

from saladlab.analysis.answer import Answer
from saladlab.report.canvas import render
from saladlab.report.charts import EVERY_CARD, charts_for
from saladlab.report.display import DETAIL, Shown, leading_findings, name_prefix, shown_tables
from saladlab.report.export import csv_bytes, table_csv
from saladlab.scenario.file import write_scenario
from saladlab.scenario.model import STAND_IN_NOTICE, Scenario
from saladlab.sheets.writer import to_csv
from saladlab.version import __version__
from saladlab.words import printable

QUESTIONS = {
    "seats": "Does going first matter?",
    "length": "Will it drag or stall?",
    "scores": "How do players end up?",
    "cards": "Which cards are too strong or dead?",
    "drama": "Is it decided by halfway?",
    "compare": "What changed?",
    "sweep": "How does it change across values?",
    "tune": "What is the smallest fix?",
    "tournament": "Which strategy wins?",
    "skill": "Is it just luck?",
    "playtests": "Does it match our table?",
}
TUNED_SCENARIO, TUNED_DECK = "tuned.toml", "deck.csv"
MOST_MARKDOWN_ROWS = 40
_MARKDOWN_MARKS = re.compile(r"[\\`*\[\]|#~$]|(?<![^\W_])_|_(?![^\W_])")


@dataclass(frozen=True)
class Picture:
    file: str
    finding: str
    svg: str  # base64
    tall: bool


@dataclass
class Section:
    anchor: str
    heading: str
    answer: Answer
    tables: list[Shown]
    notes: list[str]
    pictures: list[Picture] = field(default_factory=list)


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


def _tuned_files(tuned: Scenario) -> dict[str, bytes]:
    own_deck = tuned.deck != tuned.game.read_deck()
    files = {TUNED_SCENARIO: write_scenario(tuned, TUNED_DECK if own_deck else None).encode()}
    return files | ({TUNED_DECK: csv_bytes(to_csv(tuned.deck.rows()))} if own_deck else {})


def result_files(answers: Sequence[Answer], command: str) -> dict[str, bytes]:
    """Every file of the result folder, by its path within it."""
    files: dict[str, bytes] = {}
    sections = []
    told = {STAND_IN_NOTICE}  # it stands at the top
    for answer in answers:
        prefix = name_prefix(answer, answers)
        heading = f"{answer.scenario.game.title}: " * bool(prefix) + QUESTIONS[answer.question]
        notes = [note for note in answer.notes if note not in told]
        told.update(notes)
        section = Section(prefix + answer.question, heading, answer, shown_tables(answer), notes)
        files |= {f"tables/{prefix}{name}.csv": table_csv(rows) for name, rows in answer.rows.items() if rows}
        for name, figure in charts_for(answer):
            images = render(figure) | {"csv": table_csv(figure.rows)}
            files |= {f"charts/{prefix}{name}.{kind}": data for kind, data in images.items()}
            svg = base64.b64encode(images["svg"]).decode()
            section.pictures.append(Picture(f"charts/{prefix}{name}.png", figure.finding, svg, name == EVERY_CARD))
        if answer.question == "tune":
            files |= _tuned_files(answer.others[0])
        sections.append(section)
    scenarios = {each.name: each for answer in answers for each in (answer.scenario, *answer.others)}
    first = answers[0].scenario
    games = " and ".join(dict.fromkeys(answer.scenario.game.title for answer in answers))
    name = games if first.name == first.game.name or name_prefix(answers[0], answers) else first.name
    context = {
        "title": f"{name}: {'balance report' if len(answers) > 1 else sections[0].heading}",
        "subtitle": f"{games}; {answers[0].sample}; bots {answers[0].bot_names}.",
        "findings": leading_findings(answers) if len(answers) > 1 else [],
        "stand_in": STAND_IN_NOTICE if any(answer.stand_in for answer in answers) else "",
        "sections": sections,
        "scenarios": list(scenarios.values()),
        "command": command,
        "fence": "`" * max(3, *(len(run) + 1 for run in re.findall("`*", command))),
        "version": __version__,
        "detail": DETAIL,
        "most_rows": MOST_MARKDOWN_ROWS,
    }
    for file, template in (("index.html", "page.html"), ("summary.md", "summary.md")):
        files[file] = (_templates().get_template(template).render(context) + "\n").encode()
    return files
