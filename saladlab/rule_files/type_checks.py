"""Type checking for rule files: which types of value go together, and what to say when they do not."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.errors import InputError, unknown
from saladlab.rule_files.code_generator import Value
from saladlab.rule_files.view import (
    FRACTION,
    TRUTH,
    WHOLE,
    CountsType,
    ListType,
    ObjectType,
    ScalarType,
    TextType,
    ValueType,
)

WIDENING = (TRUTH, WHOLE, FRACTION)


def common_type(types: Sequence[ValueType]) -> ValueType:
    """The one type that can hold all of these."""
    merged = types[0]
    for value_type in types[1:]:
        if isinstance(merged, ScalarType) and isinstance(value_type, ScalarType):
            merged = max(merged, value_type, key=WIDENING.index)
        elif isinstance(merged, TextType) and isinstance(value_type, TextType):
            check_words(merged, value_type)
            merged = TextType(tuple(dict.fromkeys(merged.options + value_type.options)), merged.what or value_type.what)
        elif isinstance(merged, ObjectType) and isinstance(value_type, ObjectType) and merged.name == value_type.name:
            merged = replace(merged, optional=merged.optional or value_type.optional)
        elif merged != value_type:
            if merged.noun == value_type.noun:
                raise InputError(f"this mixes {merged.noun} with one of another sort or length.")
            raise InputError(f"this mixes {merged.noun} with {value_type.noun}.")
    return merged


def check_words(one: TextType, other: TextType) -> None:
    """A text in the file must be one that the view can give, or a misspelt rule would silently never apply."""
    for known, typed in ((one, other), (other, one)):
        if known.what and not typed.what:
            for text in typed.options:
                if text not in known.options:
                    raise unknown(known.what, text, known.options)
    if one.what and other.what and set(one.options).isdisjoint(other.options):
        raise InputError(f"no {one.what} is ever the same as any {other.what}.")


def converted(value: Value, value_type: ValueType) -> str:
    return (
        f"{value_type.cast}({value.code})"
        if isinstance(value_type, ScalarType) and value.type != value_type
        else value.code
    )


def as_number(value: Value) -> Value:
    """True counts as 1."""
    if not isinstance(value.type, ScalarType):
        hints = {ListType: " Use len() or sum().", CountsType: " Pick one with [...], or use sum(....values())."}
        raise InputError(f"this needs a number, not {value.type.noun}.{hints.get(type(value.type), '')}")
    return Value(converted(value, WHOLE), WHOLE) if value.type == TRUTH else value


def as_whole(value: Value) -> str:
    number = as_number(value)
    if number.type != WHOLE:
        raise InputError("this needs a whole number, not a fraction. Divide with // or use round().")
    return number.code


def as_list(value: Value) -> ListType:
    """A table of counts lists its words."""
    if isinstance(value.type, CountsType):
        return ListType(str(len(value.type.keys.words)), value.type.keys)
    if not isinstance(value.type, ListType):
        raise InputError(f"this needs a list, not {value.type.noun}.")
    return value.type
