"""Where a variant ends up, and its price, in plain sentences."""

from collections.abc import Sequence

from saladlab.analysis.compare.measure import Difference
from saladlab.analysis.compare.results import Variant, widest_gap
from saladlab.analysis.entries import grouped
from saladlab.analysis.metrics import GAP, MEAN_LENGTH, Metric
from saladlab.analysis.wording.phrases import points, seat_state
from saladlab.analysis.wording.settings import variant_in_words
from saladlab.stats.paired import SAME
from saladlab.words import listing, percent, player_counts, span

FAIREST_FIRST = ("fair", "nearly even", "undecided", "slightly unfair", "unfair")


def _state(variant: Variant) -> str:
    return seat_state(variant.after.verdict, variant.after.grade)


def _state_words(state: str) -> str:
    return "too close to call" if state == "undecided" else state


def _where(some: Sequence[Variant], every: Sequence[Variant]) -> str:
    return "" if len(some) == len(every) else f" with {player_counts(variant.players for variant in some)}"


def _verdict_phrase(own: Sequence[Variant]) -> str:
    """Of one variant: 'narrows the seat gap, leaving the seats fair with 2 players and unfair with 4 players'."""
    known = [variant for variant in own if variant.after.finished]
    if not known:
        return f"finishes no game with {player_counts(variant.players for variant in own)}"
    by_state = grouped(known, _state)
    states = listing(
        f"{_state_words(state)} with {player_counts(variant.players for variant in by_state[state])}"
        for state in FAIREST_FIRST
        if state in by_state
    )
    moved = [variant for variant in known if variant.changes[GAP.name].matters]
    directions = set(map(_narrows_the_gap, moved))
    if len(directions) != 1:
        return f"leaves the seats {states}"
    if list(by_state) == ["fair"] and directions == {True}:
        return f"makes the seats {states}"
    verb = "narrows" if directions == {True} else "widens"
    return f"{verb} the seat gap{_where(moved, known)}, leaving the seats {states}"


def outcome_of(own: Sequence[Variant]) -> str:
    """One variant's name and what it does to the seats, without a full stop."""
    return f"“{variant_in_words(own[0].name)}” {_verdict_phrase(own)}"


def verdict_sentence(variant: Variant) -> str:
    """To follow what the variant changes at this player count."""
    if not variant.after.finished:
        return "No game was finished."
    return f"The seats end up {_state_words(_state(variant))}, with a gap of {points(variant.after.gap.value)}."


def headline(ranking: Sequence[Sequence[Variant]]) -> str:
    """Of the fairest variant, without a full stop."""
    best = ranking[0]
    found = outcome_of(best)
    if len(ranking) == 1:
        return found
    if any(_narrows_the_gap(variant) for own in ranking for variant in own):
        return f"Fairest of {len(ranking)} variants: {found}"
    return f"No variant clearly makes the seats fairer; {found}"


def runner_up_sentence(ranking: Sequence[Sequence[Variant]]) -> str:
    """Empty if the fairest variant is surely so."""
    best, *others = map(widest_gap, ranking)
    close = [other for other in others if other.after.gap.low <= best.after.gap.high]
    if not close:
        return ""
    names = f"“{variant_in_words(close[0].name)}”" if len(close) == 1 else f"{len(close)} of the others"
    return f"{names} may be as fair."


def _narrows_the_gap(variant: Variant) -> bool:
    gap = variant.changes[GAP.name]
    return gap.matters and gap.difference.value < 0


def seats_sentence(own: Sequence[Variant]) -> str:
    """At the count where the variant does worst. Empty if no game was finished there."""
    worst = widest_gap(own)
    if not (worst.before.finished and worst.after.finished):
        return ""
    before, after = (span((share.value for share in side.shares), percent) for side in (worst.before, worst.after))
    lead = f"At its worst, with {worst.players} players, seats" if len(own) > 1 else "Seats"
    return f"{lead} win {after} of games, against {before} before."


def _price_phrases(metric: Metric, own: Sequence[Variant]) -> list[str]:
    def rises(variant: Variant) -> bool:
        return variant.changes[metric.name].difference.value > 0

    changed = [variant for variant in own if variant.changes[metric.name].matters]
    phrases = []
    for is_up, group in grouped(changed, rises).items():
        if metric is MEAN_LENGTH:
            amount = span((abs(variant.length_ratio - 1) for variant in group), lambda share: percent(share, 0))
            phrase = f"games are {amount} {'longer' if is_up else 'shorter'}"
        else:
            phrase = _levels_phrase(metric, is_up, [variant.changes[metric.name] for variant in group])
        phrases.append(phrase + _where(group, own))
    return phrases


def _levels_phrase(metric: Metric, is_up: bool, changes: Sequence[Difference]) -> str:
    show = percent if metric.is_share else "{:.1f}".format
    before = span((change.baseline for change in changes), show)
    after = span((change.value for change in changes), show)
    return f"{metric.words} {'rise' if is_up else 'fall'} to {after} (from {before})"


def price_sentence(own: Sequence[Variant]) -> str:
    """What one variant does besides moving the seats."""
    metrics = own[0].side_effects
    if phrases := [phrase for metric in metrics for phrase in _price_phrases(metric, own)]:
        return f"{'; '.join(phrases).capitalize()}."
    is_sure = all(variant.changes[metric.name].finding == SAME for variant in own for metric in metrics)
    names = listing((metric.words for metric in metrics), "or")
    return f"No {'change that matters' if is_sure else 'clear change'} in {names}."
