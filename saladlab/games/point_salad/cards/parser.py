"""Reading a condition from its notation or from plain words.

The text is first reduced to a shape, such as `N per K , N per K`: N is a number, K a vegetable, and words
of one meaning become one word. Each form is then a pattern of shapes. Whatever fits none is refused.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from saladlab.errors import InputError, nearest
from saladlab.games.decks import spellings
from saladlab.games.point_salad.cards.conditions import Clause, Condition, Count, Form
from saladlab.games.point_salad.cards.notation import read_notation
from saladlab.games.point_salad.rules.forms import Counted
from saladlab.limits import MAX_CARDS, MAX_SET_SIZE
from saladlab.words import plain, shorten, whole_number

MAX_LENGTH = 1000
SYNONYMS = {
    "per": "/|per|each|every|for each|for every|apiece",
    "+": "+|&|and|plus",
    "=": "=|==|:|=>|->|→|is|are|worth|equals|gives",
    ",": ",|;|otherwise|else|but",
    "least": ">=|≥|at least|minimum|min",
    "more": "or more",
    "most": "most|highest|majority",
    "fewest": "fewest|least|lowest",
    "total": "total|overall|in total",
    "veg": "vegetable|vegetables|veggie|veggies|veg",
    "type": "type|types|kind|kinds",
    "missing": "missing|absent",
    "complete": "complete|full",
    "set": "set|sets",
    "pair": "pair|pairs",
    "triple": "triple|triples|trio|trios|triplet|triplets",
    "even": "even",
    "odd": "odd",
    "flat": "flat|always",
    "minus": "minus|lose",
    "": "pt|pts|point|points|vp|vps|p|score|scores|gain|get|if|you|have|has|the|a|an|of|with|for|player|"
    "number|card|cards|held|x|×|.|(|)",
}
WORDS = {spelling: word for word, joined in SYNONYMS.items() for spelling in joined.split("|")}
NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
EXAMPLES = "'2/carrot, -1/onion', 'carrot + onion = 5' or 'most carrot = 10'"


@dataclass
class Reading:
    shape: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    vegetables: list[str] = field(default_factory=list)


def parse_condition(text: str, kinds: Sequence[str]) -> Condition:
    if not text.strip():
        raise InputError("the condition is empty.")
    if len(text) > MAX_LENGTH:
        raise InputError(f"the condition is longer than {MAX_LENGTH} characters.")
    if clauses := read_notation(plain(text), kinds):
        return Condition(tuple(clauses))
    reading = _read_words(plain(text), tuple(kinds))
    # A plus sign in front of points says nothing.
    shape = re.sub(r"(^|[=,] |even |odd )\+ N", r"\1N", " ".join(reading.shape).strip(" ,"))
    for read in (_per_vegetable, _parity, _whole_hand, _set):
        if condition := read(shape, reading):
            return condition
    if re.fullmatch(r"N per K( [+,]? ?K| per K)+", shape):
        points, names = reading.numbers[0], reading.vegetables
        raise InputError(
            f"'{shorten(text)}' is ambiguous: it could score each vegetable or each set. "
            f"Write '{', '.join(f'{points}/{name}' for name in names)}' or '{' + '.join(names)} = {points}'."
        )
    raise InputError(f"cannot read '{shorten(text)}' as a condition. Write it like {EXAMPLES}.")


def _condition(form: Form, numbers: tuple[int, ...], vegetables: tuple[str, ...] = (), least: int = 0) -> Condition:
    counts = tuple(map(Count.of_kinds, vegetables))
    if form in (Form.MOST, Form.FEWEST) and not counts:
        counts = (Count(Counted.TOTAL),)
    return Condition((Clause(form, numbers, counts, least),))


@lru_cache(maxsize=32)
def _scanner(kinds: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    names = {form: kind for kind in kinds for form in spellings(kind) if form not in WORDS}
    names |= {kind: kind for kind in kinds}
    known = sorted({*names, *WORDS, *NUMBER_WORDS}, key=len, reverse=True)
    whole = "|".join(re.escape(word) + (r"(?![^\W\d])" if word[-1].isalpha() else "") for word in known)
    return re.compile(rf"{whole}|(?:- ?)?[0-9]+(?:\.[0-9]+|,0{{1,2}}(?![0-9]))?|[^\W\d]+|\S"), names


def _read_words(text: str, kinds: tuple[str, ...]) -> Reading:
    scanner, names = _scanner(kinds)
    reading = Reading()
    for token in scanner.findall(text):
        if token in names:
            reading.shape.append("K")
            reading.vegetables.append(names[token])
        elif token in WORDS:
            reading.shape += [WORDS[token]] if WORDS[token] else []
        elif token in NUMBER_WORDS or re.match("(- ?)?[0-9]", token):
            _add_number(reading, token)
        else:
            guess = nearest(token, [*kinds, *(word for word in SYNONYMS if word.isalpha())])
            hint = f"Did you mean '{guess}'?" if guess else f"This deck's vegetables are {', '.join(kinds)}."
            raise InputError(f"'{shorten(token)}' is not a vegetable of this deck or a scoring word. {hint}")
    if re.search(r"[^\s=:,;>→(] ?- ?[0-9.]+( ?[a-z]+)?\.?$", text) and "per" not in reading.shape:
        raise InputError(f"in '{shorten(text)}' the dash could be a minus sign or not. Put '=' before the points.")
    return reading


def _add_number(reading: Reading, token: str) -> None:
    number = NUMBER_WORDS.get(token, whole_number(token))
    if number is None:
        raise InputError(f"'{shorten(token)}' is not a whole number.")
    if reading.shape[-1:] == ["minus"] and number >= 0:
        reading.shape.pop()
        number = -number
    reading.shape.append("N")
    reading.numbers.append(number)


def _per_vegetable(shape: str, reading: Reading) -> Condition | None:
    if not re.fullmatch(r"(N per K|per K = N|K = N per)(( ,)?( \+)? \1)*", shape):
        return None
    if len(set(reading.vegetables)) < len(reading.vegetables):
        raise InputError("a vegetable is scored twice. Name each one once.")
    return _condition(Form.PER_VEGETABLE, tuple(reading.numbers), tuple(reading.vegetables))


def _parity(shape: str, reading: Reading) -> Condition | None:
    words = [word for word in shape.split() if word not in ("K", "=", ",", "+", "total")]
    if len(set(reading.vegetables)) != 1:
        return None
    if not re.fullmatch(r"even N odd N|odd N even N|N even N odd|N odd N even", " ".join(words)):
        return None
    order = 1 if words.index("even") < words.index("odd") else -1
    return _condition(Form.PARITY, tuple(reading.numbers[::order]), (reading.vegetables[0],))


def _split_points(shape: str, numbers: list[int]) -> tuple[str, int, list[int]] | None:
    """What is rewarded, the points for it, and the other numbers. Points stand first or last."""
    if match := re.fullmatch(r"N per (.+)", shape):
        return match[1], numbers[0], numbers[1:]
    if match := re.fullmatch(r"(?:per )?(.+?) = N(?: per)?(?: set)?", shape):
        return match[1], numbers[-1], numbers[:-1]
    if match := re.fullmatch(r"N (?:[=,] )?((?:most|fewest|flat|complete).*)", shape):
        return match[1], numbers[0], numbers[1:]
    if match := re.fullmatch(r"((?:most|fewest|flat|complete)[^N]*?)(?: ,)? N", shape):
        return match[1], numbers[-1], []
    return None


def _whole_hand(shape: str, reading: Reading) -> Condition | None:
    if not (split := _split_points(shape, reading.numbers)):
        return None
    subject, points, others = split
    if match := re.fullmatch(r"(most|fewest) (K|total|veg|total veg|veg total)", subject):
        return _condition(Form[match[1].upper()], (points,), tuple(reading.vegetables))
    if re.fullmatch(r"complete( veg)? set( veg)?", subject):
        return _condition(Form.COMPLETE_SET, (points,))
    if re.fullmatch(r"missing( veg)? type|missing veg|(veg )?type( veg)? missing", subject):
        return _condition(Form.MISSING, (points,))
    if re.fullmatch(r"(veg type|type|type veg|veg) (least N|N \+|N more)( veg)?", subject):
        if not 1 <= others[0] <= MAX_CARDS:
            raise InputError(f"'type with N+' needs an N from 1 to {MAX_CARDS}.")
        return _condition(Form.TYPES_WITH, (points,), least=others[0])
    return _condition(Form.FLAT, (points,)) if subject == "flat" else None


def _set(shape: str, reading: Reading) -> Condition | None:
    if not (split := _split_points(shape, reading.numbers)):
        return None
    subject, points, amounts = split
    match = re.fullmatch(
        r"(?:(pair|triple|set) )?((?:N )?K(?:(?: ,)?(?: \+)? (?:N )?K)*)(?: (pair|triple|set))?", subject
    )
    if not match or (match[1] and match[3]):
        return None
    named = match[1] or match[3]
    if not named and shape.startswith("N per") and len(reading.vegetables) > 1:
        return None  # each, or each set?
    if not named and re.search(r"K( ,)? (N )?K", subject) and "+" not in subject:
        return None
    members: list[str] = []
    for term, name in zip(re.findall("(?:N )?K", match[2]), reading.vegetables, strict=True):
        amount = amounts.pop(0) if term != "K" else 1
        if amount < 1 or len(members) + amount > MAX_SET_SIZE:
            raise InputError(f"a set holds from 2 to {MAX_SET_SIZE} vegetables.")
        members += [name] * amount
    size = {"pair": 2, "triple": 3}.get(named)
    if size and match[2] == "K":
        members *= size
    if len(members) == 1:
        raise InputError(
            f"points for one {members[0]} could be scored once or for each. Write '{points}/{members[0]}' for each."
        )
    return _condition(Form.SET, (points,), tuple(members)) if size in (None, len(members)) else None
