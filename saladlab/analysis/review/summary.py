"""A review's default answer: the turning point, play against luck, and the costliest mistakes."""

from saladlab.analysis.review.measure import WORTH_A_LAST_LOOK
from saladlab.analysis.review.results import Mistake, Review
from saladlab.analysis.review.words import fall, headline, told_seat, who, whose
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.outcomes import describe_outcome
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.runs.saved import YOU

CERTAINTY = "Each mistake was confirmed on fresh deals of the cards that its player could not see."


def _play_or_luck(found: Review) -> str:
    seat = told_seat(found)
    causes = {"own play": seat.own_play, "rivals' play": seat.rivals_play, "luck": seat.luck}
    sign = 1 if seat.end >= seat.start else -1
    cause = max(causes, key=lambda name: sign * causes[name])
    owner = "" if cause == "luck" else "your " if seat.player == YOU else "its "
    return f"What {'raised' if sign > 0 else 'lowered'} {whose(found, seat.seat)} chance most was {owner}{cause}."


def _item(found: Review, mistake: Mistake) -> str:
    reason = found.told[mistake.rank - 1].main_reason
    return (
        f"On turn {mistake.turn}, {who(found, mistake.seat)} fell {fall(mistake)} with {speech.quoted(mistake.move)}. "
        f"Better was {speech.quoted(mistake.best)}{f', which {reason}' if reason else ''}."
    )


def _next_step(found: Review) -> str:
    if found.mistakes:
        return f"Look again at turn {found.mistakes[0].turn}: the page from --out shows the table as it stood."
    suspects = [move for move in found.moves if found.focus in (None, move.seat) and move.loss >= WORTH_A_LAST_LOOK]
    if suspects:
        worst = max(suspects, key=lambda move: move.loss)
        return f"Turn {worst.turn} may have cost {speech.in_100(worst.loss, 'win')}. To settle that, raise --effort."
    return "To look for smaller mistakes, raise --effort."


def review_summary(found: Review) -> Summary:
    return Summary(
        points=[Point(f"{headline(found)}.", [describe_outcome(found.played.end), _play_or_luck(found)])],
        items=[_item(found, mistake) for mistake in found.mistakes],
        certainty=CERTAINTY if found.mistakes else "",
        next_step=_next_step(found),
        bots=[name for name in found.played.names if name != YOU],
    )
