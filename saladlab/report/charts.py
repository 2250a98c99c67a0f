"""Every chart, and which of them an answer gets. Each takes an `Answer` and returns a matplotlib Figure."""

from collections.abc import Iterator

from saladlab.analysis.answer import Answer, grouped
from saladlab.report.bot_charts import matchups_chart, skill_chart, tournament_chart
from saladlab.report.canvas import Chart
from saladlab.report.card_charts import EXTREMES, card_edits_chart, cards_chart, families_chart
from saladlab.report.change_charts import compare_chart, sweep_chart, sweep_metrics
from saladlab.report.game_charts import (
    drama_chart,
    length_chart,
    margins_chart,
    playtests_chart,
    scores_chart,
    seats_chart,
    tune_chart,
)

EVERY_CARD = "every-card"
# By the table that a chart is drawn from.
SINGLE_CHARTS = {
    "verdicts": {"seats": seats_chart},
    "distribution": {"length": length_chart},
    "score_distribution": {"scores": scores_chart},
    "overall": {"cards": cards_chart, "families": families_chart},
    "drama": {"drama": drama_chart, "margins": margins_chart},
    "differences": {"differences": compare_chart},
    "before_after": {"before-after": tune_chart},
    "card_values": {"before-after": card_edits_chart},
    "bots": {"bots": tournament_chart},
    "skill": {"skill": skill_chart},
    "playtests": {"playtests": playtests_chart},
}


def charts_for(answer: Answer) -> Iterator[tuple[str, Chart]]:
    """Each chart of an answer, with its file name."""
    for table, charts in SINGLE_CHARTS.items():
        if answer.rows.get(table):
            yield from ((name, draw(answer)) for name, draw in charts.items())
    if len(answer.rows.get("overall", ())) > 2 * EXTREMES:
        yield EVERY_CARD, cards_chart(answer, every_card=True)
    for players in grouped(answer.rows.get("matchups", [])):
        yield f"matchups-{players}-players", matchups_chart(answer, players)
    for metric in sweep_metrics(answer) if "sweep" in answer else ():
        name = f"sweep-{metric.replace('_', '-')}"
        if len(answer.details["axes"]) < 2:
            yield name, sweep_chart(answer, metric)
        else:
            yield from ((f"{name}-{players}-players", sweep_chart(answer, metric, players)) for players in answer.games)
