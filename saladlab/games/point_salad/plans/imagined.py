"""The settings that a bot thinks with when its plan revalues a card or a rule. The table scores as it always does."""

from dataclasses import fields, replace

from saladlab.engine.game import Config
from saladlab.games.point_salad.cards.conditions import Clause, Condition
from saladlab.games.point_salad.cards.in_play import cards_in_play
from saladlab.games.point_salad.rules.forms import Form
from saladlab.limits import MAX_POINTS

BLANK = Condition((Clause(Form.FLAT, (0,)),))
KEPT_AS_THEY_ARE = ("unit", "family", "rule_moves", "rule_points", "rule_ends", "rule_numbers")


def scaled(condition: Condition, factor: float) -> Condition:
    """With all its points so many times as large, as far as a card's can be."""

    def times(number: int) -> int:
        return min(max(round(factor * number), -MAX_POINTS), MAX_POINTS)

    clauses = [
        replace(clause, numbers=tuple(map(times, clause.numbers)), cap=clause.cap and times(clause.cap))
        for clause in condition.clauses
    ]
    return Condition(tuple(clauses))


def with_conditions(config: Config, conditions: dict[str, Condition]) -> Config:
    """The same table, with these conditions on the cards of these ids."""
    in_play = {card.id for card in cards_in_play(config.rules, config.deck)}
    banned = tuple(card.id for card in config.deck.cards if card.id not in in_play)  # by id: families may change
    cards = [replace(config.deck.card(name), condition=condition) for name, condition in conditions.items()]
    settings = {each.name: getattr(config, each.name) for each in fields(Config)}
    changes = {"deck": config.deck.with_cards(cards), "rules": config.rules.model_copy(update={"ban": banned})}
    return Config(**settings | changes)


def imagine(config: Config, conditions: dict[str, Condition], sees_extra_points: bool) -> Config:
    imagined = with_conditions(config, conditions)
    setups = config.game.build_setup(imagined)
    for name in KEPT_AS_THEY_ARE:
        setups[name] = config.setup[name]
    if not sees_extra_points:
        setups["rule_points"] = 0
    vars(imagined)["setup"] = setups  # so that the rule files are not compiled again for this deck
    return imagined
