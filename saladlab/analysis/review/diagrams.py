"""A review's pictures of the table: each mistake that is told, and the whole game to step through."""

from dataclasses import replace

from saladlab.analysis.review.charts import review_plot
from saladlab.analysis.review.results import JudgedDecision, Review
from saladlab.analysis.review.words import fall, whose
from saladlab.analysis.wording.diagrams import BETTER, PLAYED, Diagram, Frame, MarkedMove, Playback, turn_diagrams


def mistake_diagrams(found: Review) -> list[Diagram]:
    """As its player saw the table, which is all that the move is judged by."""
    return [
        Diagram(
            finding=f"Mistake {rank}, on turn {decision.position.turn}",
            key=_cost(found, decision),
            position=decision.position,
            moves=[MarkedMove(PLAYED, decision.position, decision.position.code(decision.move)), _better(decision)],
            names=found.played.names,
        )
        for rank, decision in enumerate(found.told, 1)
    ]


def playback(found: Review) -> Playback:
    """Only the mover's chance is told, since the others' were judged at other times."""
    *diagrams, last = turn_diagrams(found.played)
    lines, frames = review_plot(found), []
    for diagram, turn in zip(diagrams, found.turns, strict=True):
        mistakes = [decision for decision in turn.decisions if decision.is_mistake]
        decision = max(mistakes, key=lambda each: each.loss.value, default=turn.decisions[0])
        moment = next(before for each, before, _ in turn.moments if each is decision)
        marked = replace(diagram, moves=[*diagram.moves, _better(decision)], key=_cost(found, decision))
        frames.append(Frame(marked if mistakes else diagram, moment, {turn.seat: decision.win_chance}))
    return Playback([*frames, Frame(last, lines.turns[-1], {seat.seat: seat.end for seat in found.seats})], lines)


def _better(decision: JudgedDecision) -> MarkedMove:
    return MarkedMove(BETTER, decision.position, decision.position.code(decision.best), is_good=True)


def _cost(found: Review, decision: JudgedDecision) -> str:
    owner = whose(found, decision.position.seat)
    return f"The move cut {owner} chance to win {fall(decision)}. The better one {decision.main_reason}."
