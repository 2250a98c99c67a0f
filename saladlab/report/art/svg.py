"""The SVG painter, for pages and notebooks."""

import hashlib
from html import escape

from saladlab.report.art.shapes import INK, Drawing, Element, Shape, Stamp, TextLine, short
from saladlab.report.lettering import BASE_FONT
from saladlab.words import printable

NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'
STYLE = (
    f'font-family="{BASE_FONT},sans-serif" text-anchor="middle" fill="{INK}" '
    'stroke-linejoin="round" stroke-linecap="round"'
)
ANCHORS = {"left": ' text-anchor="start"', "center": "", "right": ' text-anchor="end"'}


class SvgPainter:
    """Paints the drawings of one page, and defines once whatever they stamp. The page must hold `definitions()` too.

    An id is a hash of what it defines, so the output of several painters can share a page.
    """

    def __init__(self) -> None:
        self._ids: dict[Drawing, str] = {}
        self._definitions: dict[str, str] = {}

    def svg(self, drawing: Drawing) -> str:
        """An `<svg>` as wide as its container."""
        body = self.elements(drawing)
        label = f' role="img" aria-label="{_literal(drawing.label)}"' if drawing.label else ""
        view = f'viewBox="0 0 {short(drawing.width)} {short(drawing.height)}"'
        return f"<svg {NAMESPACE} {view} {STYLE}{label}>{body}</svg>"

    def elements(self, drawing: Drawing) -> str:
        """What goes inside that `<svg>`."""
        return "".join(map(self._element, drawing.elements))

    def definitions(self) -> str:
        """An `<svg>` that takes no room, with all that has been stamped so far."""
        defs = f"<defs>{''.join(self._definitions.values())}</defs>"
        return f'<svg {NAMESPACE} width="0" height="0" style="position:absolute" aria-hidden="true">{defs}</svg>'

    def id_of(self, drawing: Drawing) -> str:
        """What a `<use>` calls it. Asking defines it."""
        if drawing not in self._ids:
            title = f"<title>{_literal(drawing.label)}</title>" if drawing.label else ""
            body = title + self.elements(drawing)
            name = self._ids[drawing] = "a" + hashlib.blake2s(body.encode(), digest_size=5).hexdigest()
            self._definitions[name] = f'<g id="{name}">{body}</g>'
        return self._ids[drawing]

    def _element(self, element: Element) -> str:
        if isinstance(element, Stamp):
            scale = "" if element.scale == 1 else f"scale({element.scale:.4g})"
            place = f"translate({short(element.x)} {short(element.y)}){scale}"
            return f'<use href="#{self.id_of(element.drawing)}" transform="{place}"/>'
        return _shape(element) if isinstance(element, Shape) else _text(element)


def _literal(text: str) -> str:
    return escape(printable(text))


def _shape(shape: Shape) -> str:
    stroke = f' stroke="{shape.stroke}" stroke-width="{short(shape.stroke_width)}"' if shape.stroke else ""
    return f'<path d="{shape.path}" fill="{shape.fill or "none"}"{stroke}/>'


def _text(line: TextLine) -> str:
    style = ANCHORS[line.align] + (' font-weight="bold"' if line.bold else "")
    style += f' fill="{line.colour}"' if line.colour != INK else ""
    place = f'x="{short(line.x)}" y="{short(line.y)}" font-size="{short(line.size)}"'
    return f"<text {place}{style}>{_literal(line.text)}</text>"
