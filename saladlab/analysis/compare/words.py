"""A comparison's differences in plain sentences."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from saladlab.analysis.answer import Words
from saladlab.analysis.compare.measure import (
    NO_DIFFERENCE,
    Difference,
    size_of,
)
from saladlab.analysis.compare.outcomes import headline
from saladlab.analysis.compare.results import Comparison, Variant
from saladlab.analysis.entries import grouped
from saladlab.analysis.measures.robustness import Consensus
from saladlab.analysis.metrics import GAP, LEAST_FRACTION, LEAST_SHARE, SHARE
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.checks import marks_legend, with_bots
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, points
from saladlab.stats.conclusions import DIFFERS, HOLDS, UNSETTLED
from saladlab.stats.paired import UNDECIDED
from saladlab.words import counted, listing, percent, player_counts, span

SHOWS_IN_ONE_DECIMAL = 0.15


def _change_phrase(change: Difference) -> str:
    if change.unit == SHARE:
        show = points if change.metric == GAP.name else percent
        levels = f"{show(change.baseline)} to {show(change.value)}"
    else:
        digits = 1 if abs(change.difference.value) >= SHOWS_IN_ONE_DECIMAL else 2
        levels = f"{change.baseline:.{digits}f} to {change.value:.{digits}f} {change.unit}"
    verb = "raises" if change.difference.value > 0 else "lowers"
    return f"{verb} {change.words} from {levels}"


def _told(changes: Sequence[Difference]) -> list[Difference]:
    """Of the seats, only the one that moves most."""
    most = max((change for change in changes if change.seat), key=size_of, default=None)
    return [change for change in changes if change is most or not change.seat]


def _changes_in_words(changes: Sequence[Difference]) -> str:
    """Seats that move alongside the one that moves most are told in brief."""
    told = _told(changes)
    others = [f"seat {each.seat} {points(each.difference.value, signed=True)}" for each in changes if each not in told]
    phrases = []
    for change in told:
        phrase = _change_phrase(change)
        has_aside = change.seat and others and change.players > 2
        phrases.append(f"{phrase} ({', '.join(others)})" if has_aside else phrase)
    return listing(phrases)


def _seats_sentence(variant: Variant) -> str:
    seats = variant.after
    if not seats.finished:
        return f"{NO_GAME_FINISHED}."
    return f"The seats end up {speech.seat_grade(seats.verdict, seats.grade)}, with a gap of {points(seats.gap.value)}."


def _check_sentences(changes: Sequence[Difference], consensus: Sequence[Consensus]) -> list[str]:
    """For the first change that is told, and any other that does not hold."""
    told = {(change.variant, change.players, change.words) for change in _told(changes)}
    own = [found for found in consensus if (found.variant, found.players, found.finding) in told]
    return [_check_sentence(found) for found in own if found is own[0] or found.conclusion != HOLDS]


def _check_sentence(found: Consensus) -> str:
    change = f"{'rise' if found.claimed > 0 else 'fall'} in {found.finding}"
    if found.conclusion == DIFFERS:
        return f"There is no such {change} {with_bots(found.bots_with(DIFFERS))}."
    if found.conclusion == UNSETTLED:
        return f"We can't tell yet whether the {change} holds {with_bots(found.bots_with(UNSETTLED))}."
    scale, unit = (100, "games in 100") if found.unit == SHARE else (1, found.unit)
    sizes = span((scale * abs(size) for size in found.sizes.values()), "{:.1f}".format)
    return f"The {change} holds at every skill level: {sizes} {unit}."


def _check_summary(comparison: Comparison) -> list[str]:
    """How all the changes fared with the second bots."""
    if not comparison.consensus:
        return []
    counts = Counter(found.conclusion for found in comparison.consensus)
    outcomes = {HOLDS: "the same way", DIFFERS: "another way or nowhere", UNSETTLED: "no clear way yet"}
    parts = [
        f"{counts[key]} {'goes' if counts[key] == 1 else 'go'} {way}" for key, way in outcomes.items() if counts[key]
    ]
    return [f"Of {counted(counts.total(), 'change')} tried again {with_bots(comparison.check_bots)}, {listing(parts)}."]


def _reach(change: Difference) -> float:
    """The largest change that has not been ruled out."""
    return max(-change.judged.low, change.judged.high)


def _doubt(undecided: Sequence[Difference]) -> str:
    """What may yet have changed: the seats, if they are in doubt."""
    if any(math.isnan(_reach(change)) for change in undecided):
        return "too few games were finished to tell"
    if seats := [change for change in undecided if change.seat]:
        return f"a seat's win share may have moved by up to {points(max(map(_reach, seats)))}: play more games"
    return f"{listing(dict.fromkeys(change.words for change in undecided))} may have moved: play more games"


def _unchanged_kind(variant: Variant) -> str:
    changes = variant.changes.values()
    if all(change.judged == NO_DIFFERENCE for change in changes):
        return "changed nothing in these games"
    is_undecided = any(change.finding == UNDECIDED for change in changes)
    return "shows no clear change" if is_undecided else "makes no change that matters"


def _unchanged_sentences(own: Sequence[Variant]) -> list[str]:
    """Player counts that fare alike share a sentence."""
    found = []
    for kind, group in grouped(own, _unchanged_kind).items():
        undecided = [change for each in group for change in each.changes.values() if change.finding == UNDECIDED]
        doubt = f", but {_doubt(undecided)}" if undecided else ""
        found.append(f"{player_counts(each.players for each in group)}: “{own[0].name}” {kind}{doubt}.")
    return found


def sentences(ranking: Sequence[Sequence[Variant]], consensus: Sequence[Consensus] = ()) -> list[str]:
    """One for each variant and player count, with the changes before the rest."""
    changed, unchanged = [], []
    for own in ranking:
        steady = []
        for variant in own:
            if mattering := [change for change in variant.changes.values() if change.matters]:
                found = f"{variant.players} players: “{variant.name}” {_changes_in_words(mattering)}."
                changed.append(" ".join([found, _seats_sentence(variant), *_check_sentences(mattering, consensus)]))
            else:
                steady.append(variant)
        unchanged += _unchanged_sentences(steady)
    return [*changed, *unchanged]


def compare_words(comparison: Comparison) -> Words:
    changes, ranking = comparison.differences, comparison.ranking
    findings = sentences(ranking, comparison.consensus)
    if len(ranking) > 1 or len(findings) > 1:
        findings.insert(0, speech.sentence(headline(comparison)))
    savings = [change.variance_saved for change in changes if change.seat == 1 and change.variance_saved > 0]
    tolerance = f"{points(LEAST_SHARE)} (or {percent(LEAST_FRACTION, 0)} of a length, score or margin)"
    legend = [
        f"A figure has changed if it surely moved, by about {tolerance} or more, and is the same if it surely moved "
        "less. That allows for how many figures there are, so it asks for more than one range that misses zero."
    ]
    if comparison.checks:
        legend.append(marks_legend(tolerance))
    cautions = []
    if not comparison.shares_deals:
        cautions.append("The runs have different seeds, so they share no deals and the figures are less sure.")
    elif savings:
        worth = f"{np.median(savings):.1f} times as many games"
        legend.append(f"Variance saved: on win shares, shared deals were worth {worth}.")
    return Words(findings + _check_summary(comparison), legend=legend, cautions=cautions)
