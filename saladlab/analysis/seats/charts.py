"""Seat order in charts."""

from dataclasses import replace

from saladlab.analysis.entries import by_players, grouped
from saladlab.analysis.seats.results import SeatOrder
from saladlab.analysis.seats.summary import headline, tables_of
from saladlab.analysis.wording import plots, speech
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, sample_text


def _label(bots: str) -> str:
    return speech.capital(speech.players_like(bots))


def seats_plot(order: SeatOrder) -> plots.Plot:
    series = [plots.Series([seat.win_share for seat in order.seats], _label(order.scenario.describe_bots()))]
    if len(order.check_bots) == 1:  # more are told apart better in the chart by skill
        checks = [seat.check_win_share for seat in order.seats if seat.check_win_share]
        series.append(plots.Series(checks, _label(order.check_bots[0]), plots.Look(plots.ORANGE)))
    return plots.SeatBars(
        name="seats",
        finding=_seats_finding(order),
        key=f"{plots.EVEN_SHARE_KEY} {plots.FAIR_BAND_KEY}",
        entries=order.seats,
        seats=[(seat.players, seat.seat) for seat in order.seats],
        series=series,
        margin=order.margin,
    )


def _seats_finding(order: SeatOrder) -> str:
    """Of the first bot alone, whose seats the chart shows."""
    found = headline(replace(order, consensus=[], check_bots=[]))
    return f"{_label(order.scenario.describe_bots())}: {found[0].lower()}{found[1:]}" if order.check_bots else found


def seats_plots(order: SeatOrder) -> list[plots.Plot]:
    return [seats_plot(order), *([first_player_plot(order)] if order.checks else [])]


def proving_plot(order: SeatOrder) -> plots.Plot:
    """The chart that shows the figure in the default answer."""
    lead = next(iter(tables_of(order)), None)
    is_by_skill = lead and lead.seat == 1 and len(lead.shares) > 1
    return first_player_plot(order) if is_by_skill else seats_plot(order)


def _first_player_finding(order: SeatOrder) -> str:
    """At the player count that the default answer speaks of."""
    if not (tables := tables_of(order)):
        return NO_GAME_FINISHED
    players = tables[0].players
    own = by_players(order.first_seats)[players]
    wins = speech.in_100(row.win_share.value for row in own)
    return f"With {speech.table_sizes([players])}, the first player wins {wins}"


def first_player_plot(order: SeatOrder) -> plots.Plot:
    by_bot, second_bots = grouped(order.first_seats, lambda row: row.bot), order.check_bots
    series = []
    for bot, own in by_bot.items():
        look = plots.nth_look(second_bots.index(bot) + 1 if bot in second_bots else 0)  # as in the chart of seats
        series.append(plots.Series([row.win_share for row in own], _label(bot), look))
    samples = [f"{_label(bot)}: {sample_text({row.players: row.games for row in by_bot[bot]})}." for bot in second_bots]
    counts = list(by_players(order.first_seats))
    return plots.TableBars(
        name="first-player",
        finding=_first_player_finding(order),
        key=" ".join([plots.EVEN_SHARE_KEY, plots.FAIR_BAND_KEY, *samples]),
        entries=order.first_seats,
        counts=counts,
        series=series,
        levels=[1 / players for players in counts],
        margin=order.margin,
        y_label="First player's wins in 100",
    )
