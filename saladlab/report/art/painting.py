"""The matplotlib painter, for PNG, PDF and a user's Axes."""

import re
from functools import lru_cache

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, IdentityTransform

from saladlab.report.art.shapes import Drawing, Shape, TextLine
from saladlab.report.figure import Chart, styled, with_settings
from saladlab.report.lettering import BASE_FONT, fonts_for
from saladlab.report.styles import LIGHT, Theme
from saladlab.words import printable

CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}


def paint(drawing: Drawing, axes: Axes) -> None:
    """Fill the axes with it, keeping its shape. Its text and lines grow and shrink with them."""
    axes.set(xlim=(0, drawing.width), ylim=(drawing.height, 0), aspect="equal")
    axes.set_axis_off()
    axes.add_artist(_DrawingArtist(drawing))


def figure_of(drawing: Drawing, inches: float, dpi: float = 130, theme: Theme = LIGHT) -> Chart:
    """A figure so many inches wide that holds the drawing and nothing else."""
    with styled(theme=theme):
        figure = Chart(figsize=(inches, inches * drawing.height / drawing.width), dpi=dpi)
        figure.theme, figure.finding = theme, drawing.label
        paint(drawing, figure.add_axes((0, 0, 1, 1)))
    return figure


class _DrawingArtist(Artist):
    """One artist for a whole drawing, since a sheet of cards has thousands of shapes."""

    def __init__(self, drawing: Drawing) -> None:
        super().__init__()
        self._drawing = drawing
        self._families = [BASE_FONT, *fonts_for(drawing.letters)]

    def draw(self, renderer: RendererBase) -> None:
        to_pixels = self.get_transform().get_affine().get_matrix()
        points_a_unit = to_pixels[0, 0] / renderer.points_to_pixels(1)
        with with_settings({}):
            for element, x, y, scale in self._drawing.flattened():
                place = Affine2D(to_pixels @ [[scale, 0, x], [0, scale, y], [0, 0, 1]])
                if isinstance(element, Shape):
                    _draw_shape(renderer, element, place, scale * points_a_unit)
                else:
                    self._draw_text(renderer, element, place, scale * points_a_unit)

    def _draw_text(self, renderer: RendererBase, line: TextLine, place: Affine2D, points_a_unit: float) -> None:
        x, y = place.transform((line.x, line.y))
        text = Text(
            x, y, printable(line.text), color=line.colour, horizontalalignment=line.align,
            fontsize=line.size * points_a_unit, family=self._families, weight="bold" if line.bold else "normal",
            parse_math=False, usetex=False, figure=self.figure, transform=IdentityTransform(),
        )  # fmt: skip
        text.draw(renderer)


def _draw_shape(renderer: RendererBase, shape: Shape, place: Affine2D, points_a_unit: float) -> None:
    pen = renderer.new_gc()
    pen.set_foreground(shape.stroke or "none")
    pen.set_linewidth(shape.stroke_width * points_a_unit if shape.stroke else 0)
    pen.set_joinstyle("round")
    pen.set_capstyle("round")
    pen.set_snap(False)
    renderer.draw_path(pen, _parsed(shape.path), place, to_rgba(shape.fill) if shape.fill else None)
    pen.restore()


@lru_cache(maxsize=1024)
def _parsed(path: str) -> Path:
    vertices, codes = [], []
    for command, numbers in re.findall(r"([MLQCZ])([^MLQCZ]*)", path):
        values = [float(number) for number in numbers.split()] or [0, 0]
        vertices += list(zip(values[::2], values[1::2], strict=True))
        codes += [CODES[command]] * (len(values) // 2)
    return Path(vertices, codes)
