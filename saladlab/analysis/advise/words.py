"""Advice in plain words."""

from collections.abc import Sequence

from saladlab.analysis.advise.results import Advice
from saladlab.analysis.answer import Line, Words
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.stats.intervals import Estimate
from saladlab.words import counted, listing, percent

MOST_NAMED = 2  # of the moves that may be as good as the best


def _prospect(chance: Estimate) -> str:
    if chance.half_width:
        extreme = "over 99%" if chance.value > 0.99 else "under 1%"
        return f"a win chance of {percent(chance.value, 0) if 0.01 <= chance.value <= 0.99 else extreme}"
    return "a certain win" if chance.value == 1 else "a shared win" if chance.value else "a certain loss"


def headline(advice: Advice) -> str:
    seat, best = advice.ranking.position.seat, advice.moves[0]
    if len(advice.moves) == 1:
        return f"Seat {seat} can only {best.move}, with {_prospect(best.win_chance)}"
    if advice.ranking.solved and not best.win_chance.value:
        return f"Seat {seat} loses to best play whatever it does, and may as well {best.move}"
    return f"Seat {seat} should {best.move}, for {_prospect(best.win_chance)}"


def _runners_up(advice: Advice) -> list[str]:
    best, *others = advice.moves
    close = [each for each in others if each.loss.low <= 0]
    if not others or (advice.ranking.solved and not best.win_chance.value):
        return []
    if not close:
        return [f"The next best is to {others[0].move}, for {_prospect(others[0].win_chance)}."]
    named = listing((f"to {each.move}" for each in close), "or")
    which = named if len(close) <= MOST_NAMED else f"to make any of {len(close)} other moves"
    if advice.ranking.solved:
        return [f"It does as well {which}."]
    return [f"It may do as well {which}: the difference is too small to tell at this effort."]


def _sentence(phrases: Sequence[str]) -> str:
    """Join phrases with semicolons, since a phrase may have a comma or an 'and' of its own."""
    return ", and ".join(filter(None, ["; ".join(phrases[:-1]), phrases[-1]]))


def words(advice: Advice) -> Words:
    findings = [f"{headline(advice)}.", f"That {_sentence(advice.ranking.best.effects)}.", *_runners_up(advice)]
    if advice.ranking.solved:
        legend = (
            "Nothing is hidden, so every line was searched to the end: each seat plays to win, then for its margin."
        )
    else:
        playouts = counted(sum(each.playouts for each in advice.moves), "playout")
        legend = (
            f"The chances are from {playouts} over the cards that the mover cannot see, and hold if everyone goes on "
            "to play as the expert does. A shared win counts in part."
        )
        if advice.ranking.confirmed:
            legend += " The leading moves were played out to the end of the game."
    table = [Line(line, quiet=True) for line in [*str(advice.ranking.position).splitlines(), ""]]
    return Words(findings, legend=[legend], cautions=advice.notes, transcript=table)


def _other_moves(advice: Advice) -> str:
    """In brief, since the table of moves follows."""
    best, *others = advice.moves
    if not others or (advice.ranking.solved and not best.win_chance.value):
        return ""
    if close := sum(each.loss.low <= 0 for each in others):
        moves = f"{speech.number_word(close)} other move{'s' if close > 1 else ''}"
        return speech.sentence(f"{moves} {'would' if advice.ranking.solved else 'may'} do as well")
    return f"The next best move has {_prospect(others[0].win_chance)}."


def summary(advice: Advice) -> Summary:
    ranking, best = advice.ranking, advice.moves[0]
    certainty = "Nothing is hidden, so the ending was worked out exactly."
    next_step = "Play the move at the top of the table."
    if not ranking.solved:
        within = speech.sure_within(best.win_chance.half_width, "The best move's chances")
        certainty = f"{within.removesuffix('.')}, if everyone goes on to play like the expert bot."
        if any(each.loss.low <= 0 for each in advice.moves[1:]):
            next_step = "Play any of the close moves, or tell them apart with a higher --effort."
    return Summary(
        points=[Point(f"{headline(advice)}.", [f"That {ranking.best.main_reason}.", _other_moves(advice)])],
        table="moves",
        certainty=certainty,
        next_step=next_step,
    )
