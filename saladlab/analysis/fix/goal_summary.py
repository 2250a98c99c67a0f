"""The default answer of `fix --goal`: the cheapest remedy that meets the goals, or which goal is in the way."""

import math
from collections.abc import Sequence

from saladlab.analysis.entries import grouped
from saladlab.analysis.fix.goal_charts import brief_goal_charts
from saladlab.analysis.fix.goal_words import effect, evidence, goal_lines, obstacle, outcome
from saladlab.analysis.fix.prices import price_sentences
from saladlab.analysis.fix.results import GoalFigure, Menu, Offer
from saladlab.analysis.fix.summary import other_remedies
from saladlab.analysis.metrics import GAP
from saladlab.analysis.search.summary import FRESH_GAMES, read_out, try_it
from saladlab.analysis.wording.metric_words import digits_for, scale_of, topic_of
from saladlab.analysis.wording.speech import players_like, sentence, table_sizes, where
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.words import listing

MOST_EFFECTS = 2  # in the answer itself; any others are told with the price


def goal_summary(menu: Menu) -> Summary:
    chosen = [offer for offer in menu.first_choices if offer.seems_to_work and offer.rules]
    orders = grouped(chosen, lambda offer: read_out(offer.candidate))
    effects = _effects(menu, chosen[0]) if chosen else []
    points = [Point(_claim(menu, chosen), effects[:MOST_EFFECTS])] if chosen else []
    points += [*_obstacles(menu), *_already_met(menu)]
    price = [*effects[MOST_EFFECTS:], price_sentences(chosen, menu.scenario.game.standing)] if chosen else []
    others = [_other_remedy(menu, offers) for offers in other_remedies(menu)]
    step, command = _next_step(menu, chosen)
    return Summary(
        tested=goal_lines(menu.offers[0].goals),
        points=points[:1],
        items=[f"With {_sizes(offers)}: {words}." for words, offers in orders.items() if len(orders) > 1],
        background=[*points[1:], *others],
        background_heading="Also" if points[1:] else "Or else",
        price=" ".join(price),
        certainty=_certainty(menu, chosen),
        next_step=step,
        next_command=command,
        charts=brief_goal_charts(menu),
        bots=menu.bots,
    )


def _sizes(offers: Sequence[Offer]) -> str:
    return table_sizes(offer.players for offer in offers)


def _where(menu: Menu, counts: Sequence[int]) -> str:
    return where(counts, (present.players for present in menu.present))


def _claim(menu: Menu, chosen: Sequence[Offer]) -> str:
    does = f"{outcome(chosen)}{_where(menu, [offer.players for offer in chosen])}"
    if len({offer.words for offer in chosen}) == 1:
        return f"This {does}: {read_out(chosen[0].candidate)}."
    return f"A rule for each table size {does}."


def _effects(menu: Menu, offer: Offer) -> list[str]:
    told = [goal for goal in offer.goals if goal.is_asked or goal.metric == GAP.name]
    first, *others = (f"it {effect(goal)}" for goal in told)
    return list(map(sentence, [f"with {_sizes([offer])}, {first}" if len(menu.present) > 1 else first, *others]))


def _obstacles(menu: Menu) -> list[Point]:
    """A point for each obstacle, with the evidence from the fewest players that meet it."""
    points = []
    for words, alike in grouped(menu.trade_offs, obstacle).items():
        counts = _where(menu, [each.players for each in alike])
        first, *others = evidence(alike[0])
        if len(alike) > 1:
            first = f"With {table_sizes([alike[0].players])}: {first}"
        points.append(Point(f"Nothing that was tried is enough{counts}: {words}.", [first, *others]))
    return points


def _already_met(menu: Menu) -> list[Point]:
    offers = [offer for offer in menu.first_choices if offer.seems_to_work and not offer.rules]
    counts = _where(menu, [offer.players for offer in offers])
    return [Point(f"The game as it is {outcome(offers)}{counts}.")] if offers else []


def _other_remedy(menu: Menu, offers: Sequence[Offer]) -> Point:
    alike = [offer for offer in offers if offer.words == offers[0].words]
    claim = f"{read_out(alike[0].candidate)} {outcome(alike)}{_where(menu, [offer.players for offer in alike])}."
    return Point(claim, [*_effects(menu, alike[0])[:1], price_sentences(alike, menu.scenario.game.standing)])


def _certainty(menu: Menu, chosen: Sequence[Offer]) -> str:
    doubtful = dict.fromkeys(topic_of(goal.info) for offer in chosen for goal in offer.goals if not goal.met)
    if not chosen:
        sure = "Not every mix of rules was tried, so one that works may have been missed." if menu.trade_offs else ""
    elif doubtful:
        sure = f"It is too near the limit to be sure of {listing(doubtful)}."
    else:
        others = f", and none clearly fails for {players_like(*menu.bots[1:])}" if menu.bots[1:] else ""
        sure = f"We are 95% sure of every goal for {players_like(menu.bots[0])}{others}."
    return f"{sure} {FRESH_GAMES}".strip()


def _next_step(menu: Menu, chosen: Sequence[Offer]) -> tuple[str, str]:
    if chosen:
        first = chosen[0]
        step = f"Try it at a real table. To see it in a full report{_where(menu, [first.players])}"
        return step, try_it(menu.scenario, first.candidate, first.players)
    if not menu.trade_offs:
        return "Keep the rules as they are.", ""
    blocked = menu.trade_offs[0].nearest.blocked
    if blocked.fails_for or not menu.trade_offs[0].nearest.candidate or not math.isfinite(blocked.after.half_width):
        return "Ask for less, or write a new rule as a rule file, whose numbers are then searched too.", ""
    return f"Write a new rule as a rule file, or settle for the nearest with “--goal {_within_reach(blocked)}”.", ""


def _within_reach(goal: GoalFigure) -> str:
    """The goal that its present range would meet, as typed."""
    is_too_high = goal.after.high > goal.wanted[1]
    step = 10 ** -digits_for(goal.info, [goal.after.value])
    if is_too_high:
        bound = math.ceil(scale_of(goal.info) * goal.after.high / step) * step
    else:
        bound = math.floor(scale_of(goal.info) * goal.after.low / step) * step
    typed = f"{bound:g}{'%' if goal.info.is_share else ''}"
    return f"{goal.metric}=..{typed}" if is_too_high else f"{goal.metric}={typed}.."
