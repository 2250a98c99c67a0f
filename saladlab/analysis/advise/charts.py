"""The chart of each move's chance to win, and the position with the best one marked."""

from saladlab.analysis.advise.results import Advice
from saladlab.analysis.advise.words import headline
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.diagrams import BEST, Diagram, MarkedMove, stage_of

MOST_CHARTED = 12
LINE_HEIGHT = 0.34  # inches


def moves_plot(advice: Advice) -> plots.Dots:
    shown = advice.moves[:MOST_CHARTED]
    groups = (
        ("The best, or about as good", plots.Look(plots.BLUE, size=7), True),
        ("Worse", plots.Look(plots.GREY, "s"), False),
    )
    series = []
    for label, look, is_close in groups:
        if places := [place for place, each in enumerate(shown) if (each.loss.low <= 0) == is_close]:
            series.append(plots.Series([shown[place].win_chance for place in places], label, look, places))
    key = "The ending is solved exactly." if advice.ranking.solved else "Whiskers are 95% ranges."
    if len(shown) < len(advice.moves):
        key += f" These are the best {len(shown)} of {len(advice.moves)} moves."
    return plots.Dots(
        name="moves",
        finding=headline(advice),
        key=key,
        entries=shown,
        labels=[each.move for each in shown],
        series=series,
        axis_label="Chance to win (%)",
        scale=plots.PERCENT,
        height=1.2 + LINE_HEIGHT * len(shown),
    )


def best_move_diagrams(advice: Advice) -> list[Diagram]:
    position = advice.ranking.position
    best = MarkedMove(BEST, position, advice.ranking.best.code, is_good=True)
    return [Diagram(finding=stage_of(position), position=position, moves=[best])]
