"""Describing a table: its rows, and which columns a person sees, under what headings and in what style."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from saladlab.analysis.entries import Entry, Row
from saladlab.analysis.metrics import MetricInfo
from saladlab.analysis.wording.phrases import PAST_CAP
from saladlab.engine.game import Game


@dataclass(frozen=True)
class Style:
    """How a column's numbers are written."""

    format: str
    scale: int = 1
    unit: str = ""
    infinity: str = "inf"
    names: Sequence[str] = ()  # of 0, 1 and so on, in place of numbers

    def number(self, value: float) -> str:
        if self.names:
            return self.names[int(value)]
        return self.infinity if value == math.inf else format(self.scale * value, self.format)


SHARE = Style(".1f", 100, "%")
GAP = Style(".1f", 100, " pp")
SHARE_CHANGE = Style("+z.1f", 100, " pp")
AMOUNT = Style("z.1f")
CHANGE = Style("+z.1f")
FINE = Style("z.2f")
FINE_CHANGE = Style("+z.2f")
TURNS = Style(".0f", infinity=PAST_CAP)
LAPS = Style(".1f", infinity=PAST_CAP)
COUNT = Style(",.0f")
YES_OR_NO = Style("", names=("no", "yes"))
PLAIN = Style(".12g")


def value_style(game: Game) -> Style:
    """For a card's value."""
    return CHANGE if game.valuing.by_margin else SHARE_CHANGE


@dataclass(frozen=True)
class Column:
    """Left out where the rows lack it or it is empty throughout."""

    name: str
    style: Style | Callable[[Row], Style] = PLAIN
    heading: str = ""  # if not the name in words
    with_range: bool = False  # followed by its 95% range
    range_prefix: str = ""  # before `low` and `high`, where the row has no NAME_low
    wording: Callable[[str], str] = str  # for a column of text


def metric_column(metric: MetricInfo) -> Column:
    return Column(metric.name, SHARE if metric.is_share else FINE)


@dataclass(frozen=True)
class Table:
    """JSON, CSV and DataFrames have every column of every table. A person sees only `columns`."""

    name: str
    entries: Sequence[Entry]
    title: str = ""
    columns: Sequence[Column] = ()
    rank: int = 0  # tables are shown from the lowest rank up, and otherwise in their order
    in_terminal: bool = True
    folded: bool = False  # on the page
    searchable: bool = False  # even when short
    largest_first: str = ""  # the column that it is shown in order of


PLAYERS = Column("players")
SEAT = Column("seat")
VERDICT = Column("verdict")
GRADE = Column("grade")
CHECK = Column("check")
CONCLUSION = Column("conclusion")
GAMES = Column("games", COUNT)
WIN_SHARE = Column("win_share", SHARE, with_range=True)
SEAT_GAP = Column("gap", GAP, "Seat gap", with_range=True)
UNFINISHED = Column("unfinished", SHARE)
MEAN = Column("mean", AMOUNT, with_range=True)
MEDIAN = Column("median", TURNS)
NINE_IN_TEN = Column("p90", TURNS, "90%")
