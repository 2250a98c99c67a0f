"""What stands on the one printed page, of one answer or of a whole report."""

import math
from collections.abc import Sequence
from unicodedata import east_asian_width

from saladlab.analysis.answer import Answer
from saladlab.analysis.entries import grouped
from saladlab.analysis.wording.plots import Plot
from saladlab.analysis.wording.summary import MOST_CHARTS, Summary, closing_lines, opening_lines
from saladlab.report.display import summaries, with_game
from saladlab.report.pictures import Picture, brief_pictures
from saladlab.report.styles import Presentation

LARGEST_PRINT = 10.5  # points
PAGE_INCHES, MOST_TEXT_INCHES = 9.8, 4.6  # text that would fill more is set smaller
LETTERS_AN_INCH = 520  # down the page
LETTERS_A_BREAK = 70  # what ending a paragraph costs


def _charts(answers: Sequence[Answer], told: Sequence[Summary]) -> list[tuple[Answer, Plot]]:
    """Two games get one chart each."""
    by_game = grouped(answers, lambda answer: answer.scenario.game).values()
    most = MOST_CHARTS if len(told) == 1 else 1
    charts = [
        (own[0], plot) for own, summary in zip(by_game, told, strict=True) for plot in (summary.charts or ())[:most]
    ]
    return charts[:MOST_CHARTS]


def _text_inches(paragraphs: Sequence[str]) -> float:
    """Roughly how much of the page they fill in the largest print."""
    letters = sum(2 if east_asian_width(letter) in "WF" else 1 for text in paragraphs for letter in text)
    return (letters + LETTERS_A_BREAK * len(paragraphs)) / LETTERS_AN_INCH


def brief_context(
    answers: Sequence[Answer], command: str, presentation: Presentation, drawn: Sequence[Picture]
) -> dict[str, object]:
    """What the brief's template needs besides what the page's does."""
    told = summaries(answers)
    charts = _charts(answers, told)
    question = presentation.title or (told[0].question if len(told) == 1 else "How do these games play?")
    paragraphs = [question, question, presentation.note, command]
    paragraphs += [line.text for each in told for line in (*opening_lines(each), *closing_lines(each)) if line.text]
    paragraphs += [point.claim for each in told for point in each.points]  # again, since they are large and bold
    paragraphs += [f"{plot.finding} {plot.key}" for _, plot in charts]
    inches = _text_inches(paragraphs)
    pictures = brief_pictures(charts, presentation.theme, PAGE_INCHES - min(inches, MOST_TEXT_INCHES), drawn)
    titles = [with_game(plot.finding, answer, answers) for answer, plot in charts]
    return {
        "summaries": told,
        "question": question,
        "pictures": list(zip(titles, pictures, strict=False)),
        # Text takes room as the square of its size.
        "print_size": round(LARGEST_PRINT * min(1, math.sqrt(MOST_TEXT_INCHES / inches)), 1),
    }
