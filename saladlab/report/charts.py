"""Charts by name. Each takes an `Answer` and returns a matplotlib Figure."""

from collections.abc import Iterator
from typing import TypeVar

from saladlab.analysis.answer import Answer
from saladlab.analysis.questions import (
    cards,
    compare,
    drama,
    endings,
    length,
    playtests,
    seats,
    skill,
    sweep,
    tournament,
    tune,
    tune_cards,
)
from saladlab.errors import InputError
from saladlab.report.canvas import Chart
from saladlab.report.drawing import draw

Numbers = TypeVar("Numbers")


def charts_for(answer: Answer) -> Iterator[tuple[str, Chart]]:
    """Each chart of any answer, with its file name."""
    for plot in answer.plots():
        yield plot.name, draw(answer, plot)


def _numbers(answer: Answer, kind: type[Numbers]) -> Numbers:
    if not isinstance(answer.numbers, kind):
        raise InputError(f"this chart is not drawn from a `{answer.question}` answer. charts_for gives those that are.")
    return answer.numbers


def seats_chart(answer: Answer) -> Chart:
    """Win share by seat, from `seats`."""
    return draw(answer, seats.seats_plot(_numbers(answer, seats.SeatOrder)))


def length_chart(answer: Answer) -> Chart:
    """The distribution of game length, from `length`."""
    return draw(answer, length.length_plot(_numbers(answer, length.Lengths)))


def scores_chart(answer: Answer) -> Chart:
    """The distribution of final standings, from a report."""
    return draw(answer, endings.scores_plot(_numbers(answer, endings.Endings)))


def cards_chart(answer: Answer, every_card: bool = False) -> Chart:
    """The strongest and weakest cards, or every card, from `cards`."""
    values = _numbers(answer, cards.CardValues)
    return draw(answer, cards.every_card_plot(values) if every_card else cards.cards_plot(values))


def families_chart(answer: Answer) -> Chart:
    """Card values pooled by family, from `cards`."""
    return draw(answer, cards.families_plot(_numbers(answer, cards.CardValues)))


def drama_chart(answer: Answer) -> Chart:
    """How often the leader after each lap goes on to win, from `drama`."""
    return draw(answer, drama.drama_plot(_numbers(answer, drama.Drama)))


def margins_chart(answer: Answer) -> Chart:
    """The distribution of winning margins, from `drama`."""
    return draw(answer, drama.margins_plot(_numbers(answer, drama.Drama)))


def compare_chart(answer: Answer) -> Chart:
    """Each variant's change from the baseline, from `compare`."""
    return draw(answer, compare.compare_plot(_numbers(answer, compare.Comparison)))


def sweep_chart(answer: Answer, metric: str = "gap", players: int | None = None) -> Chart:
    """One metric of `sweep`: curves for one axis, or a heat map of one player count for more."""
    return draw(answer, sweep.sweep_plot(_numbers(answer, sweep.Sweep), metric, players))


def tune_chart(answer: Answer) -> Chart:
    """Win share by seat before and after the fix, from `tune`."""
    return draw(answer, tune.tune_plot(_numbers(answer, tune.Tuning)))


def card_edits_chart(answer: Answer) -> Chart:
    """Card values before and after the edits, from `tune_cards`."""
    return draw(answer, tune_cards.card_edits_plot(_numbers(answer, tune_cards.CardTuning)))


def tournament_chart(answer: Answer) -> Chart:
    """Each bot's win share, from `tournament`."""
    return draw(answer, tournament.tournament_plot(_numbers(answer, tournament.Tournament)))


def matchups_chart(answer: Answer, players: int | None = None) -> Chart:
    """Who beats whom at one player count, from `tournament`."""
    return draw(answer, tournament.matchups_plot(_numbers(answer, tournament.Tournament), players))


def skill_chart(answer: Answer) -> Chart:
    """The stronger bot's odds by player count, from `skill`."""
    return draw(answer, skill.skill_plot(_numbers(answer, skill.Ladder)))


def playtests_chart(answer: Answer) -> Chart:
    """A table's wins by seat beside the simulation's, from `playtests`."""
    return draw(answer, playtests.playtests_plot(_numbers(answer, playtests.Playtests)))
