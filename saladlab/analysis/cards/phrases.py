"""A card's value as it is said aloud."""

import math
from collections.abc import Iterable, Mapping, Sequence

from saladlab.analysis.cards.measure import IGNORED, PLAYED_FOR
from saladlab.analysis.cards.results import CardValues
from saladlab.analysis.wording.speech import Figures, in_100, sentence, where, whole
from saladlab.engine.card_names import cards_in_words, is_plural
from saladlab.engine.deck import Card
from saladlab.engine.game import Game
from saladlab.stats.intervals import Estimate

WAYS_IN_WORDS = {IGNORED: "ignored", PLAYED_FOR: "played for from the start"}


def _scale(game: Game) -> int:
    return 1 if game.valuing.by_margin else 100


def amount(game: Game, sizes: Figures) -> str:
    """'4 to 6 points' or '2 wins in 100'."""
    return whole(sizes, game.standing.unit.removesuffix("s")) if game.valuing.by_margin else in_100(sizes, "win")


def is_about_average(game: Game, value: float) -> bool:
    return round(_scale(game) * value) == 0


def level(values: CardValues, value: float) -> str:
    """'7 points above average' or 'about average'."""
    if math.isnan(value):
        return "too seldom dealt to value"
    if is_about_average(values.game, value):
        return "about average"
    return f"{amount(values.game, abs(value))} {'above' if value > 0 else 'below'} average"


def worth_in_words(values: CardValues, sizes: Sequence[float]) -> str:
    """'worth 4 to 6 points more than the average card'. The sizes are on one side of the average."""
    if math.isnan(sizes[0]):
        return "too seldom dealt to value"
    if all(is_about_average(values.game, size) for size in sizes):
        return f"worth about as much as the average {values.ordinary_card}"
    gap = amount(values.game, [abs(size) for size in sizes])
    return f"worth {gap} {'more' if sizes[0] > 0 else 'less'} than the average {values.ordinary_card}"


def said_to_be(cards: Sequence[Card], words: str) -> str:
    """'“3/carrot” is strong', or 'cards like “3/carrot” are strong'."""
    return f"{cards_in_words(cards)} {'are' if is_plural(cards) else 'is'} {words}"


def ways_told(cards: Sequence[Card], ways: Mapping[int, str]) -> list[str]:
    """A sentence for each way of playing these cards, other than freely. `ways` are by player count."""
    return [
        sentence(f"{said_to_be(cards, f'best {words}')}{where(counts, ways)}, and valued that way")
        for way, words in WAYS_IN_WORDS.items()
        if (counts := [players for players, own in ways.items() if own == way])
    ]


def sure_within(values: CardValues, estimates: Iterable[Estimate]) -> str:
    """How sure we are of these values: the widest of their ranges."""
    widths = [estimate.half_width for estimate in estimates]
    if not widths or not all(map(math.isfinite, widths)):
        return "Some cards were dealt too seldom to be sure of."
    scale = _scale(values.game)
    return f"Card values are right to within about {amount(values.game, max(max(widths), 1 / scale))}."
