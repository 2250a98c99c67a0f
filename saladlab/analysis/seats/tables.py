"""Seat order in tables."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.analysis.seats.results import FirstSeat, SeatOrder
from saladlab.analysis.wording import checks as wording
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table


def seats_table(order: SeatOrder) -> Table:
    standing = order.scenario.game.standing
    columns = [
        tables.PLAYERS,
        tables.SEAT,
        tables.WIN_SHARE,
        wording.second_column("check_win_share", tables.SHARE, order.check_bots),
        Column("turns", tables.AMOUNT),
        Column(standing.column, tables.AMOUNT, standing.name.capitalize()),
    ]
    return Table("seats", order.seats, "Win share by seat", columns, rank=1)


def seats_tables(order: SeatOrder) -> list[Table]:
    columns = [
        tables.PLAYERS,
        tables.VERDICT,
        tables.GRADE,
        *wording.mark_columns(order.check_bots),
        tables.SEAT_GAP,
        Column("noise_floor", tables.GAP, "Gap by luck"),
        Column("tie_break", tables.SHARE, "Tie-break"),
        tables.UNFINISHED,
        Column("games_needed", tables.COUNT),
    ]
    found = [seats_table(order), Table("verdicts", order.verdicts, "Verdicts", columns)]
    if order.checks:
        checks = wording.checks_table("seat_checks", "Second opinions on seats", order.checks, tables.SHARE)
        found += [_first_player_table(order.first_seats), replace(checks, in_terminal=False, folded=True)]
        found.append(wording.consensus_table("seat_conclusions", order.consensus, tables.SHARE))
    return found


def _first_player_table(rows: Sequence[FirstSeat]) -> Table:
    columns = [
        tables.PLAYERS,
        Column("bot"),
        Column("verdict", heading="Seat order"),
        tables.GRADE,
        Column("win_share", tables.SHARE, "Seat 1 wins", with_range=True),
        Column("advantage", tables.SHARE_CHANGE, "Above even"),
        tables.GAMES,
    ]
    return Table("first_player", rows, "First-player advantage by skill", columns, rank=1)
