"""The display list: shapes, text and other drawings, as values that either painter takes.

The origin is at the top left, y runs down, and the unit is the drawing's own. A card's is the millimetre.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

INK, WHITE = "#222222", "#FFFFFF"
ARC = 0.5523  # of a radius: how far out lie the control points of a quarter circle

Align = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Shape:
    path: str  # as in SVG, with the absolute commands M, L, Q, C and Z alone, each written out
    fill: str | None = None
    stroke: str | None = None
    stroke_width: float = 0


@dataclass(frozen=True)
class TextLine:
    text: str  # never markup
    x: float
    y: float  # of its baseline
    size: float
    bold: bool = False
    align: Align = "center"
    colour: str = INK


@dataclass(frozen=True)
class Stamp:
    """Another drawing, with its top left corner here. An SVG holds each only once, however often it is stamped."""

    drawing: "Drawing"
    x: float
    y: float
    scale: float = 1


Element = Shape | TextLine | Stamp


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    elements: tuple[Element, ...]  # from back to front
    label: str = ""  # for a screen reader or a tooltip

    def at(self, x: float, y: float, width: float | None = None) -> Stamp:
        return Stamp(self, x, y, 1 if width is None else width / self.width)

    def flattened(
        self, x: float = 0, y: float = 0, scale: float = 1
    ) -> Iterator[tuple[Shape | TextLine, float, float, float]]:
        """Every shape and line of text at any depth, with the origin and scale that it is drawn at."""
        for element in self.elements:
            if isinstance(element, Stamp):
                yield from element.drawing.flattened(
                    x + scale * element.x, y + scale * element.y, scale * element.scale
                )
            else:
                yield element, x, y, scale

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset("".join(each.text for each, *_ in self.flattened() if isinstance(each, TextLine)))


def short(number: float) -> str:
    """To a hundredth, in as few letters as will do."""
    return f"{round(number, 2) + 0:g}"


def _path(*parts: str | float) -> str:
    return " ".join(part if isinstance(part, str) else short(part) for part in parts)


def line(*points: tuple[float, float]) -> str:
    return " ".join(_path("L" if step else "M", *point) for step, point in enumerate(points))


def polygon(points: Iterable[tuple[float, float]]) -> str:
    return f"{line(*points)} Z"


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    right, bottom = x + width, y + height
    if not radius:
        return polygon([(x, y), (right, y), (right, bottom), (x, bottom)])
    near = radius * (1 - ARC)
    return _path(
        "M", x + radius, y,
        "L", right - radius, y, "C", right - near, y, right, y + near, right, y + radius,
        "L", right, bottom - radius, "C", right, bottom - near, right - near, bottom, right - radius, bottom,
        "L", x + radius, bottom, "C", x + near, bottom, x, bottom - near, x, bottom - radius,
        "L", x, y + radius, "C", x, y + near, x + near, y, x + radius, y, "Z",
    )  # fmt: skip


def circle(x: float, y: float, radius: float) -> str:
    return box(x - radius, y - radius, 2 * radius, 2 * radius, radius)
