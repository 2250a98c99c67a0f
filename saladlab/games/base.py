"""The class that every game derives from."""

from typing import Any

import numpy as np

from saladlab.bots.advisers import new_adviser
from saladlab.bots.spec import read_bot
from saladlab.engine.game import Config, Game


class BaseGame(Game):
    """A `Game` joined to the bots, which the engine itself does not know."""

    def adviser(self, config: Config, bot: Any) -> Any:
        return new_adviser(config, read_bot(self, bot))


def new_setup(config: Config, layout: np.dtype, most_turns: int, most_card_rows: int = 0) -> np.ndarray:
    """An array of one setup record, with the contract's fields filled in and every card of the deck in play.

    The log is sized by `most_turns` and `most_card_rows`, so no game may exceed them.
    """
    codes = [code for code, card in enumerate(config.deck.cards) for _ in range(card.count)]
    setups = np.zeros(1, layout)
    setup = setups[0]
    setup.players = config.players
    setup.cards = len(codes)
    setup.label[: len(codes)] = codes
    setup.most_turns = most_turns
    setup.most_card_rows = most_card_rows
    return setups
