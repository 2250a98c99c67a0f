"""What a rule says about itself as a way to make a game fairer.

A rule declares it in its annotation, as in `Annotated[int, Lever(...)]`. One that declares nothing is a lever too,
of a kind of its own and in plain words made from its help.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from saladlab.engine.options import Rule, Rules


@dataclass(frozen=True, eq=False)
class Lever:
    """How `fix` tries and words one rule. The words are orders for the table, with no capital and no full stop."""

    kind: str  # of remedy: a menu offers one of each. With '', the rule has words but is never tried
    say: str | Mapping[Any, str]  # by value; or for any number, with {} where the amount goes
    unit: str = ""  # what the number counts
    values: Sequence[int] = ()  # the numbers worth trying, if not the rule's whole range
    also: Mapping[str, Callable[[int], Any]] = field(default_factory=dict)  # more orders, and their value by players
    memory: int = 1  # how many things a table must remember


NO_LEVER = Lever("", "")
ROUNDS = Lever(
    "more deals",
    "play {}, moving the start one seat on each time",
    "round",
    values=(2, 3),
    also={
        "play one round for each player, so that everyone starts once": lambda players: players,
        "play a single round": lambda _players: 1,
    },
)


@cache
def lever_of(model: type[Rules], name: str) -> Lever:
    declared = [each for each in model.model_fields[name].metadata if isinstance(each, Lever)]
    return declared[0] if declared else _plain_lever(model.rule(name))


def levers(model: type[Rules]) -> Mapping[str, Lever]:
    """Those of the rules that may be remedies."""
    return {name: lever for name in model.model_fields if (lever := lever_of(model, name)).kind}


def _plain_lever(rule: Rule) -> Lever:
    if not (rule.choices or rule.search):
        return NO_LEVER
    meaning = rule.help.split(". ")[0].rstrip(".")
    aside = f" ({meaning[0].lower()}{meaning[1:]})" if meaning else ""
    kind = rule.name.replace("_", " ")
    if rule.choices:
        return Lever(kind, {value: f"set {rule.name} to {rule.show(value)}{aside}" for value in rule.choices})
    if rule.form == "by-seat":
        return Lever(kind, f"for {rule.name}{aside}, give {{}}")
    return Lever(kind, f"set {rule.name} to {{}}{aside}")
