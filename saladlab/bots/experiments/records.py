"""The records that the experiments' loops share with a game's own code."""

from saladlab.engine.jit import record
from saladlab.limits import MAX_PLAYERS

PHASES = ("early", "middle", "late")
PHASE_STEPS = 840  # divides evenly among the cards of any usual hand
WHOLE_GAME = PHASE_STEPS * len(PHASES)  # progress runs from 0 to just under this
NOT_NOW = -1  # the progress of a decision at which no experiment may start
NO_GIFT = -1

OPENING = record(
    cards=("i2", MAX_PLAYERS, 2),  # what each seat is to start with, or NO_GIFT
    failed=("u1", MAX_PLAYERS),  # set where a seat could not be given them
)
RESULT = record(
    played="i8",
    lead="f8",  # over the mean of the rivals
    win="f8",
    even_win="f8",  # the mean over seats, which is 0 in an unfinished game
)
