"""Measuring each line of text once, for every chart, size and format.

Each matplotlib renderer measures afresh, and a report makes dozens. Our letters are not hinted, so a line's shape is
the same at any size and resolution.
"""

from functools import lru_cache
from typing import Any

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path


@lru_cache(4096)
def _extent_per_point(line: str, font: FontProperties) -> tuple[float, float, float]:
    return text_to_path.get_text_width_height_descent(line, font, False)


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
