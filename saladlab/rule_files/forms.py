"""Which forms of value go together, and what to say when they do not."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.errors import InputError, unknown
from saladlab.rule_files.draft import Value
from saladlab.rule_files.view import FRACTION, TRUTH, WHOLE, Counts, Form, Plain, Several, Thing, Word

WIDENING = (TRUTH, WHOLE, FRACTION)


def common_form(forms: Sequence[Form]) -> Form:
    """The one form that can hold all of these."""
    merged = forms[0]
    for form in forms[1:]:
        if isinstance(merged, Plain) and isinstance(form, Plain):
            merged = max(merged, form, key=WIDENING.index)
        elif isinstance(merged, Word) and isinstance(form, Word):
            check_words(merged, form)
            merged = Word(tuple(dict.fromkeys(merged.options + form.options)), merged.what or form.what)
        elif isinstance(merged, Thing) and isinstance(form, Thing) and merged.name == form.name:
            merged = replace(merged, optional=merged.optional or form.optional)
        elif merged != form:
            if merged.noun == form.noun:
                raise InputError(f"this mixes {merged.noun} with one of another sort or length.")
            raise InputError(f"this mixes {merged.noun} with {form.noun}.")
    return merged


def check_words(one: Word, other: Word) -> None:
    """A text in the file must be one that the view can give, or a misspelt rule would silently never apply."""
    for known, typed in ((one, other), (other, one)):
        if known.what and not typed.what:
            for text in typed.options:
                if text not in known.options:
                    raise unknown(known.what, text, known.options)
    if one.what and other.what and set(one.options).isdisjoint(other.options):
        raise InputError(f"no {one.what} is ever the same as any {other.what}.")


def converted(value: Value, form: Form) -> str:
    return f"{form.cast}({value.code})" if isinstance(form, Plain) and value.form != form else value.code


def as_number(value: Value) -> Value:
    """True counts as 1."""
    if not isinstance(value.form, Plain):
        hints = {Several: " Use len() or sum().", Counts: " Pick one with [...], or use sum(....values())."}
        raise InputError(f"this needs a number, not {value.form.noun}.{hints.get(type(value.form), '')}")
    return Value(converted(value, WHOLE), WHOLE) if value.form == TRUTH else value


def as_whole(value: Value) -> str:
    number = as_number(value)
    if number.form != WHOLE:
        raise InputError("this needs a whole number, not a fraction. Divide with // or use round().")
    return number.code


def as_list(value: Value) -> Several:
    """A table of counts lists its words."""
    if isinstance(value.form, Counts):
        return Several(str(len(value.form.keys.words)), value.form.keys)
    if not isinstance(value.form, Several):
        raise InputError(f"this needs a list, not {value.form.noun}.")
    return value.form
