"""What can I change, and is my spreadsheet right?"""

from collections import Counter
from typing import Unpack

from saladlab.analysis.answer import Answer, Row
from saladlab.engine.options import describe, show_value
from saladlab.errors import InputError
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import STAND_IN_NOTICE
from saladlab.scenario.settings import Settings
from saladlab.words import counted, listing, player_counts


def rules(source: Source, **settings: Unpack[Settings]) -> Answer:
    """Every house rule with its value, default, range and meaning. Table: `rules`."""
    scenario = open_source(source, **settings)
    game = scenario.game
    values = game.rules(**scenario.rule_values())
    rows: list[Row] = [
        {"rule": name, "value": show_value(getattr(values, name)), "default": show_value(rule.default)}
        | {"values": rule.allowed, "help": rule.help}
        for name, rule in describe(game.rules).items()
    ]
    findings = [f"{game.title} has {len(rows)} house rules. Change one with --rule NAME=VALUE."]
    findings += [
        f"--preset {name} sets {listing(f'{rule}={show_value(value)}' for rule, value in changes.items())}."
        for name, changes in game.presets.items()
        if changes
    ]
    return Answer("rules", scenario, {"rules": rows}, findings)


def check_deck(source: Source, **settings: Unpack[Settings]) -> Answer:
    """Read a deck, refusing it with all its problems or warning of dead cards. Tables: `deck`, `warnings`."""
    scenario = open_source(source, **settings)
    deck, game = scenario.deck, scenario.game
    warnings = game.deck_warnings(deck, game.rules(**scenario.rule_values()))
    playable = []
    for players in scenario.player_counts:
        try:
            scenario.match(players)
            playable.append(players)
        except InputError as error:
            warnings.append(f"Cannot be played with {error}")
    families = Counter(card.family for card in deck.cards for _ in range(card.count))
    rows: dict[str, list[Row]] = {
        "deck": [{"family": family, "cards": count} for family, count in families.items()],
        "warnings": [{"warning": warning} for warning in warnings],
    }
    findings = [
        f"The deck reads cleanly: {counted(families.total(), 'card')} with {listing(deck.kinds)}."
        + (f" It plays with {player_counts(playable)}." if playable else ""),
        *(f"Warning: {warning}" for warning in warnings),
    ]
    return Answer("deck", scenario, rows, findings, [*deck.remarks, *[STAND_IN_NOTICE] * deck.stand_in])
