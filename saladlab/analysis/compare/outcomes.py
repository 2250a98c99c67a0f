"""What each variant does, chosen and said in a few words, for the default answer and the charts' titles."""

from collections.abc import Sequence

from saladlab.analysis.compare.measure import NO_DIFFERENCE, Difference, size_of
from saladlab.analysis.compare.results import Comparison, Variant
from saladlab.analysis.entries import grouped
from saladlab.analysis.metrics import GAP, MEAN_LENGTH, UNFINISHED
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.metric_words import length_change, moves
from saladlab.analysis.wording.phrases import seat_state
from saladlab.analysis.wording.settings import variant_in_words

FAIREST_FIRST = ("fair", "nearly even", "slightly unfair", "unfair", "undecided")
EVEN_ENOUGH = FAIREST_FIRST[:2]
LARGE_CHANGE = 0.005  # on the scale of `size_of`: a fifth of a score or margin


def label_of(comparison: Comparison, name: str) -> str:
    """The user's name for a variant. A lone one that has none is 'the change', since it is spelled out above."""
    return "the change" if comparison.is_unnamed else speech.quoted(variant_in_words(name))


def state_of(variant: Variant) -> str:
    return seat_state(variant.after.verdict, variant.after.grade)


def is_undecided(variant: Variant) -> bool:
    return bool(variant.after.finished) and state_of(variant) == "undecided"


def states_of(some: Sequence[Variant], own: Sequence[Variant]) -> str:
    """'even with two players and uneven with four'. `own` are all of the variant's player counts."""
    known = sorted((each for each in some if each.after.finished), key=lambda each: FAIREST_FIRST.index(state_of(each)))
    if len(known) == len(own) and len(set(map(state_of, known))) == 1:
        return speech.SEAT_GRADES[state_of(known[0])]
    return speech.states_by_table([(variant.players, state_of(variant)) for variant in known])


def moved(own: Sequence[Variant]) -> list[Variant]:
    """The player counts at which the seats became clearly more even, or less."""
    return [variant for variant in own if variant.changes[GAP.name].matters]


def _is_fairer(variant: Variant) -> bool:
    return variant.changes[GAP.name].difference.value < 0


def side_effects(own: Sequence[Variant]) -> list[list[Difference]]:
    """The changes worth telling besides the seats', each with its player counts: stalling, and then the largest."""
    prominent = {metric.name for metric in own[0].side_effects}
    changes = [
        change
        for variant in own
        for change in variant.changes.values()
        if change.matters and not change.seat and change.metric != GAP.name
        if change.metric in prominent or size_of(change) >= LARGE_CHANGE
    ]
    alike = grouped(changes, lambda change: (change.metric, change.difference.value > 0))
    return sorted(alike.values(), key=lambda group: (group[0].metric != UNFINISHED.name, -max(map(size_of, group))))


def leading_change(own: Sequence[Variant]) -> list[Difference] | None:
    """The side effect that is the main news, if it is larger than whatever happens to the seats."""
    effects = side_effects(own)
    on_seats = max((size_of(variant.changes[GAP.name]) for variant in moved(own)), default=0)
    return effects[0] if effects and max(map(size_of, effects[0])) > on_seats else None


def change_phrase(changes: Sequence[Difference], own: Sequence[Variant]) -> str:
    """'makes games 20 to 25% shorter'. Other figures are told with the fewest players."""
    every, first = [variant.players for variant in own], changes[0]
    if first.metric == MEAN_LENGTH.name:
        length = length_change([change.value / change.baseline for change in changes])
        return f"makes games {length}{speech.where((each.players for each in changes), every)}"
    return f"{moves(first.info, first.baseline, first.value)}{speech.where([first.players], every)}"


def seats_phrase(own: Sequence[Variant]) -> str:
    if not any(variant.after.finished for variant in own):
        return "lets no game finish"
    if all(change.judged == NO_DIFFERENCE for variant in own for change in variant.changes.values()):
        return "changed nothing in these games"
    directions = set(map(_is_fairer, moved(own)))
    if len(directions) != 1:
        return f"leaves the seats {states_of(own, own)}{'' if directions else ', as they were'}"
    mended = [each for each in own if state_of(each) in EVEN_ENOUGH]
    if directions == {True} and moved(mended):
        rest = [each for each in own if each not in mended and each.after.finished]
        return f"makes the seats {states_of(mended, own)}" + (
            f", but leaves them {states_of(rest, own)}" if rest else ""
        )
    counts = speech.where((each.players for each in moved(own)), (each.players for each in own))
    if all(map(is_undecided, own)):
        return f"makes the seats {'fairer' if directions == {True} else 'less fair'}{counts}"
    if directions == {True}:
        return f"makes the seats fairer{counts}, but leaves them {states_of(own, own)}"
    return f"makes the seats less fair{counts}, and leaves them {states_of(own, own)}"


def outcome_of(comparison: Comparison, own: Sequence[Variant]) -> str:
    """One variant and the main thing that it does, without a full stop."""
    change = leading_change(own)
    return f"{label_of(comparison, own[0].name)} {change_phrase(change, own) if change else seats_phrase(own)}"


def _evens_the_seats(own: Sequence[Variant]) -> bool:
    return any(map(_is_fairer, moved(own))) and not leading_change(own)


def told_variant(comparison: Comparison) -> list[Variant]:
    """The fairest variant, if that is what it does; or else the one that changes most."""
    ranking = comparison.ranking
    if _evens_the_seats(ranking[0]):
        return ranking[0]

    def largest(own: Sequence[Variant]) -> float:
        return max((size_of(change) for each in own for change in each.changes.values() if change.matters), default=0)

    return max(ranking, key=largest)


def headline(comparison: Comparison) -> str:
    """Without a capital or a full stop."""
    own = told_variant(comparison)
    found = outcome_of(comparison, own)
    if len(comparison.ranking) == 1:
        return found
    if own == comparison.ranking[0] and _evens_the_seats(own):
        return f"the fairest is {label_of(comparison, own[0].name)}, which {seats_phrase(own)}"
    return f"the biggest change: {found}" if moved(own) or side_effects(own) else "no variant makes a clear difference"
