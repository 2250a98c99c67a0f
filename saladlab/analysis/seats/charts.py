"""Seat order in charts."""

import math
from collections.abc import Sequence

from saladlab.analysis.entries import by_players, grouped
from saladlab.analysis.seats.results import FirstSeat, SeatOrder
from saladlab.analysis.seats.words import headline
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, points_in_full, sample_text
from saladlab.analysis.wording.settings import bot_in_words, bots_in_words
from saladlab.words import listing


def _played_by(bots: str) -> str:
    return f"Played by {bots_in_words(bots)}"


def seats_plot(order: SeatOrder) -> plots.Plot:
    series = [plots.Series([seat.win_share for seat in order.seats], _played_by(order.scenario.describe_bots()))]
    if len(order.check_bots) == 1:  # more are told apart better in the chart by skill
        checks = [seat.check_win_share for seat in order.seats if seat.check_win_share]
        series.append(plots.Series(checks, _played_by(order.check_bots[0]), plots.Look(plots.ORANGE)))
    return plots.SeatBars(
        name="seats",
        finding=headline(order),
        key=f"{plots.EVEN_SHARE_KEY} {plots.FAIR_BAND_KEY}",
        entries=order.seats,
        seats=[(seat.players, seat.seat) for seat in order.seats],
        series=series,
        margin=order.margin,
    )


def seats_plots(order: SeatOrder) -> list[plots.Plot]:
    by_skill = [first_player_plot(order.first_seats, order.check_bots)] if order.checks else []
    return [seats_plot(order), *by_skill]


SPREAD = 0.6  # of the space between two player counts, shared by their bots
INCHES_A_LINE = 0.17
MOST_TOLD_BOTS = 4


def _first_player_finding(rows: Sequence[FirstSeat]) -> str:
    """Of the fewest players, since picking the widest spread would pick the luckiest."""
    players, own = min(by_players(rows).items())
    known = [row for row in own if not math.isnan(row.advantage.value)][:MOST_TOLD_BOTS]
    if not known:
        return f"{NO_GAME_FINISHED} with {players} players"
    first, *others = known
    sizes = [f"{points_in_full(first.advantage.value, signed=True)} for {bot_in_words(first.bot)}"]
    sizes += [f"{tables.SHARE_CHANGE.number(row.advantage.value)} for {bot_in_words(row.bot)}" for row in others]
    return f"With {players} players, going first is worth {listing(sizes)}"


def first_player_plot(rows: Sequence[FirstSeat], second_bots: Sequence[str]) -> plots.Plot:
    counts = list(by_players(rows))
    by_bot = grouped(rows, lambda row: row.bot)
    series = []
    for index, (bot, own) in enumerate(by_bot.items()):
        shift = SPREAD * ((index + 0.5) / len(by_bot) - 0.5)
        places = [counts.index(row.players) + shift for row in own]
        look = plots.nth_look(second_bots.index(bot) + 1 if bot in second_bots else 0)  # as in the chart of seats
        series.append(plots.Series([row.advantage for row in own], bot_in_words(bot), look, places))
    samples = [f"With {bot}: {sample_text({row.players: row.games for row in by_bot[bot]})}." for bot in second_bots]
    return plots.Dots(
        name="first-player",
        finding=_first_player_finding(rows),
        key=" ".join([plots.EVEN_SHARE_KEY, *samples]),
        entries=rows,
        height=1.3 + INCHES_A_LINE * max(len(rows), 6),
        labels=[f"{players} players" for players in counts],
        series=series,
        axis_label="Seat 1's win share above an even one (percentage points)",
        scale=plots.PERCENT,
    )
