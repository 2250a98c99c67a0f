"""The default answer of a comparison: what is held against what, what it does, and whether to try it."""

from collections.abc import Sequence

from saladlab.analysis.card_changes.words import difference_in_words
from saladlab.analysis.compare.charts import brief_plots
from saladlab.analysis.compare.measure import Difference
from saladlab.analysis.compare.outcomes import (
    change_phrase,
    headline,
    is_undecided,
    label_of,
    leading_change,
    moved,
    outcome_of,
    side_effects,
    state_of,
    states_of,
    told_variant,
)
from saladlab.analysis.compare.results import Comparison, Variant, widest_gap
from saladlab.analysis.measures.wins import games_to_settle
from saladlab.analysis.metrics import GAP, MEAN_LENGTH, UNFINISHED
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.metric_words import topic_of
from saladlab.analysis.wording.settings import variant_in_words
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.analysis.wording.table_rules import deck_in_words, rules_read_out
from saladlab.scenario.model import Scenario
from saladlab.stats.conclusions import DIFFERS, UNSETTLED
from saladlab.stats.paired import SAME
from saladlab.words import listing

MOST_LISTED = 6  # variants
MOST_PRICES = 2


def compare_summary(comparison: Comparison) -> Summary:
    own = told_variant(comparison)
    others = [each for each in comparison.ranking if each[0].name != own[0].name]
    listed = others[: MOST_LISTED - 1]
    step, command = _next_step(comparison, own)
    return Summary(
        question="Which variant should we try?" if others else "What does this change do?",
        tested=_tested(comparison, [each[0].name for each in (own, *listed)]),
        points=[Point(speech.sentence(headline(comparison)), [_seat_figures(own), _runner_up(comparison, own)])],
        background=[_in_brief(comparison, each) for each in listed],
        background_heading="The others",
        price=" ".join(filter(None, [_price(own), _unmoved(own)])),
        certainty=_certainty(comparison, own),
        next_step=step,
        next_command=command,
        charts=brief_plots(comparison),
        bots=[comparison.scenarios[0].describe_bots(), *comparison.check_bots],
    )


def _tested(comparison: Comparison, names: Sequence[str]) -> list[str]:
    baseline, *variants = comparison.scenarios
    changes = {variant.name: _differences(baseline, variant) for variant in variants}
    if len(variants) == 1:
        label = label_of(comparison, names[0])
        other = f"{label}, which has" if label.startswith("“") else "the same game with"
        return [f"That game is held against {other} {changes[names[0]]}."]
    shown = f" Here are {speech.number_word(len(names))} of them." if len(names) < len(variants) else ""
    lines = [f"{speech.quoted(variant_in_words(name))} has {changes[name]}." for name in names]
    return [f"That game is held against {speech.number_word(len(variants))} variants.{shown}", *lines]


def _differences(baseline: Scenario, variant: Scenario) -> str:
    """To follow 'has' or 'with'."""
    parts = []
    if variant.deck != baseline.deck:
        parts.append(_other_deck(baseline, variant))
    if variant.bots != baseline.bots:
        parts.append(speech.players_like(variant.describe_bots()))
    if rules := rules_read_out(baseline, variant):
        parts.append(f"{'this rule' if len(rules) == 1 else 'these rules'}: {listing(rules)}")
    return listing(parts) or "nothing changed"


def _other_deck(baseline: Scenario, variant: Scenario) -> str:
    """A sheet of one's own by its name, and cards that are edited or added by their number."""
    is_same_sheet = variant.deck.name.startswith(baseline.deck.name)
    edits = difference_in_words(baseline.deck, variant.deck) if is_same_sheet else ""
    return edits or deck_in_words(variant).removeprefix("using ") or "the usual deck"


def _seat_figures(own: Sequence[Variant]) -> str:
    """Of the seat furthest from even, before or after, with the fewest players where the seats moved."""
    known = [variant for variant in own if variant.before.finished and variant.after.finished]
    if not known:
        return ""
    if leading_change(own) and not any(map(is_undecided, own)):
        return f"The seats end up {states_of(own, own)}."
    variant = (moved(known) or known)[0]
    pairs = [(old.value, new.value) for old, new in zip(variant.before.shares, variant.after.shares, strict=True)]
    distances = [round(max(abs(share - variant.after.fair_share) for share in pair), 9) for pair in pairs]
    seat = distances.index(max(distances))
    before, after = pairs[seat]
    was = "as before" if speech.in_100(before) == speech.in_100(after) else f"where it was {100 * before:.0f}"
    table, name = speech.table_sizes([variant.players]), speech.seat_name(seat + 1, variant.players)
    return f"With {table}, {name} wins {speech.in_100(after)}, {was}."


def _runner_up(comparison: Comparison, own: Sequence[Variant]) -> str:
    """Empty if the fairest variant is surely so, or if the answer is not about the seats."""
    if leading_change(own) or not moved(own) or own[0].name != comparison.ranking[0][0].name:
        return ""
    best, *others = map(widest_gap, comparison.ranking)
    close = [other.name for other in others if other.after.gap.low <= best.after.gap.high]
    if len(close) > 1:
        return speech.sentence(f"{speech.number_word(len(close))} of the others may be as fair")
    return f"{label_of(comparison, close[0])} may be as fair." if close else ""


def _in_brief(comparison: Comparison, own: Sequence[Variant]) -> Point:
    return Point(speech.sentence(outcome_of(comparison, own)), _price_sentences(own)[:1])


def _price_sentences(own: Sequence[Variant]) -> list[str]:
    """Beside a change that leads the answer, only the metrics that are always watched are worth a word."""
    effects = side_effects(own)
    if leading_change(own):
        watched = {metric.name for metric in own[0].side_effects}
        effects = [changes for changes in effects[1:] if changes[0].metric in watched or changes[0].is_asked]
    return [f"It {change_phrase(changes, own)}." for changes in effects]


def _price(own: Sequence[Variant]) -> str:
    if sentences := _price_sentences(own):
        return " ".join(sentences[:MOST_PRICES])
    is_as_long = all(variant.changes[MEAN_LENGTH.name].finding == SAME for variant in own)
    return "None found. Games take as long as before." if is_as_long and moved(own) else ""


def _unmoved(own: Sequence[Variant]) -> str:
    """Of the metrics that were asked for, those that the answer would otherwise pass over."""
    asked = [change for variant in own for change in variant.changes.values() if change.is_asked]
    moving = {change.metric for change in asked if change.matters}
    still = dict.fromkeys(topic_of(change.info) for change in asked if change.metric not in moving)
    return f"It makes no clear difference to {listing(still, 'or')}." if still else ""


def _certainty(comparison: Comparison, own: Sequence[Variant]) -> str:
    known = [variant.after for variant in own if variant.after.finished]
    if not known:
        return "Nothing is known of its seats."
    sure = speech.sure_within([side.half_width for side in known], games=[variant.games for variant in own])
    return " ".join(filter(None, [sure, _by_skill(comparison, own), speech.own_margin(known[0].margin)]))


def _by_skill(comparison: Comparison, own: Sequence[Variant]) -> str:
    """Whether the other bots found the change that the answer leads with."""
    told: Sequence[Difference] = leading_change(own) or [variant.changes[GAP.name] for variant in moved(own)]
    keys = {(change.variant, change.players, change.words) for change in told}
    found = [each for each in comparison.consensus if (each.variant, each.players, each.finding) in keys]
    for conclusion, wording in ((DIFFERS, "It does not hold"), (UNSETTLED, "There were too few games to confirm it")):
        if failing := [each for each in found if each.bots_with(conclusion)]:
            bots = speech.players_like(*(bot for each in failing for bot in each.bots_with(conclusion)))
            counts = speech.where((each.players or 0 for each in failing), (variant.players for variant in own))
            return f"{wording} for {bots}{counts}."
    return f"It holds for {speech.players_like(*comparison.check_bots)} too." if found else ""


def _next_step(comparison: Comparison, own: Sequence[Variant]) -> tuple[str, str]:
    label = label_of(comparison, own[0].name)
    stalls = [variant.changes[UNFINISHED.name] for variant in own]
    if any(change.matters and change.difference.value > 0 for change in stalls):
        return f"Do not adopt {label} as it stands, since more games stall.", ""
    if any(variant.changes[GAP.name].difference.value > 0 for variant in moved(own)):
        return f"Adopt {label} only if it is worth less even seats.", ""
    if leading_change(own):
        return f"If that is what you want, try {label} at your table.", ""
    if any(state_of(variant) == "unfair" for variant in own):
        baseline, *variants = comparison.scenarios
        with_cards = (each for each in variants if each.name == own[0].name and each.deck != baseline.deck)
        return "To look for a rule that evens out the seats", speech.next_command(next(with_cards, baseline), "fix")
    if undecided := [variant for variant in own if is_undecided(variant)]:
        needed = max(games_to_settle(each.players, each.after.margin, each.games) for each in undecided)
        return f"Play more games before you decide: add -n {needed}.", ""
    if moved(own):
        return f"Try {label} at your table.", ""
    return f"Nothing here speaks for or against {label}, so go by how it feels at your table.", ""
