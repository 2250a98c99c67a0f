"""House rules as validated data. A rule's default, range and help are declared once, on its field."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from saladlab.errors import InputError, invalid, located, pick
from saladlab.words import fold, listing, plain, shorten, tidy, truth, whole_number

AUTOMATIC = ("auto", "default")
SWITCHED_OFF = ("none", "off", "no", "false")


def by_seat(default: int | tuple[int, ...], low: int, high: int, search: range, description: str) -> Any:
    """A rule with a whole number for each seat, which the tuner may look for within `search`.

    A default of one number means that one number may stand for all seats; an empty default, that a
    list must name every seat. If the default is a bare number, one number for all is kept bare too.
    """
    extra: dict[str, Any] = {"low": low, "high": high, "search": [search[0], search[-1]]}
    return Field(default, description=description, json_schema_extra=extra)


def optional(description: str, **limits: Any) -> Any:
    """A rule that is off, as None, until it is given a number or a name."""
    return Field(None, description=description, json_schema_extra={"optional": True}, **limits)


def show_value(value: object) -> str:
    """A rule's value as `--rule` takes it."""
    if value is None:
        return AUTOMATIC[0]
    if isinstance(value, tuple | list):
        return ",".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


@dataclass(frozen=True)
class Rule:
    """One house rule: the values that it takes, and how they are read and shown."""

    name: str
    form: Literal["choice", "switch", "number", "by-seat", "name", "names"]
    default: Any
    help: str
    choices: tuple[Any, ...] = ()
    low: int = 0
    high: int = 0
    search: range = range(0)
    is_optional: bool = False  # None is off, where for other rules it is automatic
    is_bare: bool = False  # one number for all seats is an int, not a tuple

    def show(self, value: object) -> str:
        return SWITCHED_OFF[0] if value is None and self.is_optional else show_value(value)

    @property
    def allowed(self) -> str:
        span = f"{self.low} to {self.high}"
        if self.form == "number":
            return span if self.default is not None else f"{span}, or {self.show(None)}"
        if self.form == "by-seat":
            return f"{span}, for all or by seat" if self.default else f"{span}, by seat"
        if self.form == "name":
            return "a name, or none"
        if self.form == "names":
            return "names, with commas between"
        return listing(map(show_value, self.choices), "or")

    def read(self, value: object) -> Any:
        """The value that a person typed, in a flag or a file, in its proper type."""
        read = self._read(value)
        return read[0] if self.is_bare and len(read) == 1 else read

    def _read(self, value: object) -> Any:
        word = fold(show_value(value))
        if word in AUTOMATIC or (self.is_optional and word in ("", *SWITCHED_OFF)):
            return self.default
        if self.form == "name":
            return plain(show_value(value))
        if self.form == "choice":
            return self._read_choice(value)
        if self.form == "switch":
            if (switch := truth(value)) is None:
                raise self._refusal(value)
            return switch
        if self.form == "number":
            return self._read_number(value)
        items = value if isinstance(value, list | tuple) else re.split("[,;]", str(value).strip("[]() "))
        words = [word for item in items if (word := tidy(str(item)))]
        if [plain(word) for word in words] in ([], ["none"]) and not self.default:
            return ()
        if self.form == "names":
            return tuple(words)
        numbers = tuple(self._read_number(word) for word in words or [""])
        return () if numbers == (0,) and not self.default else numbers

    def _read_choice(self, value: object) -> str:
        switch = truth(value)
        off = [choice for choice in self.choices if choice in ("off", "none")]
        if off and switch is False:
            return off[0]
        if off and switch:
            return next(choice for choice in self.choices if choice not in off)
        with located(self.name):
            return pick("value", value, self.choices)

    def _read_number(self, value: object) -> int:
        number = whole_number(value)
        if number is None or not self.low <= number <= self.high:
            raise self._refusal(value)
        return number

    def _refusal(self, value: object) -> InputError:
        whole = "" if self.form == "switch" else "whole numbers from "
        return InputError(f"{self.name} cannot be '{shorten(show_value(value))}': it takes {whole}{self.allowed}.")


class Rules(BaseModel):
    """The base of each game's rules."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def rule(cls, name: object) -> Rule:
        described = describe(cls)
        return described[pick("rule", name, described)]

    @classmethod
    def read(cls, typed: Mapping[str, object]) -> dict[str, Any]:
        """Rule names and values as typed, under their proper names and types."""
        return {(rule := cls.rule(name)).name: rule.read(value) for name, value in typed.items()}

    @classmethod
    def for_table(cls, values: Mapping[str, Any], players: int) -> Self:
        try:
            rules = cls(**values)
        except ValidationError as error:
            raise invalid(error.errors()) from None
        for rule in describe(cls).values():
            value = getattr(rules, rule.name)
            if rule.form == "by-seat" and isinstance(value, tuple) and len(value) not in (len(rule.default), players):
                raise InputError(
                    f"{rule.name}={show_value(value)} lists {len(value)} of {players} seats. "
                    "Give one number for each seat, or change --players."
                )
        return rules

    def changes(self) -> dict[str, Any]:
        """The rules that differ from the default."""
        return self.model_dump(exclude_defaults=True)

    def seat_values(self, name: str, players: int) -> tuple[int, ...]:
        values = getattr(self, name) or 0
        if isinstance(values, int):
            return (values,) * players
        return values if len(values) == players else values * players


@cache
def describe(model: type[Rules]) -> dict[str, Rule]:
    rules = {}
    for name, field in model.model_fields.items():
        basics: dict[str, Any] = {"name": name, "default": field.default, "help": field.description or ""}
        extra: Any = field.json_schema_extra or {}
        basics["is_optional"] = "optional" in extra
        if get_origin(field.annotation) is Literal:
            rules[name] = Rule(form="choice", choices=get_args(field.annotation), **basics)
        elif field.annotation is bool:
            rules[name] = Rule(form="switch", choices=(field.default, not field.default), **basics)
        elif "search" in extra:
            if isinstance(field.default, int):
                basics |= {"default": (field.default,), "is_bare": True}
            search = range(extra["search"][0], extra["search"][1] + 1)
            rules[name] = Rule(form="by-seat", low=extra["low"], high=extra["high"], search=search, **basics)
        elif get_origin(field.annotation) is tuple:
            rules[name] = Rule(form="names", **basics)
        elif str in get_args(field.annotation):
            rules[name] = Rule(form="name", **basics)
        else:
            low = next(limit.ge for limit in field.metadata if hasattr(limit, "ge"))
            high = next(limit.le for limit in field.metadata if hasattr(limit, "le"))
            first, last = extra.get("tried", (low, high))  # where the whole range is too wide to try
            rules[name] = Rule(form="number", low=low, high=high, search=range(first, last + 1), **basics)
    return rules
