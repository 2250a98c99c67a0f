"""What the appraisal is told about each card before play."""

import numpy as np

from saladlab.engine.game import Config
from saladlab.engine.jit import Record
from saladlab.games.point_salad.cards.encoding import size_of_points
from saladlab.games.point_salad.rules.clauses import COMPOSED
from saladlab.games.point_salad.rules.forms import Form
from saladlab.limits import MAX_CARDS

LARGEST_PRINTED_SIZE = 12
# The fitted formulas can rate these below what they are sure to score, which a flip turns into a loss.
UNDERRATED = (Form.PARITY, Form.MISSING)


def card_sizes(config: Config) -> np.ndarray:
    setup = config.setup[0]
    return np.array([size_of_points(card.condition) for card in config.deck.cards])[setup.label[: setup.cards]]


def outsized_cards(config: Config) -> np.ndarray:
    """Those with larger numbers than any that the formulas were fitted on. Per-vegetable cards scale exactly."""
    setup = config.setup[0]
    return (card_sizes(config) > LARGEST_PRINTED_SIZE * setup.unit) & (setup.form[: setup.cards] != Form.PER_VEGETABLE)


def composed_share(config: Config) -> float:
    setup = config.setup[0]
    return float(np.mean(setup.form[: setup.cards] == COMPOSED))


def cards_by_score(config: Config, is_playout: bool) -> np.ndarray:
    """Which cards the planner appraises from their scoring function. In a search's playouts, speed counts for more."""
    setup = config.setup[0]
    forms = setup.form[: setup.cards]
    chosen = forms == COMPOSED
    if setup.flip:
        chosen |= outsized_cards(config)
    if setup.flip and not is_playout:
        chosen |= np.isin(forms, UNDERRATED)
    return chosen


def note_cards(notes: Record, config: Config, by_score: np.ndarray) -> None:
    setup = config.setup[0]
    notes.by_score[: len(by_score)] = by_score
    notes.points_each[:] = setup.points[:MAX_CARDS] / np.maximum(setup.amount[:MAX_CARDS], 1)
