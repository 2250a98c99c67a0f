"""A table's wins and scores beside the simulation's, as charts."""

from collections.abc import Sequence

from saladlab.analysis.playtests.differences import MeanStanding, SeatWins
from saladlab.analysis.playtests.results import Playtests, any_differs
from saladlab.analysis.wording import plots
from saladlab.errors import InputError
from saladlab.stats.intervals import Estimate


def _extent(rows: Sequence[SeatWins | MeanStanding]) -> str:
    return "more" if any_differs(rows) else "no more"


def playtests_plot(found: Playtests) -> plots.Plot:
    """Wins by seat; for a log without seats, the scores."""
    charts = playtests_plots(found)
    if not charts:
        raise InputError("these plays have no seats and too few scores for a chart.")
    return charts[0]


def _seats_plot(seats: Sequence[SeatWins]) -> plots.Plot:
    plays = sum(seat.plays for seat in seats if seat.seat == 1)
    return plots.SeatBars(
        name="playtests",
        finding=f"Your table's wins by seat differ from the simulation by {_extent(seats)} than chance",
        key=plots.EVEN_SHARE_KEY,
        entries=seats,
        seats=[(seat.players, seat.seat) for seat in seats],
        series=[
            plots.Series([seat.win_share for seat in seats], f"Your table ({plays:,} plays)", plots.Look(plots.ORANGE)),
            plots.Series([seat.simulated for seat in seats], "Simulated", plots.Look(plots.BLUE)),
        ],
    )


def _scores_plot(means: Sequence[MeanStanding], unit: str) -> plots.Plot:
    gaps = [Estimate(*(value - mean.simulated_mean for value in mean.mean)) for mean in means]
    return plots.Dots(
        name="playtest-scores",
        finding=f"Your table's {unit} at the end differ from the simulation by {_extent(means)} than chance",
        key=f"{plots.WHISKERS}; the dashed line is the simulation.",
        entries=means,
        labels=[f"{mean.players} players ({mean.plays:,} plays)" for mean in means],
        series=[plots.Series(gaps, look=plots.Look(plots.ORANGE))],
        axis_label=f"{unit.capitalize()} a player, above the bots",
        height=1.2 + 0.35 * len(means),
    )


def playtests_plots(found: Playtests) -> list[plots.Plot]:
    charts = []
    if found.seats:
        charts.append(_seats_plot(found.seats))
    if means := [mean for mean in found.means if mean.plays > 1]:
        charts.append(_scores_plot(means, found.standing.unit))
    return charts
