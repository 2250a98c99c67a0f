"""What it is worth to heed a printed card that rivals ignore: the mark that a user's card or rule is held against."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.bots.bot import PlanStep
from saladlab.bots.plans.candidates import Challenge
from saladlab.bots.plans.planbook import spell_names
from saladlab.engine.game import Config
from saladlab.games.point_salad.cards.conditions import Condition
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.cards.in_play import cards_in_play, real_kinds
from saladlab.games.point_salad.plans.imagined import scaled, with_conditions


def _printed_conditions(config: Config) -> list[Condition]:
    """One of each pattern that this deck has kinds enough for, with points on this deck's scale."""
    by_pattern = {card.pattern: card.condition for card in config.game.read_deck().cards}
    kinds = len(real_kinds(config.rules, config.deck))
    unit = float(config.setup[0].unit)
    return [scaled(each, max(unit, 1)) for each in by_pattern.values() if len(set(each.vegetables)) <= kinds]


def _in_own_kinds(config: Config, condition: Condition, shift: int) -> Condition:
    kinds = real_kinds(config.rules, config.deck)
    printed = dict.fromkeys(condition.vegetables)
    names = {name: kinds[(shift + place) % len(kinds)] for place, name in enumerate(printed)}
    return Condition(tuple(clause.renamed(names) for clause in condition.clauses))


def for_cards(config: Config, cards: Sequence[PointCard]) -> list[Challenge]:
    """Each printed card in the place of these, in as many copies."""
    found = []
    blind = (PlanStep("blank", spell_names(card.id for card in cards)),)
    for printed in _printed_conditions(config):
        conditions = {card.id: _in_own_kinds(config, printed, shift) for shift, card in enumerate(cards)}
        table = replace(with_conditions(config, conditions), rule_files=())
        found.append(Challenge((), blind, str(conditions[cards[0].id]), table))
    return found


def for_rules(config: Config) -> list[Challenge]:
    """A rule is like a card that everyone has and nobody can flip. Each printed card is dealt so, for one round."""
    card = cards_in_play(config.rules, config.deck)[0]
    found = []
    for challenge in for_cards(config, [card]):
        assert challenge.config
        rules = challenge.config.rules.model_copy(update={"flip": "off", "rounds": 1})
        found.append(replace(challenge, config=replace(challenge.config, rules=rules), dealt=0))
    return found
