"""What stands on the one printed page, of one answer or of a whole report."""

import math
from collections.abc import Sequence
from dataclasses import replace
from unicodedata import east_asian_width

from saladlab.analysis.answer import Answer, Brief
from saladlab.analysis.entries import grouped
from saladlab.analysis.wording.plots import Plot
from saladlab.report.display import with_game
from saladlab.report.pictures import brief_pictures
from saladlab.report.styles import Theme

LARGEST_PRINT = 10.5  # points
PAGE_INCHES, MOST_TEXT_INCHES = 9.8, 4.6  # text that would fill more is set smaller
LETTERS_AN_INCH = 520  # down the page
LETTERS_A_BREAK = 70  # what ending a paragraph costs


def _of_report(answers: Sequence[Answer]) -> tuple[Brief, list[tuple[Answer, Plot]]]:
    """The first section makes the case, and each of the others gets a line. A second game gets a chart too."""
    first, *others = answers
    brief = first.brief()
    charts = [(first, plot) for plot in brief.charts]
    compared = {answer.scenario.game for answer in answers if answer.others}
    lines = []
    for game, own in grouped(others, lambda answer: answer.scenario.game).items():
        lines += [with_game(answer.brief().answer, answer, answers) for answer in own if answer.others]
        described = [answer.brief().answer for answer in own if not answer.others]
        if game in compared and described:
            lines.append(with_game(f"Without the change: {' '.join(described)}", own[0], answers))
        else:
            lines += [with_game(sentence, own[0], answers) for sentence in described]
    if rivals := [answer for answer in others if answer.scenario.game is not first.scenario.game]:
        charts[1:] = [(rivals[0], plot) for plot in rivals[0].brief().charts[:1]]
    brief = replace(brief, answer=with_game(brief.answer, first, answers), details=[*brief.details, *lines])
    return brief, charts


def _text_inches(paragraphs: Sequence[str]) -> float:
    """Roughly how much of the page they fill in the largest print."""
    letters = sum(2 if east_asian_width(letter) in "WF" else 1 for text in paragraphs for letter in text)
    return (letters + LETTERS_A_BREAK * len(paragraphs)) / LETTERS_AN_INCH


def brief_context(answers: Sequence[Answer], command: str, theme: Theme) -> dict[str, object]:
    """What the brief's template needs besides what the page's does."""
    brief, charts = _of_report(answers)
    question = brief.question or answers[0].title
    bases = [own[0].basis for own in grouped(answers, lambda answer: answer.scenario.game).values()]
    large = [question, brief.answer]
    paragraphs = [
        *large,
        *large,
        answers[0].scenario.name,
        answers[0].bot_names,
        brief.price,
        brief.certainty,
        *brief.details,
    ]
    paragraphs += [*(f"{plot.finding} {plot.key}" for _, plot in charts), *bases, command]
    inches = _text_inches(paragraphs)
    pictures = brief_pictures(charts, theme, PAGE_INCHES - min(inches, MOST_TEXT_INCHES))
    titles = [with_game(plot.finding, answer, answers) for answer, plot in charts]
    return {
        "brief": brief,
        "question": question,
        "pictures": list(zip(titles, pictures, strict=False)),
        "bases": bases,
        # Text takes room as the square of its size.
        "print_size": round(LARGEST_PRINT * min(1, math.sqrt(MOST_TEXT_INCHES / inches)), 1),
    }
