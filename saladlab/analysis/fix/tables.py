"""A menu of remedies as tables."""

from dataclasses import replace

from saladlab.analysis.entries import Row
from saladlab.analysis.fix.results import Menu
from saladlab.analysis.metrics import SHARE
from saladlab.analysis.search.words import BEFORE_AFTER_COLUMNS
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table


def menu_tables(menu: Menu) -> list[Table]:
    fix_columns = [
        tables.PLAYERS,
        Column("option"),
        Column("rules"),
        tables.SEAT_GAP,
        tables.GRADE,
        Column("length_ratio", tables.FINE, "Length"),
        Column("shared_wins", tables.SHARE),
        Column("score_change", tables.CHANGE, f"Change in {menu.scenario.game.standing.name}"),
        Column("memory", heading="To remember"),
    ]
    present_columns = [
        tables.PLAYERS,
        tables.SEAT_GAP,
        tables.VERDICT,
        tables.GRADE,
        Column("worst_bot"),
        Column("candidates"),
    ]
    bot_columns = [
        tables.PLAYERS,
        Column("option"),
        Column("bot"),
        tables.SEAT_GAP,
        tables.VERDICT,
        tables.GRADE,
        tables.GAMES,
    ]
    by_bot = [line for present in menu.present for line in present.by_bot]
    by_bot += [line for offer in menu.offers if offer.rules for line in offer.by_bot]
    title = "Win share by seat, with the first choice"
    return [
        Table("fixes", menu.offers, "Remedies, best first", fix_columns),
        Table("present", menu.present, "The game as it is", present_columns, in_terminal=False),
        Table("by_bot", by_bot, "Each bot's gap", bot_columns, in_terminal=False),
        Table("before_after", menu.first_choice_seats, title, BEFORE_AFTER_COLUMNS, in_terminal=False),
    ]


def goal_tables(menu: Menu) -> list[Table]:
    def style(row: Row) -> tables.Style:
        return tables.SHARE if row["unit"] == SHARE else tables.FINE

    columns = [
        tables.PLAYERS,
        Column("option"),
        Column("metric"),
        Column("goal"),
        Column("before", style),
        Column("after", style, with_range=True),
        Column("met", tables.YES_OR_NO),
        Column("fails_for"),
    ]
    fixes, *others = menu_tables(menu)
    return [
        replace(fixes, columns=[*fixes.columns, Column("goals_met", tables.YES_OR_NO)]),
        Table("goals", [goal for offer in menu.offers for goal in offer.goals], "Each goal", columns),
        Table("trade_offs", [point for each in menu.trade_offs for point in each.points]),
        *others,
    ]
