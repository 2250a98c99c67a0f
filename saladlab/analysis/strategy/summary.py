"""A guide's default answer: its rules of thumb, each with its worth and a position that shows it."""

import math

from saladlab.analysis.cards.phrases import amount
from saladlab.analysis.strategy.results import Guide, RuleOfThumb
from saladlab.analysis.strategy.timing import Gifts
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.summary import Point, Summary

NO_RULE = "No rule of thumb stands out in these games"


def rule_sentences(guide: Guide, rule: RuleOfThumb) -> str:
    worth = amount(guide.game, [each.value for each in rule.worth.values()])
    proof = rule.proof.format(worth) + speech.where(rule.worth, guide.counts)
    return f"{speech.sentence(rule.advice)} {speech.sentence(proof)}"


def _item(guide: Guide, rule: RuleOfThumb) -> str:
    example = f" For example, {guide.game.experimenter.example_words(rule.example)}" if rule.example else ""
    return rule_sentences(guide, rule) + example


def _opening(guide: Guide) -> Point:
    count = len(guide.rules)
    claim = f"{speech.number_word(count)} rules of thumb matter, the most valuable first"
    points = "A rule's worth is in points of final lead over the average rival." if guide.game.valuing.by_margin else ""
    examples = "The examples are from the bots' games." if any(rule.example for rule in guide.rules) else ""
    return Point(speech.sentence(claim if count > 1 else "one rule of thumb stands out"), [points, examples])


def _certainty(guide: Guide) -> str:
    """The widest range may be a rare position's, and would then say little about the rest."""
    scale = 1 if guide.game.valuing.by_margin else 100
    widths = [math.ceil(scale * each.half_width) / scale for rule in guide.rules for each in rule.worth.values()]
    order = " Rules of about the same worth may be in either order." if len(guide.rules) > 1 else ""
    within = amount(guide.game, widths)
    return f"Each rule was tested by experiment, and its figure is right to within {within}.{order}"


def guide_summary(guide: Guide) -> Summary:
    bots = [guide.bots, guide.habit_bots]
    if not guide.rules:
        more = f"{4 * guide.games[Gifts.subject]}"
        return Summary(
            points=[Point(f"{NO_RULE}.", ["Either the choices matter little, or it takes more games to show."])],
            next_step="To look harder",
            next_command=speech.next_command(guide.scenario, "strategy", "-n", more),
            charts=[],
            bots=bots,
        )
    return Summary(
        points=[_opening(guide)],
        items=[_item(guide, rule) for rule in guide.rules],
        certainty=_certainty(guide),
        next_step="Teach new players the first rule, and watch at your next playtest what else they miss.",
        bots=bots,
    )
