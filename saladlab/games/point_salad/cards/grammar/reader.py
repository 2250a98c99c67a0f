"""The one meaning of a card text, or an error that gives its readings."""

from collections.abc import Sequence

from saladlab.errors import InputError
from saladlab.games.point_salad.cards.conditions import Condition, joined
from saladlab.games.point_salad.cards.grammar import sequences  # noqa: F401  (it completes RULES)
from saladlab.games.point_salad.cards.grammar.chart import ChartParser
from saladlab.games.point_salad.cards.grammar.clauses import readings
from saladlab.games.point_salad.cards.grammar.meaning import RULES
from saladlab.games.point_salad.cards.grammar.scanner import Word, scan
from saladlab.games.point_salad.cards.grammar.vocabulary import EXAMPLES
from saladlab.games.point_salad.cards.plain_words import in_words
from saladlab.words import listing, shorten, tidy

MAX_WORDS = 120  # the time to parse grows with their square
READINGS_SHOWN = 4


def read_words(text: str, kinds: tuple[str, ...]) -> Condition:
    words = scan(text, kinds)
    quoted = f"'{shorten(tidy(text))}'"
    if len(words) > MAX_WORDS:
        raise InputError(f"{quoted} has more than {MAX_WORDS} words and signs. Write it like {EXAMPLES}.")
    chart = ChartParser(words, kinds, RULES)
    doubts: dict[Condition, str] = {}
    errors = []
    for items in sorted(chart.meanings(len(words)), key=len):
        try:
            for reading in readings(items):
                condition = joined(reading.clauses)
                doubts[condition] = doubts.get(condition, reading.doubt) and reading.doubt
        except InputError as error:
            errors.append(error)
    if not doubts:
        raise InputError(f"{quoted}: {errors[0]}") if errors else _unreadable(quoted, _misfit(words, chart))
    if len(doubts) > 1 or any(doubts.values()):
        raise _ambiguous(quoted, doubts)
    return next(iter(doubts))


def _misfit(words: Sequence[Word], chart: ChartParser) -> str:
    if not any(word.name == "number" for word in words):
        return ": it gives no points"
    for end in reversed(range(len(words))):
        if chart.meanings(end):
            rest = " ".join(word.text for word in words[end:])
            return f": '{shorten(rest)}' does not fit what comes before it"
    return ""


def _unreadable(quoted: str, cause: str) -> InputError:
    return InputError(f"cannot read {quoted} as a condition{cause}. Write it like {EXAMPLES}.")


def _ambiguous(quoted: str, doubts: dict[Condition, str]) -> InputError:
    cause = next((f": {doubt}" for doubt in doubts.values() if doubt), "")
    choices = [f"'{each}' ({in_words(each)})" for each in sorted(doubts, key=str)[:READINGS_SHOWN]]
    return InputError(f"{quoted} is ambiguous{cause}. Write {listing(choices, 'or')}.")
