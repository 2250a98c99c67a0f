"""What it is worth to heed a printed card that rivals ignore: the mark that a user's card or rule is held against."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.bots.bot import Plan, PlanStep
from saladlab.bots.plans.candidates import Challenge
from saladlab.bots.plans.planbook import spell_names
from saladlab.engine.game import Config
from saladlab.games.point_salad.cards.conditions import Condition
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.cards.in_play import cards_in_play, real_kinds
from saladlab.games.point_salad.plans.imagined import scaled, with_conditions
from saladlab.rule_files.mentions import subtracts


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


def _in_place_of(config: Config, cards: Sequence[PointCard], printed: Condition) -> tuple[str, Config]:
    """The text of the first, and the table with all of them made like the printed card and with no rule files."""
    conditions = {card.id: _in_own_kinds(config, printed, shift) for shift, card in enumerate(cards)}
    return str(conditions[cards[0].id]), replace(with_conditions(config, conditions), rule_files=())


def _blind_to(cards: Sequence[PointCard]) -> Plan:
    return (PlanStep("blank", spell_names(card.id for card in cards)),)


def for_cards(config: Config, cards: Sequence[PointCard]) -> list[Challenge]:
    """Each printed card in the place of these, in as many copies."""
    return [Challenge((), _blind_to(cards), *_in_place_of(config, cards, each)) for each in _printed_conditions(config)]


def for_rules(config: Config) -> list[Challenge]:
    """A rule is like a card that everyone has and nobody can flip. Each printed card is dealt so, for one round.

    Overlooking a penalty costs far more than overlooking a prize, so a rule of prizes is held against cards of prizes.
    """
    cards = cards_in_play(config.rules, config.deck)[:1]
    rules = {"flip": "off", "rounds": 1}
    found = []
    for printed in _printed_conditions(config):
        if min(printed.numbers) >= 0 or subtracts(config):
            text, table = _in_place_of(config, cards, printed)
            table = replace(table, rules=table.rules.model_copy(update=rules))
            found.append(Challenge((), _blind_to(cards), text, table, dealt=0))
    return found
