"""A game's house rules, with the numbers of its rule files among them."""

from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar

from pydantic import Field, create_model

from saladlab.engine.options import Rules
from saladlab.limits import MAX_RULE_NUMBERS
from saladlab.rule_files.file import MAX_NUMBER, RuleFile
from saladlab.words import fold

Definitions = tuple[tuple[str, int, str], ...]  # each number's name, default and help
# Words that a scenario's variant or `--vary` has a use for.
RESERVED = ("players", "bots", "preset", "deck", "rules", "cards", "rule_files")
LEAST_SEARCH = 5


def rule_name(constant: str) -> str:
    return constant.lower().strip("_")


class _WithNumbers(Rules):
    """Its subclasses are made as files are read, so they are compared and pickled by what they hold."""

    origin: ClassVar[tuple[type[Rules], Definitions]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _WithNumbers) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (*self.origin, vars(self))


def _rebuilt(base: type[Rules], definitions: Definitions, values: dict[str, Any]) -> Rules:
    return _model(base, definitions).model_construct(**values)


def _field(default: int, description: str) -> tuple[type, Any]:
    if isinstance(default, bool):
        return bool, Field(default, description=description)
    reach = max(abs(default), LEAST_SEARCH)
    lowest = default - reach if default < 0 else min(default, 1)
    search: dict[str, Any] = {"tried": [lowest, min(default + reach, MAX_NUMBER)]}
    return int, Field(default, ge=-MAX_NUMBER, le=MAX_NUMBER, description=description, json_schema_extra=search)


@cache
def _model(base: type[Rules], definitions: Definitions) -> type[Rules]:
    fields: dict[str, Any] = {name: _field(default, description) for name, default, description in definitions}
    model: Any = create_model(base.__name__, __base__=(_WithNumbers, base), **fields)
    model.origin = (base, definitions)
    model.__hash__ = _WithNumbers.__hash__  # pydantic gives each frozen model a hash of its own
    return model


@cache
def _taken_names(base: type[Rules]) -> dict[str, str]:
    """With who has each."""
    reserved = dict.fromkeys(map(fold, [*RESERVED, *dir(base)]), "saladlab")
    return reserved | dict.fromkeys(map(fold, base.model_fields), "a built-in rule")


def with_numbers(base: type[Rules], files: Sequence[RuleFile]) -> type[Rules]:
    owners = _taken_names(base).copy()
    definitions: list[tuple[str, int, str]] = []
    for file in files:
        for name, constant in file.constants.items():
            if not constant.is_setting:
                continue
            if owner := owners.get(fold(rule_name(name)), None if rule_name(name) else "saladlab"):
                raise file.mistake(constant.line, f"the name {name} is taken by {owner}. Choose another.")
            if len(definitions) == MAX_RULE_NUMBERS:
                raise file.mistake(constant.line, f"rule files can have {MAX_RULE_NUMBERS} numbers in all.")
            owners[fold(rule_name(name))] = file.name
            description = f"{constant.comment} ({file.name})" if constant.comment else f"From {file.name}."
            definitions.append((rule_name(name), constant.value, description))
    return _model(base, tuple(definitions)) if definitions else base
