"""A review in plain words."""

from saladlab.analysis.answer import Words, stand_in_notes
from saladlab.analysis.review.measure import LEAST_MISTAKE
from saladlab.analysis.review.results import JudgedDecision, Mistake, Review, ReviewedSeat
from saladlab.analysis.wording.outcomes import describe_outcome
from saladlab.analysis.wording.phrases import whole_percents
from saladlab.runs.saved import YOU
from saladlab.words import percent

METHOD = (
    "Each move is judged by what its player could see, supposing that everyone plays as the expert does from "
    "there on. A loss is the chance to win that a move gave up against the best one. Losses can add up to over "
    "100, since a rival's mistake hands the chance back. Luck is what the moves do not explain: the deal, the cards "
    "turned up, and any error in the estimates."
)
CERTAINTY = (
    f"A move is called a mistake only if it costs {percent(LEAST_MISTAKE, 0)} or more and a second look, on other "
    "deals of the hidden cards, confirms it. Smaller losses are mostly noise."
)


def who(found: Review, seat: int) -> str:
    return "you" if found.seats[seat - 1].player == YOU else f"seat {seat}"


def whose(found: Review, seat: int) -> str:
    return "your" if found.seats[seat - 1].player == YOU else f"seat {seat}'s"


def fall(mistake: Mistake | JudgedDecision) -> str:
    after = max(mistake.win_chance - mistake.loss.value, 0)
    return f"from {percent(mistake.win_chance, 0)} to {percent(after, 0)}"


def headline(found: Review) -> str:
    if not found.mistakes:
        return f"{who(found, found.focus).capitalize() if found.focus else 'The players'} made no clear mistake"
    worst = found.mistakes[0]
    owner = whose(found, worst.seat)
    subject = owner.capitalize() if found.focus else "The"
    return f"{subject} costliest mistake came on turn {worst.turn}, and cut {owner} chance to win {fall(worst)}"


def mistake_sentence(found: Review, mistake: Mistake) -> str:
    reason = f", which {mistake.reason}" if mistake.reason else ""
    return (
        f"Mistake {mistake.rank}, turn {mistake.turn}: {who(found, mistake.seat)} chose to {mistake.move}, and "
        f"fell {fall(mistake)}. Better: {mistake.best}{reason}."
    )


def account_sentence(found: Review, seat: ReviewedSeat) -> str:
    start, own, rivals, luck = whole_percents([seat.start, seat.own_play, seat.rivals_play, seat.luck])
    return (
        f"{whose(found, seat.seat).capitalize()} chance went from {start}% to {start + own + rivals + luck}%: "
        f"{own + rivals:+} from play ({own:+} {'your' if seat.player == YOU else 'its'} own, {rivals:+} the rivals') "
        f"and {luck:+} from luck."
    )


def told_seat(found: Review) -> ReviewedSeat:
    """The seat in focus, or else the one that came out best."""
    return found.seats[found.focus - 1] if found.focus else max(found.seats, key=lambda seat: seat.end)


def words(found: Review) -> Words:
    played = found.played
    findings = [f"{headline(found)}.", describe_outcome(played.end), account_sentence(found, told_seat(found))]
    findings += [mistake_sentence(found, mistake) for mistake in found.mistakes]
    cautions = [f"Record {played.number}: {warning}" for warning in played.warnings]
    return Words(findings, legend=[METHOD, CERTAINTY], cautions=[*cautions, *stand_in_notes(played.scenario)])
