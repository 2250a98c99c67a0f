"""How results look: the themes, the sizes of charts, and reading a user's choice of either."""

import re
from dataclasses import dataclass
from typing import Self

from saladlab.errors import InputError, pick
from saladlab.words import listing, plain, tidy

PAGE_FILE, BRIEF_FILE = "index.html", "brief.html"
SMALLEST_INCHES, LARGEST_INCHES = 3, 40
LONGEST_TITLE, LONGEST_NOTE = 150, 600  # letters
_WIDTH_BY_HEIGHT = re.compile(r"(\d+(?:\.\d+)?) ?[x×] ?(\d+(?:\.\d+)?)")

SizeChoice = str | tuple[float, float]


@dataclass(frozen=True)
class Theme:
    name: str
    ink: str
    paper: str
    quiet: str  # for captions
    grid: str
    cool: str  # for links and what is fair or weak, on a page
    warm: str  # for what is unfair or strong


LIGHT = Theme("light", ink="#222222", paper="#FFFFFF", quiet="#555555", grid="#E4E4E4", cool="#00609A", warm="#B04A00")
DARK = Theme("dark", ink="#EDEDED", paper="#16181D", quiet="#B4B4B4", grid="#383B42", cool="#6CBDF0", warm="#F5A15C")
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


@dataclass(frozen=True)
class Size:
    width: float  # in inches
    height: float | None = None  # if not what the chart needs
    dpi: float = 130
    scales: bool = False  # it keeps its shape and pixels, and a tall chart gets smaller print


PAGE = Size(9)
PHONE = Size(4, dpi=260)
SLIDE = Size(10, 5.625, dpi=192, scales=True)
SIZES = {"page": PAGE, "slide": SLIDE, "phone": PHONE}


def read_theme(typed: str | None) -> Theme:
    return LIGHT if typed is None else THEMES[pick("theme", typed, THEMES)]


def read_size(typed: SizeChoice | None) -> Size:
    """A name, '8x4.5' or (8, 4.5)."""
    if typed is None:
        return PAGE
    text = plain("x".join(map(str, typed)) if isinstance(typed, tuple | list) else str(typed))
    if text in SIZES:
        return SIZES[text]
    match = _WIDTH_BY_HEIGHT.fullmatch(text)
    sides = [float(side) for side in match.groups()] if match else []
    if not sides or min(sides) < SMALLEST_INCHES or max(sides) > LARGEST_INCHES:
        raise InputError(
            f"size: '{text}' is not {listing(SIZES, 'or')}, nor a width and height of {SMALLEST_INCHES} to "
            f"{LARGEST_INCHES} inches, such as 8x4.5."
        )
    return Size(sides[0], sides[1])


@dataclass(frozen=True)
class Presentation:
    """What a user chooses about a folder of results, none of which changes a figure in it."""

    brief: bool = False
    theme: Theme = LIGHT
    size: Size = PAGE  # of the files under charts/
    details: bool = False  # nothing is left out of the terminal, or folded on the page
    title: str = ""  # the user's own words
    note: str = ""

    @classmethod
    def read(
        cls,
        brief: bool = False,
        theme: str | None = None,
        size: SizeChoice | None = None,
        details: bool = False,
        title: str | None = None,
        note: str | None = None,
    ) -> Self:
        own_words = _read_text("title", title, LONGEST_TITLE), _read_text("note", note, LONGEST_NOTE)
        return cls(brief, read_theme(theme), read_size(size), details, *own_words)


def _read_text(name: str, typed: object, most: int) -> str:
    text = "" if typed is None else tidy(str(typed))
    if len(text) > most:
        raise InputError(f"the {name} has {len(text):,} letters, and a one-page brief has room for {most}. Shorten it.")
    return text
