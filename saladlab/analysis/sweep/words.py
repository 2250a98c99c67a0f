"""A sweep in sentences."""

import math
from collections.abc import Sequence

from saladlab.analysis.answer import Words
from saladlab.analysis.budget import USUAL_GAMES
from saladlab.analysis.entries import by_players
from saladlab.analysis.metrics import (
    LEAST_SHARE,
    UNFINISHED,
    prominent_metrics,
)
from saladlab.analysis.sweep.charts import sweep_plots
from saladlab.analysis.sweep.results import CARD_VALUE, ImpossibleCell, PlayedCell, Sweep, cell_name, figure_of
from saladlab.analysis.wording.phrases import points, rare_percent, seat_state, turns_text, value_text
from saladlab.engine.game import Game
from saladlab.stats.fairness import UNGRADED
from saladlab.words import counted, percent, span


def sweep_words(found: Sweep) -> Words:
    played = found.played
    findings = [f"{players} players: {_summary(found.game, own)}" for players, own in by_players(played).items()]
    if len(findings) > 1 and (charts := list(sweep_plots(found))):
        findings.insert(0, f"{charts[0].finding}.")
    undecided = sum(cell.grade == UNGRADED for cell in played)
    if undecided and min(cell.games for cell in played) < USUAL_GAMES:
        findings.append(f"The verdict is undecided in {counted(undecided, 'cell')}; more games (-n) would settle most.")
    if impossible := [cell for cell in found.cells if isinstance(cell, ImpossibleCell)]:
        example = f"{cell_name(impossible[0])}: {impossible[0].problem}"
        findings.append(f"{counted(len(impossible), 'cell')} could not be played, such as {example}")
    return Words(findings)


def _summary(game: Game, cells: Sequence[PlayedCell]) -> str:
    parts = []
    if valued := [cell for cell in cells if not math.isnan(figure_of(cell, CARD_VALUE).value)]:
        even = min(valued, key=lambda cell: abs(figure_of(cell, CARD_VALUE).value))
        value = value_text(game, figure_of(even, CARD_VALUE).value)
        parts.append(f"the card is nearest the average ({value}) at {cell_name(even)}")
    if decided := [cell for cell in cells if not math.isnan(cell.gap.value)]:
        parts.append(_gap_phrase(decided))
    parts.append(f"a typical game lasts {span((cell.turns.median.value for cell in cells), turns_text)} turns")
    for metric in prominent_metrics(game):
        values = [figure_of(cell, metric.name).value for cell in cells]
        if metric is UNFINISHED and max(values):
            worst = cells[values.index(max(values))]
            parts.append(f"{metric.words} peak at {rare_percent(max(values))}, at {cell_name(worst)}")
        elif metric.is_share and max(values) >= LEAST_SHARE:
            parts.append(f"{span(values, percent)} of games are {metric.words}")
    return f"{'; '.join(parts)}."


def _gap_phrase(cells: Sequence[PlayedCell]) -> str:
    best = min(cells, key=lambda cell: cell.gap.value)
    worst = max(cells, key=lambda cell: cell.gap.value)
    if best.gap.high < worst.gap.low:
        state = seat_state(best.verdict, best.grade)
        return (
            f"seats are most even at {cell_name(best)} (gap {points(best.gap.value)}, {state}) "
            f"and least at {cell_name(worst)} ({points(worst.gap.value)})"
        )
    return f"the seat gap does not clearly change ({100 * best.gap.value:.1f} to {points(worst.gap.value)})"
