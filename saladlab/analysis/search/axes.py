"""What `--vary NAME=VALUES` means: a rule, a card's points, the player count or the bots."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from saladlab.bots.spec import read_bots
from saladlab.engine.options import Rule, describe, show_value
from saladlab.errors import InputError, located, pick
from saladlab.limits import MAX_POINTS, MAX_SWEEP_CELLS
from saladlab.scenario.model import Scenario
from saladlab.scenario.progressions import as_text, has_dots, read_value
from saladlab.scenario.settings import read_players, read_span
from saladlab.words import tidy, whole_number

Vary = str | Sequence[str] | Mapping[str, Any]


@dataclass(frozen=True)
class Axis:
    name: str
    values: tuple[Any, ...]
    typed: str  # as `--vary` takes it
    rule: Rule | None = None
    cards: tuple[str, ...] = ()
    is_range: bool = False  # given as LOW..HIGH, or not given at all

    def apply(self, scenario: Scenario, value: Any) -> Scenario:
        if self.rule:
            return scenario.changed(rules={self.name: value})
        if self.cards:
            edited = [card.with_points(value) for card in scenario.deck.cards if card.id in self.cards]
            return replace(scenario, deck=scenario.deck.with_cards(edited))
        return replace(scenario, bots=value)

    def show(self, value: Any) -> int | str:
        """For a table: a number if every value is one, else text as the options take it."""
        if self.name == "bots":
            return ",".join(bot.name for bot in value)
        singles = [each[0] if isinstance(each, tuple) and len(each) == 1 else each for each in (value, *self.values)]
        if all(type(each) is int for each in singles):
            return singles[0]
        return self.rule.show(value) if self.rule else show_value(value)


def too_many_cells(cells: int) -> InputError:
    return InputError(f"that makes {cells:,} cells; the limit is {MAX_SWEEP_CELLS:,}. Vary fewer values.")


def read_axes(scenario: Scenario, vary: Vary) -> tuple[Scenario, list[Axis]]:
    """The axes, and the scenario with any `players` axis as its player counts."""
    if isinstance(vary, Mapping):
        vary = [f"{name}={_as_typed(values)}" if values is not None else name for name, values in vary.items()]
    axes: list[Axis] = []
    for typed in [vary] if isinstance(vary, str) else vary:
        name, _, values = (tidy(part) for part in typed.partition("="))
        with located(f"--vary {name}"):
            if card := re.fullmatch(r"cards?\.(.+?)(\.points)?", name, re.IGNORECASE):
                axes.append(_card_axis(scenario, card[1], values))
                continue
            name = pick("rule", name, [*describe(scenario.rule_model), "players", "bots"])
            if name == "players":
                scenario = scenario.changed(players=read_players(values.strip("/").replace("/", ",")))
            elif name == "bots":
                axes.append(_bots_axis(scenario, values))
            else:
                axes.append(_rule_axis(scenario.rule_model.rule(name), values))
    names = [axis.name for axis in axes]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"--vary {repeated[0]} is given twice. List its values once.")
    return scenario, axes


def _as_typed(values: Any) -> str:
    if isinstance(values, range) and values.step == 1:
        return f"{values.start}..{values.stop - 1}"
    if isinstance(values, str) or not isinstance(values, Iterable):
        return show_value(values)
    if isinstance(values, list | tuple) and ... in values:
        return as_text(values)
    return "/".join(map(as_text, values)) + "/"  # the last slash makes a lone by-seat list one value


def _split(values: str, is_list: bool = False) -> list[Any]:
    items: list[Any] = []
    for item in filter(None, map(tidy, values.split("/" if is_list or "/" in values else ","))):
        span = read_span(item)
        if span and len(span) > MAX_SWEEP_CELLS:
            raise too_many_cells(len(span))
        items += span or [item]
    return items


def _rule_axis(rule: Rule, values: str) -> Axis:
    # Where one number cannot stand for every seat, commas are between seats and not between values.
    is_list = rule.form == "by-seat" and not rule.default
    items = _split(values, is_list or has_dots(values)) if values else list(rule.choices or rule.search)
    if not items:
        raise InputError(f"give the values to try, as in --vary {rule.name}=A,B.")
    typed = f"{rule.name}={values}" if values else rule.name
    is_range = not values or read_span(values) is not None
    if is_list and is_range:
        return Axis(rule.name, tuple(rule.read([item, item])[:1] for item in items), typed, rule, is_range=True)
    read = dict.fromkeys(read_value(rule, item) for item in items)
    return Axis(rule.name, tuple(read), typed, rule, is_range=is_range)


def _bots_axis(scenario: Scenario, values: str) -> Axis:
    """Slashes separate lists of bots, unless they are part of a Python file's path; otherwise commas do."""
    separator = "/" if re.search(r"/(?![^,:]*\.py)", values) else ","
    lists = values.removesuffix("/").split(separator)
    return Axis("bots", tuple(dict.fromkeys(read_bots(scenario.game, each) for each in lists)), f"bots={values}")


def _card_axis(scenario: Scenario, name: str, values: str) -> Axis:
    cards = scenario.deck.named(name)
    numbers = [whole_number(item) for item in _split(values)]
    if not numbers or any(number is None or abs(number) > MAX_POINTS for number in numbers):
        raise InputError(f"give whole numbers of points within ±{MAX_POINTS}, as in 8..16.")
    cards[0].with_points(0)  # refuses a card that has none
    full_name = f"card.{cards[0].id if len(cards) == 1 else cards[0].family}.points"
    return Axis(
        full_name, tuple(dict.fromkeys(numbers)), f"{full_name}={values}", cards=tuple(card.id for card in cards)
    )


def vary_options(axes: Sequence[Axis]) -> list[str]:
    return [word for axis in axes for word in ("--vary", axis.typed)]


def applied(scenario: Scenario, axes: Sequence[Axis], values: Sequence[Any]) -> Scenario:
    scenario = replace(scenario, variants={})
    for axis, value in zip(axes, values, strict=True):
        scenario = axis.apply(scenario, value)
    return scenario
