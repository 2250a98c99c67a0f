"""Describing a chart: its finding, its key and its marks. `report` draws it, so nothing here needs matplotlib."""

from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.entries import Entry
from saladlab.engine.game import Game
from saladlab.stats.intervals import Estimate

# Okabe and Ito's colour-blind-safe palette, with grey for its black so that all show on light and on dark.
# A player count has the same colour and marker everywhere.
BLUE, ORANGE, GREEN, RED, PINK, SKY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"
GREY = "#8A8A8A"
COLOURS = (BLUE, ORANGE, GREEN, RED, PINK, SKY, GREY)
MARKERS = "os^DvPX"
PERCENT = 100
MOST_ROOMY_LINES = 30  # more lines than this get small labels
WHISKERS = "Whiskers show how far off a figure may be (95% sure)"
EVEN_SHARE_KEY = f"{WHISKERS}; the dashed line is an even share."
FAIR_BAND_KEY = "The grey band counts as fair."
SPREAD_KEY = "The dot and the bold number are the median; the line holds the middle 80%."


@dataclass(frozen=True)
class Look:
    colour: str = BLUE
    marker: str = "o"
    size: float = 5


def nth_look(index: int) -> Look:
    return Look(COLOURS[index % len(COLOURS)], MARKERS[index % len(MARKERS)])


def players_look(players: int) -> Look:
    return nth_look(players - 2)


def value_axis(game: Game) -> tuple[int, str]:
    """The scale and unit of card values."""
    return (1, "points") if game.valuing.by_margin else (PERCENT, "percentage points of win share")


@dataclass(frozen=True)
class Series:
    values: Sequence[Estimate]
    label: str = ""
    look: Look = Look()
    places: Sequence[float] | None = None  # along the other axis, if not 0, 1, 2 and so on
    chance: float | None = None  # what luck alone would give, drawn as a line
    ringed: int | None = None  # the index of the value that the title speaks of


def players_series(
    players: int, values: Sequence[Estimate], places: Sequence[float], chance: float | None = None
) -> Series:
    return Series(values, f"{players} players", players_look(players), places, chance)


@dataclass(frozen=True, kw_only=True)
class Plot:
    name: str  # of its files
    finding: str  # its title, without a full stop
    key: str  # what the marks mean
    entries: Sequence[Entry]  # saved beside it as CSV
    height: float = 3.8  # in inches, without title and key
    folded_under: str = ""  # a heading, for a chart too long to show unasked


@dataclass(frozen=True, kw_only=True)
class SeatBars(Plot):
    """Win shares by seat, grouped by player count. A lone series takes each count's colour."""

    seats: Sequence[tuple[int, int]]  # the player count and seat of each value
    series: Sequence[Series]
    margin: float | None = None


@dataclass(frozen=True, kw_only=True)
class TableBars(Plot):
    """A numbered bar for each player count and series, with any dashed level for each count."""

    counts: Sequence[int]
    series: Sequence[Series]
    y_label: str
    levels: Sequence[float] = ()
    scale: int = PERCENT
    margin: float | None = None  # a grey band around each level
    height: float = 3.0


@dataclass(frozen=True, kw_only=True)
class Distributions(Plot):
    """A histogram for each player count, with its median and the middle 80%."""

    shares: Sequence[tuple[int, int, float]]  # player count, value and its share
    axis_label: str
    height: float = 2.2


@dataclass(frozen=True, kw_only=True)
class Curves(Plot):
    series: Sequence[Series]
    x_label: str
    y_label: str
    scale: int = 1
    names: Sequence[object] = ()  # of places 0, 1, 2 and so on, where those are not numbers
    y_limits: tuple[float | None, float | None] | None = None
    level: float | None = None  # a dashed line
    fair_below: float | None = None  # a grey band


@dataclass(frozen=True, kw_only=True)
class OddsCurves(Plot):
    """Odds by player count, on a logarithmic axis."""

    series: Sequence[Series]
    y_label: str


@dataclass(frozen=True, kw_only=True)
class Dots(Plot):
    """A labelled line for each value, against a dashed zero."""

    labels: Sequence[str]
    series: Sequence[Series]
    axis_label: str
    scale: int = 1


@dataclass(frozen=True, kw_only=True)
class WinShares(Plot):
    """A line for each name and player count, against an even share."""

    lines: Sequence[tuple[str, int]]
    values: Sequence[Estimate]


@dataclass(frozen=True, kw_only=True)
class HeatMap(Plot):
    values: Sequence[Sequence[float]]  # line by line
    columns: Sequence[object]
    lines: Sequence[object]
    x_label: str
    y_label: str
    unit: str
    even_at_half: bool = False  # percentages, in two colours that meet at 50
