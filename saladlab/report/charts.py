"""Charts by name. Each takes an `Answer`, or a `Position`, and returns a matplotlib Figure.

All take `title`, `size` ("page", "slide", "phone" or inches) and `theme` ("light" or "dark"), or draw on your `ax`.
"""

from collections.abc import Iterator
from typing import Any, TypeVar, Unpack

from matplotlib.figure import Figure

from saladlab.analysis.advise.charts import moves_plot
from saladlab.analysis.advise.results import Advice
from saladlab.analysis.answer import Answer
from saladlab.analysis.cards import charts as card_plots
from saladlab.analysis.cards.results import CardValues
from saladlab.analysis.compare.charts import compare_plot
from saladlab.analysis.compare.results import Comparison
from saladlab.analysis.drama.charts import drama_plot, margins_plot
from saladlab.analysis.drama.results import Drama
from saladlab.analysis.endings import question as endings
from saladlab.analysis.fix.charts import first_choice_plot, menu_plot
from saladlab.analysis.fix.results import Menu
from saladlab.analysis.handicap.charts import handicap_charts
from saladlab.analysis.handicap.results import Handicaps
from saladlab.analysis.length.charts import length_plot
from saladlab.analysis.length.results import Lengths
from saladlab.analysis.playtests.charts import playtests_plot
from saladlab.analysis.playtests.results import Playtests
from saladlab.analysis.review.charts import review_plot
from saladlab.analysis.review.results import Review
from saladlab.analysis.seats.charts import seats_plot
from saladlab.analysis.seats.results import SeatOrder
from saladlab.analysis.skill.charts import skill_plot
from saladlab.analysis.skill.results import Ladder
from saladlab.analysis.strategy import charts as guide_charts
from saladlab.analysis.strategy.results import Guide
from saladlab.analysis.sweep.charts import sweep_plot
from saladlab.analysis.sweep.results import Sweep
from saladlab.analysis.tournament.charts import matchups_plot, tournament_plot
from saladlab.analysis.tournament.results import Tournament
from saladlab.analysis.tune.charts import tune_plot
from saladlab.analysis.tune.results import Tuning
from saladlab.analysis.tune_cards.charts import card_edits_plot
from saladlab.analysis.tune_cards.results import CardTuning
from saladlab.analysis.wording.diagrams import BEST, PLAYED, Diagram, MarkedMove, stage_of
from saladlab.bots.advice.typed import TypedPosition
from saladlab.engine.position import Position
from saladlab.errors import InputError
from saladlab.report.drawing import ChartOptions, draw, titled_chart
from saladlab.report.figure import Chart
from saladlab.report.styles import SizeChoice, read_size, read_theme
from saladlab.words import counted

Numbers = TypeVar("Numbers")


def charts_for(
    answer: Answer, *, size: SizeChoice | None = None, theme: str | None = None
) -> Iterator[tuple[str, Chart]]:
    """Each chart of any answer, with its file name."""
    for plot in answer.plots():
        yield plot.name, titled_chart(answer, plot, read_theme(theme), read_size(size))


def _numbers(answer: Answer, kind: type[Numbers]) -> Numbers:
    if not isinstance(answer.numbers, kind):
        raise InputError(f"this chart is not drawn from a `{answer.question}` answer. charts_for gives those that are.")
    return answer.numbers


def seats_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """Win share by seat, from `seats`."""
    return draw(answer, seats_plot(_numbers(answer, SeatOrder)), **options)


def length_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """The distribution of game length, from `length`."""
    return draw(answer, length_plot(_numbers(answer, Lengths)), **options)


def scores_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """The distribution of final standings, from a report."""
    return draw(answer, endings.scores_plot(_numbers(answer, endings.Endings)), **options)


def cards_chart(answer: Answer, every_card: bool = False, **options: Unpack[ChartOptions]) -> Figure:
    """The deck by pattern, or every card, from `cards`."""
    values = _numbers(answer, CardValues)
    return draw(answer, card_plots.every_card_plot(values) if every_card else card_plots.cards_plot(values), **options)


def cards_by_players_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """A heat map of pattern by player count, from `cards`."""
    return draw(answer, card_plots.counts_plot(_numbers(answer, CardValues)), **options)


def specials_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """Win share by how many specials were dealt, from `cards`."""
    return draw(answer, card_plots.specials_plot(_numbers(answer, CardValues)), **options)


def families_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """Card values pooled by family, from `cards`."""
    return draw(answer, card_plots.families_plot(_numbers(answer, CardValues)), **options)


def drama_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """How often the leader after each lap goes on to win, from `drama`."""
    return draw(answer, drama_plot(_numbers(answer, Drama)), **options)


def review_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """Each seat's chance to win through one game, from `review`."""
    return draw(answer, review_plot(_numbers(answer, Review)), **options)


def margins_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """The distribution of winning margins, from `drama`."""
    return draw(answer, margins_plot(_numbers(answer, Drama)), **options)


def compare_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """Each variant's seats before and after, and its price, from `compare`."""
    return draw(answer, compare_plot(_numbers(answer, Comparison)), **options)


def sweep_chart(
    answer: Answer, metric: str = "gap", players: int | None = None, **options: Unpack[ChartOptions]
) -> Figure:
    """One metric of `sweep`: curves for one axis, or a heat map of one player count for more."""
    return draw(answer, sweep_plot(_numbers(answer, Sweep), metric, players), **options)


def tune_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """Win share by seat before and after the fix, from `tune`."""
    return draw(answer, tune_plot(_numbers(answer, Tuning)), **options)


def fix_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """The gap that each remedy leaves, with its price, from `fix`."""
    menu = _numbers(answer, Menu)
    if not menu.options:
        raise InputError("this answer has no remedy to draw. fix_seats_chart shows its seats.")
    return draw(answer, menu_plot(menu), **options)


def fix_seats_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """Win share by seat before and after the first choice, from `fix`."""
    return draw(answer, first_choice_plot(_numbers(answer, Menu)), **options)


def card_edits_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """Each pattern before and after the edits, from `tune_cards`."""
    return draw(answer, card_edits_plot(_numbers(answer, CardTuning)), **options)


def tournament_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """Each bot's win share, from `tournament`."""
    return draw(answer, tournament_plot(_numbers(answer, Tournament)), **options)


def matchups_chart(answer: Answer, players: int | None = None, **options: Unpack[ChartOptions]) -> Figure:
    """Who beats whom at one player count, from `tournament`."""
    return draw(answer, matchups_plot(_numbers(answer, Tournament), players), **options)


def handicap_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """Who wins with each handicap, at the first player count, from `handicap`."""
    return draw(answer, handicap_charts(_numbers(answer, Handicaps))[0], **options)


def skill_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """The stronger bot's odds by player count, from `skill`."""
    return draw(answer, skill_plot(_numbers(answer, Ladder)), **options)


def playtests_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """A table's wins by seat beside the simulation's, from `playtests`."""
    return draw(answer, playtests_plot(_numbers(answer, Playtests)), **options)


def moves_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """The best moves' chances to win, from `advise`."""
    return draw(answer, moves_plot(_numbers(answer, Advice)), **options)


def timing_chart(answer: Answer, players: int | None = None, **options: Unpack[ChartOptions]) -> Figure:
    """What getting each pattern is worth in each phase at one player count, from `strategy`."""
    return draw(answer, guide_charts.timing_plot(_numbers(answer, Guide).at(players)), **options)


def holding_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """Whether to play or hold each special in each phase, from `strategy`."""
    return draw(answer, guide_charts.holding_plot(_numbers(answer, Guide)), **options)


def pairs_chart(answer: Answer, players: int | None = None, **options: Unpack[ChartOptions]) -> Figure:
    """The pairs of cards that help or clash most at one player count, from `strategy`."""
    return draw(answer, guide_charts.pairs_plot(_numbers(answer, Guide).at(players)), **options)


def overlaps_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """What two cards add together, by how they overlap, from `strategy`."""
    return draw(answer, guide_charts.overlaps_plot(_numbers(answer, Guide)), **options)


def habits_chart(answer: Answer, **options: Unpack[ChartOptions]) -> Figure:
    """What each rule of thumb costs, from `strategy`."""
    return draw(answer, guide_charts.habits_plot(_numbers(answer, Guide)), **options)


def position_chart(
    position: Position, best: Any = None, played: Any = None, all_hands: bool = False, **options: Unpack[ChartOptions]
) -> Figure:
    """The table as the mover sees it, or with `all_hands` face up. `best` and `played` are legal moves to mark."""
    if not isinstance(position, Position):
        raise InputError("position_chart takes a Position. diagram_chart draws those on an answer's page.")
    if all_hands and isinstance(position, TypedPosition):
        raise InputError("a position file gives only what the mover can see. Leave out all_hands.")
    marks = [(BEST, best, True), (PLAYED, played, False)]
    moves = [MarkedMove(label, position, position.code(move), good) for label, move, good in marks if move is not None]
    diagram = Diagram(finding=stage_of(position), position=position, moves=moves, all_hands=all_hands)
    return draw(None, diagram.with_whole_key(), **options)


def diagram_chart(answer: Answer, number: int = 1, **options: Unpack[ChartOptions]) -> Figure:
    """A position on an answer's page: that of `advise`, a mistake of `review` or an example of `strategy`."""
    diagrams = answer.diagrams()
    if number not in range(1, len(diagrams) + 1):
        raise InputError(f"there is no position {number}: this answer shows {counted(len(diagrams), 'position')}.")
    return draw(None, diagrams[number - 1].with_whole_key(), **options)
