"""Which game was played, and rules as they are read out at the table."""

import ast
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule
from saladlab.analysis.wording.settings import rule_in_words
from saladlab.analysis.wording.speech import number_word, played_by, quoted, sentence, where
from saladlab.rule_files.file import RuleFile, is_docstring
from saladlab.rule_files.numbers import rule_name
from saladlab.scenario.model import Scenario
from saladlab.words import listing, shorten, tidy

PRINTED = "printed"  # the preset that a game has if its default is not the published game
LONGEST_RULE = 300  # letters of a rule file's docstring


def rules_read_out(before: Scenario, after: Scenario, counts: Iterable[int] = ()) -> list[str]:
    """Each rule of `after` that `before` lacks, in quotes, with its player counts if it holds at only some."""
    counts = tuple(counts) or after.player_counts
    by_rule = _counts_by_rule(before, after, counts, in_full=False)
    return [f"{quoted(words)}{where(own, counts)}" for words, own in by_rule.items()]


def _counts_by_rule(before: Scenario, after: Scenario, counts: Iterable[int], in_full: bool) -> dict[str, list[int]]:
    counts_by_rule: dict[str, list[int]] = {}
    for players in counts:
        for words in dict.fromkeys(_changes(before, after, players, in_full)):
            counts_by_rule.setdefault(words, []).append(players)
    return counts_by_rule


def _changes(before: Scenario, after: Scenario, players: int, in_full: bool) -> list[str]:
    changes = []
    for name in after.game.rules.model_fields:
        value = AdjustableRule.named(after, name).value(PRESENT_RULES, players)
        changes += [change.words for change in AdjustableRule.named(before, name).set_to(value, players)]
    old = [_file_rule(file, before, players, in_full) for file in before.rule_files]
    changes += [words for file in after.rule_files if (words := _file_rule(file, after, players, in_full)) not in old]
    dropped = [file for file in before.rule_files if file not in after.rule_files]
    return changes + [f"drop this rule: {_file_rule(file, before, players, in_full)}" for file in dropped]


def _file_rule(file: RuleFile, scenario: Scenario, players: int, in_full: bool) -> str:
    """The first paragraph of its docstring, with the numbers in force in place of their names."""
    body = ast.parse(file.source).body
    docstring = (
        ast.literal_eval(body[0].value) if body and isinstance(body[0], ast.Expr) and is_docstring(body[0]) else ""
    )
    text = tidy(str(docstring).strip().split("\n\n")[0]).removeprefix(f"{scenario.game.title}: ").rstrip(".")
    text = (text if in_full else shorten(text, LONGEST_RULE)) or f"play by the rule in {file.name}"
    for name, constant in file.constants.items():
        if constant.is_setting or (in_full and isinstance(constant.value, str)):
            value = scenario.rule_values(players).get(rule_name(name), constant.value)
            text, uses = re.subn(rf"\b{name}\b", str(value).replace("\\", r"\\"), text)
            if not uses and (in_full or value != constant.value):
                text += f", with {name} at {value}"
    return text


def game_in_words(scenario: Scenario, counts: Sequence[int] = ()) -> str:
    """'Point Salad with 2 to 6 players, without the printed rules' flip and tie-break'. House rules are left out."""
    title = f"{scenario.game.title} with {_counts(counts)} players" if counts else scenario.game.title
    return ", ".join(filter(None, [title, edition_in_words(scenario), deck_in_words(scenario)]))


def _counts(counts: Sequence[int]) -> str:
    ordered = sorted(counts)
    is_run = len(ordered) > 2 and ordered[-1] - ordered[0] == len(ordered) - 1
    return f"{ordered[0]} to {ordered[-1]}" if is_run else listing(ordered)


def _printed_rules_kept(scenario: Scenario) -> dict[str, bool]:
    values = scenario.rule_values()
    return {name: values.get(name) == value for name, value in scenario.game.presets.get(PRINTED, {}).items()}


def edition_in_words(scenario: Scenario) -> str:
    kept = _printed_rules_kept(scenario)
    if missing := [rule_in_words(name).replace("tie break", "tie-break") for name in kept if not kept[name]]:
        return f"without the printed rules' {listing(missing)}"
    return "by the printed rules" if kept else ""


def deck_in_words(scenario: Scenario) -> str:
    """'using a stand-in deck', or nothing for the published cards."""
    deck, usual = scenario.deck, scenario.game.read_deck().name
    is_added_to = deck.name.startswith(f"{usual} + ")
    extras = [f"the cards of {quoted(deck.name.removeprefix(f'{usual} + '))}"] if is_added_to else []
    if count := len(deck.edited):
        extras.append(f"{number_word(count)} card{'s' if count > 1 else ''} changed")
    if deck.stand_in:
        name = "a stand-in deck"
    else:
        name = "" if is_added_to or deck.name == usual else f"the deck {quoted(deck.name)}"
    if extras:
        name = f"{name or 'the usual deck'} with {listing(extras)}"
    return name and f"using {name}"


def house_rules(scenario: Scenario, counts: Sequence[int] = ()) -> list[str]:
    """Those that `game_in_words` leaves out."""
    return rules_read_out(_without_house_rules(scenario), scenario, counts)


def house_rule_sentences(scenario: Scenario) -> list[str]:
    """The same in full for a card, with all that a rule file sets: 'With two players: play with 2 chef cards.'"""
    counts = scenario.player_counts
    by_rule = _counts_by_rule(_without_house_rules(scenario), scenario, counts, in_full=True)
    return [sentence(": ".join(filter(None, [where(own, counts).strip(), words]))) for words, own in by_rule.items()]


def _without_house_rules(scenario: Scenario) -> Scenario:
    kept = _printed_rules_kept(scenario)
    preset = PRINTED if kept and all(kept.values()) else "base"
    return replace(scenario, preset=preset, rules={}, rules_by_players={}, rule_files=())


def played_lines(scenario: Scenario, counts: Sequence[int], bots: Iterable[str]) -> list[str]:
    """What stands at the top of an answer."""
    lines = [f"{game_in_words(scenario, counts)}. {played_by(bots)}".strip()]
    return lines + [sentence(f"house rule: {rule}") for rule in house_rules(scenario, counts)]
