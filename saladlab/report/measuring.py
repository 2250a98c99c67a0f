"""Measuring each line of text once, for every chart, size and format.

Each matplotlib renderer measures afresh, and a report makes dozens. Our letters are not hinted, so a line's shape is
the same at any size and resolution.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

Extent = tuple[float, float, float]  # width, height and descent


@lru_cache(64)
def _ruler(font: FontProperties) -> Callable[[str], Extent]:
    return lru_cache(4096)(lambda letters: text_to_path.get_text_width_height_descent(letters, font, False))


@lru_cache(4096)
def _extent_per_point(line: str, font: FontProperties) -> Extent:
    """A Latin letter's place depends only on the one before it, and the same few pairs make up every line."""
    measure = _ruler(font)
    if len(line) <= 2 or not line.isascii():
        return measure(line)
    pairs = [measure(one + other) for one, other in pairwise(line)]
    width = sum(width for width, _, _ in pairs) - sum(measure(shared)[0] for shared in line[1:-1])
    ascent = max(height - descent for _, height, descent in pairs)
    descent = max(descent for _, _, descent in pairs)
    return width, ascent + descent, descent


def share_measurements(renderer: Any) -> None:
    """Formulas, which only a user can add, are still measured by the renderer."""
    if "get_text_width_height_descent" in vars(renderer):
        return
    own_extent = renderer.get_text_width_height_descent
    pixels_a_point = renderer.points_to_pixels(1)

    def extent(line: str, font: FontProperties, ismath: bool = False) -> tuple[float, ...]:
        if ismath:
            return own_extent(line, font, ismath)
        scale = font.get_size_in_points() * pixels_a_point
        unit_font = font.copy()
        unit_font.set_size(1)
        return tuple(scale * length for length in _extent_per_point(line, unit_font))

    renderer.get_text_width_height_descent = extent
