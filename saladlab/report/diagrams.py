"""Positions on a page, as inline SVG that defines each card once, and a game's turns as data for its script."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from markupsafe import Markup

from saladlab.analysis.wording.chance_lines import ChanceLines
from saladlab.analysis.wording.diagrams import Diagram, Playback
from saladlab.analysis.wording.plots import PERCENT, nth_look
from saladlab.report.art.shapes import Drawing
from saladlab.report.art.svg import SvgPainter
from saladlab.report.art.table import panels_of
from saladlab.report.styles import Theme
from saladlab.words import percent

TALL_PANEL = 250  # which stands beside two seats
DASHES = ("none", "7 4", "9 3 2 3", "2 3")  # as in the chart of chances
_BEFORE_PANEL, _BEFORE_TAG = re.compile("(?=<svg)"), re.compile("(?=<[^/])")


class ShownPanel(NamedTuple):
    svg: Markup
    is_tall: bool


class ShownLine(NamedTuple):
    colour: str
    dashes: str
    points: str  # of a polyline, in per cent across and down


class ShownFlag(NamedTuple):
    number: int
    turn: int
    across: float  # this and the next in per cent
    down: float


@dataclass(frozen=True)
class Stepper:
    data: dict[str, object]  # for its script
    lines: Sequence[ShownLine] = ()
    flags: Sequence[ShownFlag] = ()
    key: str = ""


class DiagramPainter:
    """For the templates of one page, which must end with its `definitions`."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._painter = SvgPainter()
        self._shown: dict[Drawing, ShownPanel] = {}

    def panels(self, diagram: Diagram) -> list[ShownPanel]:
        return [self._shown.get(panel) or self._show(panel) for panel in panels_of(diagram, self._theme)]

    def _show(self, panel: Drawing) -> ShownPanel:
        return self._shown.setdefault(panel, ShownPanel(Markup(self._painter.svg(panel)), panel.height > TALL_PANEL))

    def definitions(self) -> Markup:
        return Markup(self._painter.definitions() if self._shown else "")

    def stepper(self, playback: Playback, markup_of: Callable[[Diagram], str]) -> Stepper:
        stepper, lines = Stepper(_script_data(playback, markup_of)), playback.lines
        return replace(stepper, lines=_lines(lines), flags=_flags(lines), key=lines.key) if lines else stepper


def _across(lines: ChanceLines, moment: float) -> float:
    return round(PERCENT * (moment - lines.turns[0]) / (lines.turns[-1] - lines.turns[0] or 1), 2)


def _down(chance: float) -> float:
    return round(PERCENT * (1 - chance), 1)


def _lines(lines: ChanceLines) -> list[ShownLine]:
    def points(chances: Sequence[float]) -> str:
        return " ".join(f"{_across(lines, x):g},{_down(y):g}" for x, y in zip(lines.turns, chances, strict=True))

    return [
        ShownLine(nth_look(index).colour, DASHES[index % len(DASHES)], points(chances))
        for index, chances in enumerate(lines.chances)
    ]


def _flags(lines: ChanceLines) -> list[ShownFlag]:
    """The costliest comes last, and so lies on top."""
    return [
        ShownFlag(
            number, math.ceil(turn), _across(lines, turn), _down(lines.chances[seat - 1][lines.turns.index(turn)])
        )
        for number, seat, turn in sorted(lines.flags, reverse=True)
    ]


def _script_data(playback: Playback, markup_of: Callable[[Diagram], str]) -> dict[str, object]:
    """Most of a turn's markup is the turn before's, so each tag and each panel is kept once, as one of `pieces`.

    A piece is markup, or else the numbers of the pieces that it is made of.
    """
    pieces: dict[str | tuple[int, ...], int] = {}

    def number(piece: str | tuple[int, ...]) -> int:
        return pieces.setdefault(piece, len(pieces))

    def packed(markup: str) -> int:
        panels = [tuple(map(number, _BEFORE_TAG.split(panel))) for panel in _BEFORE_PANEL.split(markup)]
        return number(tuple(map(number, panels)))

    frames = [
        [
            packed(markup_of(frame.diagram)),
            _across(playback.lines, frame.moment) if playback.lines else 0,
            {seat: percent(chance, 0) for seat, chance in frame.chances.items()},
        ]
        for frame in playback.frames
    ]
    return {"firstTurn": playback.frames[0].diagram.position.turn, "frames": frames, "pieces": list(pieces)}
