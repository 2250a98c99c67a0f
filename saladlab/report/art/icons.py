"""A picture for each vegetable and special, on a square of 100. Their outlines differ, so they read without colour."""

import math
from functools import cache

from saladlab.engine.faces import Icon
from saladlab.report.art.shapes import INK, WHITE, Drawing, Shape, TextLine, box, circle, polygon
from saladlab.words import printable

SIDE = 100
OUTLINE = 4
LEAF, SLATE = "#4C9A3F", "#A9C4DE"


def _solid(path: str, fill: str) -> Shape:
    return Shape(path, fill, INK, OUTLINE)


def _stroke(path: str, colour: str = INK, width: float = OUTLINE) -> Shape:
    return Shape(path, None, colour, width)


def _star(corners: int, *radii: float, y: float = 50) -> str:
    """With a corner at the top. One radius gives a regular polygon."""
    steps = corners * len(radii)
    angles = [(radii[step % len(radii)], math.tau * step / steps) for step in range(steps)]
    return polygon((50 + radius * math.sin(angle), y - radius * math.cos(angle)) for radius, angle in angles)


def _arrows(path: str) -> tuple[Shape, ...]:
    return _solid(circle(50, 50, 46), SLATE), _stroke(path, width=8)


# The first shape's fill is the icon's colour.
VEGETABLES = {
    "tomato": (
        _solid("M 50 24 C 76 12 96 32 96 56 C 96 80 76 94 50 94 C 24 94 4 80 4 56 C 4 32 24 12 50 24 Z", "#E8503A"),
        _solid("M 50 18 L 72 12 L 63 26 L 76 38 L 58 35 L 50 50 L 42 35 L 24 38 L 37 26 L 28 12 Z", "#A6DB7E"),
        _stroke("M 50 24 L 52 6", width=6),
    ),
    "carrot": (
        _solid("M 5 95 C 14 72 30 44 44 30 C 56 20 80 44 70 56 C 56 70 28 86 5 95 Z", "#F7952B"),
        _solid("M 62 32 L 60 6 L 71 20 L 92 7 L 80 29 L 95 40 L 68 38 Z", LEAF),
        _stroke("M 36 42 L 47 52 M 43 75 L 34 66"),
    ),
    "cabbage": (
        _solid(circle(50, 44, 37), "#7D4A9E"),
        _stroke("M 30 30 Q 48 10 70 28 M 40 38 Q 52 28 62 38", WHITE),
        _solid("M 97 36 C 70 34 46 52 44 94 C 80 96 94 70 97 36 Z", "#A878C8"),
        _solid("M 3 36 C 30 34 56 54 58 94 C 20 98 6 70 3 36 Z", "#A878C8"),
        _stroke("M 20 52 Q 36 66 44 84 M 81 52 Q 68 62 64 78", WHITE),
    ),
    "lettuce": (
        _solid(
            "M 42 96 C 24 88 18 78 24 70 C 8 66 8 50 20 46 C 8 34 18 20 32 24 C 32 -2 68 -2 68 24 "
            "C 82 20 92 34 80 46 C 92 50 92 66 76 70 C 82 78 76 88 58 96 Z",
            "#A8DC6A",
        ),
        _stroke("M 50 94 L 50 24 M 50 52 L 34 38 M 50 52 L 66 38 M 50 74 L 31 58 M 50 74 L 69 58"),
    ),
    "onion": (
        _solid("M 42 4 L 50 12 L 58 4 C 56 32 90 34 90 60 C 90 98 10 98 10 60 C 10 34 44 32 42 4 Z", "#F2C4DA"),
        _stroke(
            "M 46 30 C 26 50 26 74 42 88 M 54 30 C 74 50 74 74 58 88 M 50 34 L 50 97 M 43 89 L 37 96 M 57 89 L 63 96"
        ),
    ),
    "pepper": (
        _solid(
            "M 50 28 C 30 14 10 22 13 46 C 16 66 16 92 30 93 Q 36 93 39 88 Q 50 102 61 88 Q 64 93 70 93 "
            "C 84 92 84 66 87 46 C 90 22 70 14 50 28 Z",
            "#FAD335",
        ),
        _stroke("M 39 88 Q 33 62 36 44 M 61 88 Q 67 62 64 44"),
        _solid("M 43 30 Q 42 8 60 4 L 65 13 Q 55 17 57 30 Z", LEAF),
    ),
    "cucumber": (
        _solid("M 8 26 C 0 6 28 -4 36 16 C 46 42 58 54 84 64 C 104 72 94 100 74 92 C 42 82 18 58 8 26 Z", "#3F9B54"),
        _stroke("M 21 22 L 24 30 M 30 45 L 35 52 M 48 65 L 55 70 M 70 76 L 78 79", WHITE, 5),
    ),
    "olive": (
        _solid("M 20 90 C 0 76 12 44 32 32 C 46 23 60 26 66 34 C 78 52 56 108 20 90 Z", "#45452B"),
        _solid("M 56 24 Q 66 0 96 8 Q 86 34 56 24 Z", "#B5C96A"),
        _stroke("M 23 68 Q 24 54 35 45", WHITE, 6),
    ),
    "feta": (
        _solid("M 4 42 L 34 16 L 96 20 L 96 58 L 68 88 L 4 82 Z", "#FBF6DF"),
        _stroke("M 4 42 L 68 47 L 96 20 M 68 47 L 68 88"),
        _stroke("M 17 56 L 24 57 M 30 72 L 34 71 M 46 61 L 54 63 M 46 30 L 56 31 M 82 54 L 84 50"),
    ),
}
SIGNS = {
    "salt": (
        _solid("M 34 32 L 66 32 L 76 86 Q 77 95 68 95 L 32 95 Q 23 95 24 86 Z", "#E4EEF7"),
        _solid("M 32 32 C 28 -4 72 -4 68 32 Z", SLATE),
        _stroke("M 43 20 L 43 21 M 57 20 L 57 21 M 50 13 L 50 14 M 29 62 L 71 62"),
    ),
    "bowl": (
        _solid("M 4 50 L 96 50 C 94 70 82 82 68 87 L 68 95 L 32 95 L 32 87 C 18 82 6 70 4 50 Z", SLATE),
        _stroke("M 34 38 L 34 7 M 23 18 L 34 7 L 45 18 M 66 7 L 66 38 M 55 27 L 66 38 L 77 27", width=7),
    ),
    "chef": (
        _solid("M 27 92 L 27 60 C -4 56 2 16 30 22 C 36 0 64 0 70 22 C 98 16 104 56 73 60 L 73 92 Z", "#E4EEF7"),
        _stroke("M 27 77 L 73 77 M 42 66 L 41 50 M 58 66 L 59 50"),
    ),
    "skip": _arrows(f"{circle(50, 50, 27)} M 31 69 L 69 31"),
    "reverse": _arrows("M 30 74 L 30 46 C 30 18 66 18 66 46 L 66 70 M 53 58 L 66 72 L 79 58"),
    "swap hands": _arrows("M 26 36 L 74 36 M 62 24 L 74 36 L 62 48 M 74 64 L 26 64 M 38 52 L 26 64 L 38 76"),
    "play again": _arrows("M 75 58 C 68 82 30 84 24 56 C 20 28 54 14 72 38 M 74 22 L 73 40 L 56 40"),
    "next draws": (_solid(box(22, 10, 56, 80, 7), SLATE), _stroke("M 35 50 L 65 50 M 50 35 L 50 65", width=8)),
    "others draw": (
        *(_solid(box(5 + 19 * step, 5 + 9 * step, 52, 72, 7), SLATE) for step in range(3)),
        _stroke("M 55 59 L 83 59 M 69 45 L 69 73", width=8),
    ),
}
# For any other kind, by its place in the deck: a shape, and how high in it lies the middle of the kind's initial.
TOKENS = (
    (_solid(circle(50, 50, 44), "#F4978E"), 50),
    (_solid(box(10, 10, 80, 80, 4), "#8FC7EE"), 50),
    (_solid(polygon([(50, 4), (98, 92), (2, 92)]), "#F9DC5C"), 66),
    (_solid(_star(4, 49), "#9EDBA4"), 50),
    (_solid(_star(5, 51, 29, y=54), "#FDB863"), 55),
    (_solid("M 50 24 C 70 -10 130 26 50 94 C -30 26 30 -10 50 24 Z", "#F5B5D9"), 49),
    (_solid(polygon([(50, 96), (98, 8), (2, 8)]), "#C3B1E8"), 35),
    (
        _solid(
            "M 28 4 L 72 4 L 72 28 L 96 28 L 96 72 L 72 72 L 72 96 L 28 96 L 28 72 L 4 72 L 4 28 L 28 28 Z", "#8EDDD6"
        ),
        50,
    ),
)
INITIAL_SIZE = 42


@cache
def icon_drawing(icon: Icon) -> Drawing:
    pictures = SIGNS if icon.place is None else VEGETABLES
    if icon.name in pictures:
        return Drawing(SIDE, SIDE, pictures[icon.name])
    shape, middle = TOKENS[(icon.place or 0) % len(TOKENS)]
    initial = printable(icon.name).upper()[:1]
    return Drawing(SIDE, SIDE, (shape, TextLine(initial, 50, middle + 0.36 * INITIAL_SIZE, INITIAL_SIZE, bold=True)))


def icon_tint(icon: Icon, strength: float = 0.25) -> str:
    """The icon's colour, thinned with white to lie behind it."""
    body = icon_drawing(icon).elements[0]
    assert isinstance(body, Shape) and body.fill
    return "#" + bytes(round(255 - strength * (255 - part)) for part in bytes.fromhex(body.fill[1:])).hex()
