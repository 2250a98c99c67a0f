"""The words of card texts, each under the name by which the grammar knows it."""

from itertools import product

from saladlab.games.point_salad.rules.forms import FAMILIES


def _phrases(*places: str) -> str:
    """Every phrase that takes one of the choices for each place. A choice may be empty."""
    return "|".join(" ".join(filter(None, words)) for words in product(*(place.split("|") for place in places)))


SILENT = "silent"  # words that mean the same wherever they stand, or are left out
_HAVE = "have|hold|own|collect|collected|have collected"
_HAS = "has|holds|owns"
_PLAYERS = "player|players|player's|seat|seat's|neighbour|neighbour's|neighbor|neighbor's"
_SAME = "of a|of one|of any one|of the same|of any single|of a single"
_NEIGHBOURS = "neighbours|neighbors|neighbours'|neighbors'"


def _extreme_type(adjectives: str, adverbs: str) -> str:
    """'smallest type', 'in your smallest type' and 'of the type you have fewest of'."""
    types = "type|kind|vegetable type"
    return "|".join(
        [
            _phrases("|in your|in the", adjectives, types),
            _phrases("of the", types, "you have|you hold|you have the|you hold the", adverbs, "of"),
        ]
    )


SYNONYMS = {
    "per": "/|per|each|every|for each|for every|apiece|per each|per every",
    "+": "+|plus",
    "and": "&|and",
    "or": "or|nor|and/or",
    "is": "=|==|:|=>|->|-->|→|⇒|is|are|worth|equals|gives|give",
    ",": ",|but|then|•",
    ";": ";|.|!",
    "else": "otherwise|else|if not",
    "(": "(|[|{",
    ")": ")|]|}",
    "x": "x|×|*|times",
    "if": "|".join(
        [
            _phrases("if|when|provided|as long as", "|you have|you hold|you own|you get|you end with|you've got"),
            _phrases("if|when", "player|the player|a player", _HAS),
            _phrases("player who|player that|whoever", _HAS),
            _phrases("only if|while", "|you have|you hold|you own"),
            "player with|for having|for holding|if there is|if there are",
        ]
    ),
    "have": "|".join(
        [_phrases("|that you|which you|of which you", _HAVE), _phrases("|player", _HAS), "having|held|owned"]
    ),
    "for": "for|to",
    "of": "of|from|held by|owned by",
    "with": "with|where",
    "gain": "score|scores|gain|gains|get|gets|earn|earns|add|receive|scores:|gets:|you score:|you get:|gain:",
    "lose": "lose|loses|subtract|deduct|cost|costs",
    "minus": "minus|negative",
    "unit": "point|points|pt|pts|pt.|pts.|vp|vps|p|victory point|victory points|bonus|bonus point|bonus points",
    "at-least": ">=|≥|at least|minimum|min|min.|minimum of|no fewer than|no less than|not less than",
    "at-most": "<=|≤|at most|up to|no more than|not more than",
    "max": _phrases("|to a|up to a|for a|with a", "max|max.|maximum", "|of") + "|cap|capped at|limit",
    "or-more": "or more",
    "or-fewer": "or fewer|or less",
    "exactly": "exactly|precisely",
    "more": "more|strictly more|greater",
    "fewer": "fewer|less|strictly fewer",
    "than": "than",
    "as-many": "as many|just as many",
    "equally-many": "equally many|" + _phrases("same|equal", "number|numbers|amount|amounts", "of"),
    "as": "as",
    ">": ">",
    "<": "<",
    "no": "no|none|neither|without|" + _phrases("don't|do not", "have|hold|own", "|any"),
    "missing": "missing|absent|lack|lacking|not held|not in your salad",
    "most": "most|highest|majority|largest|greatest",
    "fewest": "fewest|least|lowest|smallest",
    "second": "second|2nd",
    "even": "even",
    "odd": "odd",
    "flat": "flat|always|always score|always scores",
    "total": "total|overall|in total|combined|together|altogether",
    "veg": "vegetable|vegetables|veggie|veggies|veg",
    "type": "type|kind",
    "types": "types|kinds",
    "different": "different|distinct|unique",
    "alike": "alike|identical|matching|same|" + _phrases(_SAME, "kind|type|vegetable|veggie|vegetable type"),
    "card": "card|cards",
    "point-cards": _phrases("point|points|scoring|score", "card|cards"),
    "family-cards": _phrases("|".join(FAMILIES), "card|cards"),
    "largest-type": _extreme_type("largest|biggest|most common|commonest|most numerous", "most"),
    "smallest-type": _extreme_type("smallest|least common|rarest|least numerous", "fewest|least"),
    "complete": "complete|full",
    "all": "all",
    "any": "any",
    "set": "set|sets|group|groups",
    "pair": "pair|pairs",
    "triple": "triple|triples|trio|trios|triplet|triplets",
    "next": _phrases("next", "|" + _PLAYERS),
    "previous": _phrases("previous|prev", "|" + _PLAYERS),
    "neighbours": _phrases("|both|both your|both of your|your two|left and right", _NEIGHBOURS),
    "a": "a|an",
    SILENT: "|".join(
        [
            '"|“|”',
            "the|you|your|either|number|number of|amount|amount of|count|count of",
            _phrases("in your", "salad|tableau|hand|collection"),
            "at the end|at the end of the game|at game end",
        ]
    ),
    "own-score": _phrases("total|overall|final|highest|lowest|most|fewest|least", "score|points"),
    "side": "left|right|neighbour|neighbour's|neighbor|neighbor's|"
    + _phrases("player|neighbour|neighbor", "on|to", "your|the", "left|right"),
}
WORDS = {spelling: name for name, joined in SYNONYMS.items() for spelling in joined.split("|")} | {"|": ";"}
# Words that are understood, but that no card can use.
OBJECTIONS = {
    "own-score": "a card cannot depend on scores. It can count vegetables, 'total', 'types' or 'point cards'. "
    "A rule file can read `player.score`.",
    "side": "say which neighbour by the order of play: 'carrot of next' (on your left, if play goes clockwise), "
    "'carrot of previous', or 'carrot of neighbours' for the two together.",
}

_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_LARGE = _phrases("|".join(_TENS), "|" + "|".join(_SMALL[1:10])).split("|")
NUMBER_WORDS = {word: number for number, word in enumerate([*_SMALL, *_LARGE])}

# No vegetable may have one of these names. Stored decks may use any other, so the list cannot grow.
RESERVED = frozenset((
    "/", "per", "each", "every", "for each", "for every", "apiece", "+", "&", "and", "plus", "=", "==", ":", "=>",
    "->", "→", "is", "are", "worth", "equals", "gives", ",", ";", "otherwise", "else", "but", ">=", "≥", "at least",
    "minimum", "min", "or more", "most", "highest", "majority", "fewest", "least", "lowest", "total", "overall",
    "in total", "vegetable", "vegetables", "veggie", "veggies", "veg", "type", "types", "kind", "kinds", "missing",
    "absent", "complete", "full", "set", "sets", "pair", "pairs", "triple", "triples", "trio", "trios", "triplet",
    "triplets", "even", "odd", "flat", "always", "minus", "lose",
))  # fmt: skip
EXAMPLES = "'2/carrot, -1/onion', 'carrot + onion = 5' or 'most carrot = 10'"
