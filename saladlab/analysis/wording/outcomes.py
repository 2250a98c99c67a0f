"""How one game ended."""

from saladlab.engine.contract import Outcome
from saladlab.engine.position import Position
from saladlab.words import counted, listing


def describe_outcome(end: Position) -> str:
    winners = listing(end.winners)
    ending = {
        Outcome.WON: f"Seat {winners} wins",
        Outcome.SHARED: f"Seats {winners} share the win",
        Outcome.STALEMATE: "Stalemate: everyone passed, and nobody wins",
        Outcome.CAPPED: "Capped: nobody has won",
        Outcome.PLAYING: "Left unfinished",
    }
    return f"{ending[Outcome(end.state.outcome)]} after {counted(end.turn - 1, 'turn')}."
