"""Each seat's chance through a played game, for an onlooker who sees every hand."""

from itertools import accumulate

import numpy as np

from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.runs.played import PlayedGame


def chances_by_turn(played: PlayedGame, model: WinChances) -> np.ndarray:
    """By turn and seat: at the opening, and after each turn."""
    stops = [0, *accumulate(len(steps) for steps in played.turns())]
    return model.along(played.opening, played.moves, stops)
