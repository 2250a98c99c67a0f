"""Charts of how games go: seats, length, scores and the lead."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from saladlab.analysis.answer import Answer, Row, grouped, points
from saladlab.analysis.questions import drama, length, seats
from saladlab.report.canvas import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    Chart,
    chart,
    clipped,
    curve,
    interval,
    legend,
    new_chart,
    player_style,
)
from saladlab.words import span

FAIR_KEY = "Whiskers are 95% intervals; the dashed line is an even share."
MOST_BINS = 80


def seat_axis(axes: Axes, rows: Sequence[Row], margin: float | None = None) -> np.ndarray:
    """Lay out seats in groups by player count, each with its fair line; return each row's place."""
    groups = grouped(rows)
    places = np.array([index + 1.2 * list(groups).index(row["players"]) for index, row in enumerate(rows)])
    crowded = len(rows) > 22
    for players in groups:
        own = places[[row["players"] == players for row in rows]]
        ends = [own[0] - 0.55, own[-1] + 0.55]
        if margin:
            axes.fill_between(
                ends, 100 * (1 / players - margin), 100 * (1 / players + margin), color=GREY, alpha=0.2, linewidth=0
            )
        axes.plot(ends, [100 / players] * 2, color=INK, linestyle="--", linewidth=1.1, zorder=3)
        axes.annotate(
            f"{players} players",
            (own.mean(), 0),
            (0, -22),
            xycoords=("data", "axes fraction"),
            textcoords="offset points",
            ha="center",
            va="top",
            size=8 if crowded else 10,
        )
    axes.set_xticks(places, [str(row["seat"]) for row in rows], size=9 if crowded else 11)
    axes.set_xlabel("Seat (1 goes first)", labelpad=22)
    axes.set_ylabel("Win share (%)")
    axes.grid(True, axis="y")
    return places


def seat_bars(
    axes: Axes, rows: Sequence[Row], series: Sequence[tuple[str, str, str]], margin: float | None = None
) -> None:
    """Bars side by side for each series, given as (column, label, colour)."""
    places, width = seat_axis(axes, rows, margin), 0.84 / len(series)
    for index, (column, label, colour) in enumerate(series):
        value, low, high = interval(rows, column, 100)
        shifted = places + (index - (len(series) - 1) / 2) * width
        axes.bar(shifted, value, width, color=colour, label=label)
        axes.vlines(shifted, low, high, color=INK, linewidth=1.3, zorder=4)
    axes.set_ylim(0)
    legend(axes)


@chart
def seats_chart(answer: Answer) -> Chart:
    """Win share by seat, from `seats`."""
    rows, margin = answer.rows["seats"], answer.details["margin"]
    figure, (axes,) = new_chart(answer, seats.headline(answer), rows, f"{FAIR_KEY} The grey band counts as fair.")
    if "check_bots" in answer.details:
        both = [
            row | {"check_win_share_low": row["check_low"], "check_win_share_high": row["check_high"]} for row in rows
        ]
        series = [
            ("win_share", clipped(f"Bots: {answer.bot_names}", 3.2), BLUE),
            ("check_win_share", clipped(f"Bots: {answer.details['check_bots']}", 3.2), ORANGE),
        ]
        seat_bars(axes, both, series, margin)
        return figure
    places = seat_axis(axes, rows, margin)
    value, low, high = interval(rows, "win_share", 100)
    axes.bar(
        places,
        value,
        0.8,
        color=[player_style(row["players"])["color"] if row["players"] < 8 else GREY for row in rows],
    )
    axes.vlines(places, low, high, color=INK, linewidth=1.3, zorder=4)
    for row, place, share in zip(rows, places, value, strict=True):
        if np.isfinite(share):
            on_dark = row["players"] in (2, 4, 5, 8) and share > 0.07 * np.nanmax(value)
            axes.annotate(
                f"{share:.0f}",
                (place, 0),
                (0, 3),
                textcoords="offset points",
                ha="center",
                size=7.5 if len(rows) > 22 else 10,
                color="white" if on_dark else INK,
            )
    axes.set_ylim(0)
    return figure


def _distributions(axes: Axes, rows: Sequence[Row], column: str, unit: str, of: str) -> None:
    """One outline for each player count. The last half percent of a long tail is left off."""
    groups = {
        players: np.array([(row[column], row["share"]) for row in own]).T for players, own in grouped(rows).items()
    }
    if groups:
        lowest = min(values[0] for values, _ in groups.values())
        highest = max(
            values[min(np.searchsorted(shares.cumsum(), 0.995), len(values) - 1)] for values, shares in groups.values()
        )
        step = int((highest - lowest) // MOST_BINS + 1)
        edges = np.arange(lowest - 0.5, highest + step, step)
        for players, (values, shares) in groups.items():
            heights, colour = (100 * np.histogram(values, edges, weights=shares)[0], player_style(players)["color"])
            axes.stairs(
                np.where(heights > 0, heights, np.nan), edges, color=colour, linewidth=1.6, label=f"{players} players"
            )
        legend(axes)
        unit += f", in steps of {step}" * (step > 1)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set(xlabel=unit, ylabel=f"Share of {of} (%)")
    axes.grid(True, axis="y")


@chart
def length_chart(answer: Answer) -> Chart:
    """The distribution of game length, from `length`."""
    rows = answer.rows["distribution"]
    key = "Dots on the axis are medians, with 95% intervals."
    figure, (axes,) = new_chart(answer, length.headline(answer.rows["length"]), rows, key)
    _distributions(axes, rows, "turns", "Length (turns)", "games")
    for row in answer.rows["length"]:
        (median,), (low,), (high,) = interval([row], "median")
        style = player_style(row["players"])
        axes.plot([low, high], [0, 0], color=style["color"], linewidth=3, clip_on=False, zorder=5)
        axes.plot([median], [0], markersize=8, markeredgecolor="white", clip_on=False, zorder=6, **style)
    return figure


@chart
def scores_chart(answer: Answer) -> Chart:
    """The distribution of final scores or cards left, from a report."""
    rows, standing = answer.rows["score_distribution"], answer.scenario.game.standing
    figure, (axes,) = new_chart(answer, answer.findings[0].rstrip("."), rows, "Every seat of every game.")
    _distributions(axes, rows, "value", f"{standing.name.capitalize()} at the end ({standing.unit})", "players")
    return figure


@chart
def drama_chart(answer: Answer) -> Chart:
    """How often the leader after each round goes on to win, from `drama`."""
    rows = answer.rows["leader"]
    key = "Among games still going. Bands are 95% intervals; dotted lines are pure chance."
    figure, (axes,) = new_chart(answer, drama.headline(answer.rows["drama"]), rows, key)
    for players, own in grouped(rows).items():
        style = player_style(players)
        curve(axes, [row["round"] for row in own], own, "leader_wins", 100, label=f"{players} players", **style)
        axes.axhline(100 / players, color=style["color"], linestyle=":", linewidth=1)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set(xlabel="After round (laps of the table)", ylabel="Leader goes on to win (%)", ylim=(0, 100))
    if rows:
        legend(axes)
    return figure


@chart
def margins_chart(answer: Answer) -> Chart:
    """The distribution of winning margins, from `drama`."""
    rows, unit = answer.rows["margins"], answer.scenario.game.standing.unit
    typical = span(filter(np.isfinite, (row["median_margin"] for row in answer.rows["drama"])), "{:.0f}".format)
    finding = (
        f"The typical winning margin is {typical} {unit.removesuffix('s') if typical == '1' else unit}"
        if typical
        else "No game was finished"
    )
    figure, (axes,) = new_chart(answer, finding, rows, "The winner against the runner-up, in finished games.")
    _distributions(axes, rows, "margin", f"Winning margin ({unit})", "games")
    return figure


@chart
def tune_chart(answer: Answer) -> Chart:
    """Win share by seat before and after the fix, from `tune`."""
    rows = answer.rows["before_after"]
    rules = " and ".join(grouped(answer.rows["best"], "rule"))
    before, after = (np.max([row[name] for row in answer.rows["best"]]) for name in ("gap_before", "gap"))
    finding = f"Tuning {rules} takes the largest seat gap from {points(before)} to {points(after)}"
    key = f"{answer.findings[0]} Fresh games. {FAIR_KEY} The grey band counts as fair."
    figure, (axes,) = new_chart(answer, finding if np.isfinite(before + after) else "No game was finished", rows, key)
    seat_bars(axes, rows, [("before", "Before", ORANGE), ("after", "After", BLUE)], answer.details["margin"])
    return figure


@chart
def playtests_chart(answer: Answer) -> Chart:
    """A table's wins by seat beside the simulation's, from `playtests`."""
    rows = answer.rows["playtests"]
    differs = any(row["verdict"] == "differs" for row in rows)
    finding = f"Your table's wins by seat differ from the simulation by {'more' if differs else 'no more'} than chance"
    figure, (axes,) = new_chart(answer, finding, rows, FAIR_KEY)
    plays = sum(own[0]["plays"] for own in grouped(rows).values())
    seat_bars(axes, rows, [("win_share", f"Your table ({plays:,} plays)", ORANGE), ("simulated", "Simulated", BLUE)])
    return figure
