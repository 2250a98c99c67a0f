"""Card affinity: which vegetables raise or lower a card's score. It is found by scoring, so every form is covered."""

import numpy as np

from saladlab.engine.game import Config
from saladlab.engine.jit import Record, unpacked
from saladlab.games.point_salad.rules.clauses import UNGUARDED
from saladlab.games.point_salad.rules.flow import add_vegetable
from saladlab.games.point_salad.rules.scoring import card_score
from saladlab.games.point_salad.rules.state import STATE

USUAL_AMOUNT = 3  # of every kind, in every hand, but the one that is varied
FEW = (0, 1)
MANY = (2, 3, 4, 5, 8, 13)  # as many even as odd, like FEW


def _table_with(setup: Record, kind: int, amount: int) -> Record:
    state = np.zeros(1, STATE)[0]
    for seat in range(setup.players):
        for each in range(setup.kinds):
            add_vegetable(state, seat, each, amount if (seat, each) == (0, kind) else USUAL_AMOUNT)
    return unpacked(state)


def card_affinities(config: Config) -> np.ndarray:
    """By physical card and kind: 1 where many of the kind score more than few, -1 where they score less, or 0."""
    setup = unpacked(config.setup[0])
    found = _affinities(setup)
    if not setup.guard_form.any():
        return found
    # A guard that fails with the usual amounts hides what its clause pays for.
    setup.guard_form = np.full_like(setup.guard_form, UNGUARDED)
    return np.where(found, found, _affinities(setup))


def _affinities(setup: Record) -> np.ndarray:
    found = np.zeros((setup.cards, setup.kinds), int)
    for kind in range(setup.kinds):
        tables = [_table_with(setup, kind, amount) for amount in (*FEW, *MANY)]
        for card in np.flatnonzero(setup.reads[: setup.cards] >> kind & 1).tolist():
            scores = [card_score(table, setup, 0, card) for table in tables]
            found[card, kind] = np.sign(np.mean(scores[len(FEW) :]) - np.mean(scores[: len(FEW)]))
    return found
