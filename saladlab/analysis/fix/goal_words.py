"""Goals, and what a remedy does for them, in words."""

import math
from collections.abc import Sequence

from saladlab.analysis.answer import Words
from saladlab.analysis.fix.goals import Bound
from saladlab.analysis.fix.prices import price_sentences
from saladlab.analysis.fix.results import GoalFigure, Menu, Offer, TradeOff
from saladlab.analysis.fix.words import problem_sentences
from saladlab.analysis.metrics import GAP, MEAN_LENGTH, UNFINISHED, MetricInfo
from saladlab.analysis.search.summary import read_out
from saladlab.analysis.wording.metric_words import figures, length_change, moves, scale_of, topic_of, unit_of, words_of
from saladlab.analysis.wording.phrases import fresh_games_note
from saladlab.analysis.wording.speech import players_like, sentence, table_sizes
from saladlab.words import listing

GUARDS = {GAP.name: "the seats must get no less even", UNFINISHED.name: "no more games may go unfinished"}
LEGEND = (
    "A goal is met if its metric's whole range lies inside it for the bots that searched, and it does not surely "
    "fail for the others. The ranges allow for every remedy that was played afresh."
)


def goal_lines(goals: Sequence[GoalFigure]) -> list[str]:
    """What was asked for, a goal to a line."""
    lines = [f"Goal: {words_of(goal.info)} {_range_words(goal)}." for goal in goals if goal.is_asked]
    guards = [GUARDS[goal.metric] for goal in goals if not goal.is_asked]
    return [*lines, sentence(", and ".join(guards))] if guards else lines


def _range_words(goal: GoalFigure) -> str:
    ends = [(word, bound) for word, bound in zip(("at least", "at most"), goal.bounds, strict=True) if bound]
    return listing(f"{word} {_bound_words(goal.info, bound)}" for word, bound in ends)


def _bound_words(metric: MetricInfo, bound: Bound) -> str:
    if bound.is_multiple:
        return "today's" if bound.is_today else f"{bound.number:g} times today's"
    return f"{scale_of(metric) * bound.number:g} {unit_of(metric)}".strip()


def effect(goal: GoalFigure) -> str:
    """'makes games 22% shorter, at 27 turns' or 'lowers idle turns from 18 to 12 in 100'."""
    is_kept = (
        not goal.is_asked and goal.seems_met and goal.after.value > goal.before - goal.info.least_change(goal.before)
    )
    if goal.metric == GAP.name and is_kept:
        return "leaves the seats about as they are"
    if goal.metric == MEAN_LENGTH.name:
        turns = figures(goal.info, goal.after.value)[0]
        return f"makes games {length_change([goal.after.value / goal.before])}, at {turns} turns"
    return moves(goal.info, goal.before, goal.after.value)


def outcome(offers: Sequence[Offer]) -> str:
    """To follow a remedy."""
    goals = "your goal" if sum(goal.is_asked for goal in offers[0].goals) == 1 else "your goals"
    if all(offer.goals_met for offer in offers):
        return f"meets {goals}"
    return f"seems to meet {goals}" if all(offer.seems_to_work for offer in offers) else "falls short"


def obstacle(trade_off: TradeOff) -> str:
    """Which goal is in the way, without a capital or a full stop."""
    blocked, rival = trade_off.nearest.blocked, trade_off.nearest.rival
    if blocked.fails_for:
        return f"the goal for {topic_of(blocked.info)} is missed among {players_like(*blocked.fails_for.split('; '))}"
    if trade_off.other_way:
        return f"the goal for {topic_of(blocked.info)} is at odds with the one for {topic_of(rival.info)}"
    return f"the goal for {topic_of(blocked.info)} is in the way"


def evidence(trade_off: TradeOff) -> list[str]:
    """What comes nearest, and what it would cost to go further."""
    nearest, other_way = trade_off.nearest, trade_off.other_way
    if math.isnan(nearest.value.value):
        return [f"These games give no figure for {words_of(nearest.blocked.info)}."]
    best = f"The nearest, {read_out(nearest.candidate)}, {effect(nearest.blocked)}{_short_of(nearest.blocked)}."
    lines = [best] if nearest.candidate else []
    if other_way and other_way.candidate:
        return [
            *lines,
            f"{read_out(other_way.candidate)} gets there, but {effect(other_way.rival)}{_short_of(other_way.rival)}.",
        ]
    return lines or ["No change that was tried comes clearly nearer than today's rules."]


def _short_of(goal: GoalFigure) -> str:
    """The bound that it misses, if that is not simply today's value."""
    low, high = goal.wanted
    if not goal.is_asked or low <= goal.after.value <= high:
        return ""
    return f", where the goal is {figures(goal.info, low if goal.after.value < low else high, goal.after.value)[0]}"


def goal_words(menu: Menu) -> Words:
    findings = [_offer_line(menu, offer) for offer in menu.offers]
    for trade_off in menu.trade_offs:
        lead = sentence(f"with {table_sizes([trade_off.players])}, {obstacle(trade_off)}")
        findings.append(" ".join([lead, *evidence(trade_off)]))
    return Words([*findings, *problem_sentences(menu)], legend=[LEGEND, fresh_games_note(menu.fresh_seed)])


def _offer_line(menu: Menu, offer: Offer) -> str:
    lead = f"With {table_sizes([offer.players])}"
    if not offer.rules:
        return f"{lead}, the game as it is {outcome([offer])}."
    effects = [f"It {effect(goal)}." for goal in offer.goals if goal.is_asked or goal.metric == GAP.name]
    price = price_sentences([offer], menu.scenario.game.standing)
    return " ".join([f"{offer.option}. {lead}, {read_out(offer.candidate)} {outcome([offer])}.", *effects, price])
