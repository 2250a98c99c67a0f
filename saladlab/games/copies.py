"""Finding the column that says how many copies of each card there are, whatever it is called."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from saladlab.errors import InputError
from saladlab.limits import MAX_CARDS
from saladlab.sheets.cells import is_error, without_noise
from saladlab.sheets.reader import MAX_HEADING, Row, Sheet
from saladlab.words import listing, plain, whole_number

# Headings are compared by their words, in lower case and without accents.
COPY_WORDS = (
    "count|copies|quantity|quantities|qty|qnty|quant|duplications?|duplicates?|dupes?|dups?|repeats?|"
    "repetitions?|multiplicity|frequency|freq|occurrences|instances|pcs|pieces|how many|"
    "anzahl|kartenanzahl|anz|menge|stuck|stuckzahl|kopien|exemplare|exemplaires?|quantite|qte|"
    "cantidad|copias|ejemplares|quantita|copie|quantidade|qtde?|aantal|antal|antall|maara|kpl|"
    "ilosc|liczba|pocet|adet|darab|количество|кол во|копии|кількість|ποσοτητα|αντιτυπα|כמות|"
    "枚数|数量|數量|张数|張數|수량"
)
FILLERS = "total|number|num|no|nr|n|nb|nombre|numero|of|d|de|di|in|per|the|to|print|deck|box|card|cards"
_COPIES = re.compile(
    rf"(({FILLERS}) )*({COPY_WORDS})( ({FILLERS}))*|(number|num|no|nr|n|nb|nombre|numero) (of |de |di )?"
    r"(cards|cartes|cartas|carte|in deck)|(cards )?(in|per) (the )?deck"
)
_MAYBE_COPIES = re.compile(r"n|x|nb|num|number|nombre|numero|amount|times|mult|multiplier|cards")
_OTHER_NUMBERS = re.compile(
    r"\b(id|index|row|order|sort|page|sheet|version|ver|rev|revision|draft|edition|year|set|group|pattern|cost|price|"
    r"rank|rating|stars|level|tier|rarity|priority|difficulty|complexity|strength|power|value|worth|point|pts|vp|"
    r"score|player|playtest|test|win|play|art|image|icon|size|width|height|word|note|comment|remark)s?\b"
)
_TIMES = re.compile(r"^[x×] ?| ?[x×]$")
MOST_NAMED = 4
LEAST_NUMBERED_ROWS = 5  # so many different numbers, in any order, are the cards' own


def heading_words(heading: str) -> str:
    """'# of Copies (base)' is 'number of copies'."""
    text = re.sub(r"\([^()]*\)", " ", re.sub(r"([a-z])([A-Z])", r"\1 \2", heading[:MAX_HEADING]))
    letters = unicodedata.normalize("NFD", plain(text).replace("#", " number "))
    bare = unicodedata.normalize("NFC", "".join(letter for letter in letters if not unicodedata.combining(letter)))
    return " ".join(re.findall(r"[^\W_]+", bare))


def is_set_aside(heading: str) -> bool:
    """Whether a # in front marks the column as one to ignore, and does not mean 'number'."""
    return heading.startswith("#") and not re.match(r"#$|# (of|in|cards)\b|# ?copies", plain(heading))


def may_mean_copies(heading: str) -> bool:
    return bool(_MAYBE_COPIES.fullmatch(heading_words(heading)))


def copies_text(cell: str) -> str:
    """'x3' and '3x' are '3'."""
    return without_noise(_TIMES.sub("", plain(cell))) or cell


def find_copies(sheet: Sheet) -> None:
    """Take a column for `count` if its heading can mean nothing else."""
    if "count" in sheet.columns:
        return
    if (index := sheet.columns.get("id")) is not None and may_mean_copies(sheet.header[index]):
        warn_of_copies(sheet, [index])  # 'Cards'
    found = [
        index
        for index in sheet.unread_columns()
        if not is_set_aside(sheet.header[index]) and _COPIES.fullmatch(heading_words(sheet.header[index]))
        if any(is_error(cell) or whole_number(copies_text(cell)) is not None for cell in sheet.filled_cells(index))
    ]
    if len(found) > 1:
        names = " or ".join(map(sheet.column_name, found[:2]))
        raise InputError(f"{sheet.name}: does column {names} hold the number of copies? Head that one 'count'.")
    if found:
        sheet.columns["count"] = found[0]
        sheet.remarks.append(f"Column {sheet.column_name(found[0])} is read as the number of copies.")


def could_be_copies(sheet: Sheet, index: int) -> bool:
    rows = {row.number: row for row in sheet.rows}.values()
    return "count" not in sheet.columns and _could_head_copies(sheet.header[index]) and _could_count(rows, index)


def warn_of_copies(sheet: Sheet, columns: Iterable[int]) -> None:
    """In a deck without counts, point out those of these columns that could hold them."""
    if names := [sheet.column_name(index) for index in columns if could_be_copies(sheet, index)]:
        sheet.remarks.append(
            f"Each card counts once, but column {listing(names[:MOST_NAMED], 'or')} may hold the number of copies. "
            "If so, head it 'count'. If not, start its heading with # to have it ignored."
        )


def _could_head_copies(heading: str) -> bool:
    words = heading_words(heading)
    is_other = _OTHER_NUMBERS.search(words) and not re.search(rf"\b({COPY_WORDS})\b", words)
    return not is_set_aside(heading) and not is_other


def _could_count(rows: Iterable[Row], index: int) -> bool:
    cells = [cell for row in rows if (cell := row.at(index))]
    numbers = [number for cell in cells if (number := whole_number(copies_text(cell))) is not None]
    if 2 * len(numbers) <= len(cells) or min(numbers) < 0 or sum(numbers) > MAX_CARDS or set(numbers) == {1}:
        return False
    is_running = len(numbers) > 1 and all(after == before + 1 for before, after in pairwise(numbers))
    return not is_running and not LEAST_NUMBERED_ROWS <= len(numbers) == len(set(numbers))
