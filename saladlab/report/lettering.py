"""Text in charts: fonts that have its letters, its width, and wrapping it so that none is cut off."""

import re
import unicodedata
from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from saladlab.words import printable

BASE_FONT = "DejaVu Sans"
TEXT_SIZE, LABEL_SIZE, SMALL_SIZE = 11, 10, 9
POINTS_AN_INCH = 72
LINE_SPACING = 1.25
MEASURING_SIZE = 1000
GLYPH_UNITS = 65536  # of an advance, to a pixel
SLACK = 1.02
_PIECES = re.compile(r"[^ ,:/=_-]*[,:/=_-]* *")  # a line may end after any of these


@cache
def _base_font(weight: str) -> FT2Font:
    font = FT2Font(font_manager.findfont(font_manager.FontProperties(family=[BASE_FONT], weight=weight)))
    font.set_size(MEASURING_SIZE, POINTS_AN_INCH)
    return font


def fonts_for(letters: frozenset[str]) -> tuple[str, ...]:
    """Installed fonts that have those of the letters that the usual one lacks."""
    return _search_fonts(letters)[0]


def missing_letters(letters: frozenset[str]) -> frozenset[str]:
    """Those that no installed font has, and that would show."""
    return frozenset(letter for letter in _search_fonts(letters)[1] if letter.isprintable())


@cache
def _search_fonts(letters: frozenset[str]) -> tuple[tuple[str, ...], frozenset[str]]:
    missing = {ord(letter) for letter in letters if not _base_font("normal").get_char_index(ord(letter))}
    fonts = []
    for path in sorted(font_manager.findSystemFonts() if missing else (), key=lambda path: ("Bold" in path, path)):
        with suppress(RuntimeError, OSError):
            font = FT2Font(path)
            if font.scalable and (found := set(filter(font.get_char_index, missing))):
                font_manager.fontManager.addfont(path)
                fonts.append(font.family_name)
                missing -= found
        if not missing:
            break
    return tuple(fonts), frozenset(map(chr, missing))


@cache
def _letter_width(letter: str, weight: str) -> float:
    """As a fraction of the font's size. Other fonts' letters are taken to be square, as Chinese ones are."""
    font = _base_font(weight)
    if not font.get_char_index(ord(letter)):
        return 0 if unicodedata.category(letter) == "Mn" else 1  # a mark that sits on the letter before it
    return font.load_char(ord(letter)).linearHoriAdvance / GLYPH_UNITS / MEASURING_SIZE


def width_of(text: str, size: float = LABEL_SIZE, weight: str = "normal") -> float:
    """Of its longest line, in inches."""
    widest = max(sum(_letter_width(letter, weight) for letter in line) for line in text.split("\n"))
    return SLACK * widest * size / POINTS_AN_INCH


def height_of(text: str, size: float = LABEL_SIZE) -> float:
    """In inches."""
    return (text.count("\n") + 1) * size * LINE_SPACING / POINTS_AN_INCH if text else 0


def _letters(text: str) -> list[str]:
    """Each with its accents and vowel signs, which no line may start with."""
    letters: list[str] = []
    for character in text:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def wrapped(text: object, inches: float, size: float = LABEL_SIZE, weight: str = "normal") -> str:
    """In lines no wider than this, broken between words where it can be."""

    def fits(line: str) -> bool:
        return width_of(line.rstrip(), size, weight) <= inches

    lines = [""]
    for word in re.findall(r"[^ ]+ *", printable(str(text)).replace("\n", " ")):
        pieces = [word] if fits(word) else _PIECES.findall(word)
        for piece in pieces:
            for part in [piece] if fits(piece) else _letters(piece):
                if lines[-1] and not fits(lines[-1] + part):
                    lines.append("")
                lines[-1] += part
    return "\n".join(line.rstrip() for line in lines)
