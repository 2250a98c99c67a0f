"""Charts of card values."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from saladlab.analysis.answer import Answer, Row
from saladlab.analysis.questions import cards
from saladlab.report.canvas import BLUE, GREY, INK, ORANGE, RED, Chart, chart, dots, label_rows, legend, new_chart

FLAG_STYLES = {"strong": ("Strong", RED, "^"), "": ("Not flagged", GREY, "o"), "weak": ("Weak", BLUE, "v")}
KEY = "Causal value at the opening, averaged over player counts. Whiskers are 95% intervals."
EXTREMES = 10


def value_scale(answer: Answer) -> tuple[float, str]:
    return (1, "points") if answer.scenario.game.valuing.by_margin else (100, "pp of win share")


def _ranked(rows: Sequence[Row], column: str = "value") -> list[Row]:
    return sorted(rows, key=lambda row: -np.nan_to_num(row[column]))


def _value_axis(answer: Answer, axes: Axes) -> None:
    axes.axvline(0, color=INK, linestyle="--", linewidth=1)
    axes.set_xlabel(f"Against the average card ({value_scale(answer)[1]})")
    legend(axes)


def _values(answer: Answer, finding: str, rows: Sequence[Row], labels: Sequence[str], key: str = KEY) -> Chart:
    tall = len(rows) > 30
    figure, (axes,) = new_chart(
        answer, finding, rows, key, 1.2 + len(rows) * (0.17 if tall else 0.22 if len(rows) > 9 else 0.32)
    )
    for flag, (label, colour, marker) in FLAG_STYLES.items():
        if places := [index for index, row in enumerate(rows) if row["flag"] == flag]:
            dots(
                axes,
                [rows[index] for index in places],
                "value",
                value_scale(answer)[0],
                places,
                color=colour,
                marker=marker,
                label=label,
            )
    label_rows(axes, labels, 8.5 if tall else 10)
    axes.grid(True, axis="y", linewidth=0.5)
    _value_axis(answer, axes)
    return figure


@chart
def cards_chart(answer: Answer, every_card: bool = False) -> Chart:
    """The strongest and weakest cards, or every card, from `cards`."""
    rows, key = _ranked(answer.rows["overall"]), KEY
    finding = cards.headline(rows)
    if not every_card and len(rows) > 2 * EXTREMES:
        rows, key = rows[:EXTREMES] + rows[-EXTREMES:], f"The {EXTREMES} highest and {EXTREMES} lowest. {KEY}"
    return _values(answer, finding, rows, [cards.card_name(row) for row in rows], key)


@chart
def families_chart(answer: Answer) -> Chart:
    """Card values pooled by family, from `cards`."""
    rows = _ranked(answer.rows["overall_families"])
    finding = "No family of cards is clearly strong or weak"
    if any(row["flag"] for row in rows):
        finding = f"The strongest family of cards is “{rows[0]['family']}”, and the weakest “{rows[-1]['family']}”"
    return _values(answer, finding, rows, [row["family"] for row in rows])


@chart
def card_edits_chart(answer: Answer) -> Chart:
    """Card values before and after the edits, from `tune_cards`."""
    rows = _ranked(answer.rows["card_values"], "before")
    finding = answer.findings[0].rstrip(".")
    figure, (axes,) = new_chart(answer, finding, rows, f"Fresh games. {KEY}", 1.2 + 0.17 * len(rows))
    places = np.arange(len(rows))
    dots(axes, rows, "before", places=places - 0.15, color=ORANGE, marker="s", markersize=4, label="Before")
    dots(axes, rows, "after", places=places + 0.15, color=BLUE, markersize=4, label="After")
    label_rows(
        axes,
        [f"{row['card']} [{row['new_text']}]{' edited' * (row['old_text'] != row['new_text'])}" for row in rows],
        8.5,
    )
    _value_axis(answer, axes)
    return figure
