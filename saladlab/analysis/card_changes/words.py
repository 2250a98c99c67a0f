"""What edits did to their cards, in sentences."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from saladlab.analysis.card_changes.matching import deck_difference
from saladlab.analysis.card_changes.results import ADDED, STRONGER, UNCLEAR, WEAKER, DeckEdits, EditedGroup, size_of
from saladlab.analysis.cards.phrases import level, said_to_be, sure_within, ways_told
from saladlab.analysis.wording.speech import number_word, quoted, sentence
from saladlab.analysis.wording.summary import Point, Priority
from saladlab.engine.card_names import cards_in_words, is_plural
from saladlab.engine.deck import Card, Deck
from saladlab.words import listing

MOST_TOLD = 8  # groups of cards, over all the variants
FINDING_WORDS = {WEAKER: "weaker", STRONGER: "stronger", UNCLEAR: "not clearly moved"}


def _cards(count: int, kind: str = "") -> str:
    return " ".join(filter(None, [number_word(count), kind, "card" if count == 1 else "cards"]))


def _copies(cards: Sequence[Card]) -> int:
    return sum(card.count for card in cards)


def difference_in_words(before: Deck, after: Deck) -> str:
    """'one card changed and four cards added', or nothing if only names or the order differ."""
    pairs, removed = deck_difference(before, after)
    added = sum(pair.old is None for pair in pairs)
    counts = {"changed": len(pairs) - added, "added": added, "taken out": _copies(removed)}
    return listing(f"{_cards(count)} {done}" for done, count in counts.items() if count)


def headline(edits: DeckEdits) -> str:
    """'Of six changed cards, four are weaker and two are not clearly moved'."""
    findings = Counter(shift.finding for group in edits.groups for shift in group.shifts)
    added, changed = findings.pop(ADDED, 0), findings.total()
    parts = []
    if len(findings) == 1:
        subject = "the changed card is" if changed == 1 else f"the {_cards(changed, 'changed')} are"
        parts.append(f"{subject} {FINDING_WORDS[min(findings)]}")
    elif findings:
        tallies = [f"{_subject(findings[each])} {words}" for each, words in FINDING_WORDS.items() if findings[each]]
        parts.append(f"of {_cards(changed, 'changed')}, {listing(tallies)}")
    if added:
        parts.append(_added(edits))
    return sentence("; ".join(parts)).removesuffix(".")


def _subject(count: int) -> str:
    return f"{number_word(count)} {'is' if count == 1 else 'are'}"


def _added(edits: DeckEdits) -> str:
    flags = Counter(shift.flag for group in edits.groups for shift in group.shifts if shift.finding == ADDED)
    if flags.total() == 1:
        return f"the added card is {min(flags) or 'not clearly strong or weak'}"
    tallies = [f"{_subject(count)} {flag}" for flag, count in sorted(flags.items()) if flag]
    return f"of {_cards(flags.total(), 'added')}, {listing(tallies) or 'none is clearly strong or weak'}"


def _edit(group: EditedGroup) -> str:
    """The cards as they were, and what was done to them."""
    old, new = group.old[0], group.new[0]
    if old.faces == new.faces:
        return f"{cards_in_words(group.new)}, with {_copies(group.new)} copies and not {_copies(group.old)},"
    if new.name:
        return f"{cards_in_words(group.new)}, now {quoted(new.own_text)},"
    return f"{cards_in_words(group.old)}, now {quoted(new.label)},"


def group_sentence(edits: DeckEdits, group: EditedGroup) -> str:
    shift, values = group.shift, edits.values
    after = level(values, shift.after.value)
    if shift.finding == ADDED:
        return sentence(said_to_be(group.new, f"new, and {after}"))
    before = level(values, shift.before.value)
    stays, was, is_now = ("stay", "were", "are") if is_plural(group.new) else ("stays", "was", "is")
    if before == after:
        return sentence(f"{_edit(group)} {stays} {after}")
    doubt = ", which may be luck" if shift.finding == UNCLEAR else ""
    return sentence(f"{_edit(group)} {was} {before} and {is_now} {after}{doubt}")


def _ways(edits: DeckEdits, group: EditedGroup) -> list[str]:
    ways = {shift.players or 0: shift.played for shift in edits.by_count if shift.card == group.shift.card}
    return ways_told(group.new, ways)


def points(every: Sequence[DeckEdits], names_variants: bool) -> list[Point]:
    found = []
    most = max(MOST_TOLD // len(every), 1)
    for edits in every[:MOST_TOLD]:
        variant = f"{quoted(edits.variant)}: " if names_variants else ""
        lead, left_out = f"{variant}{headline(edits)}.", _left_out(edits, most)
        groups = [[group_sentence(edits, group), *_ways(edits, group)] for group in edits.groups[:most]]
        if names_variants:  # each variant's cards stand under its name
            found.append(Point(lead, [*left_out, *chain.from_iterable(groups)], Priority.CHANGED_CARDS))
        else:
            found += [Point(first, rest, Priority.CHANGED_CARDS) for first, *rest in [[lead, *left_out], *groups]]
    return found


def _left_out(edits: DeckEdits, most: int) -> list[str]:
    removed, untold = _copies(edits.removed), sum(len(group.shifts) for group in edits.groups[most:])
    return [
        sentence(f"{_cards(removed)} {'is' if removed == 1 else 'are'} taken out") if removed else "",
        f"The largest differences follow, and --details has {_cards(untold, 'more')}." if untold else "",
    ]


def findings(every: Sequence[DeckEdits]) -> list[str]:
    return [
        finding
        for edits in every
        for finding in (
            f"{quoted(edits.variant)}: {headline(edits)}.",
            *(" ".join([group_sentence(edits, group), *_ways(edits, group)]) for group in edits.groups),
        )
    ]


def certainty(every: Sequence[DeckEdits]) -> str:
    shifts = [group.shift for edits in every for group in edits.groups[:MOST_TOLD]]
    estimates = [shift.after for shift in shifts] + [shift.before for shift in shifts if shift.finding != ADDED]
    return sure_within(every[0].values, estimates)


def next_step(edits: DeckEdits) -> str:
    """The changed card that is now furthest from the average, if any is strong or weak."""
    outliers = [group for group in edits.groups if group.shift.flag]
    if not outliers:
        return ""
    group = max(outliers, key=lambda group: size_of(group.shift.after))
    verb = "weaken" if group.shift.after.value > 0 else "strengthen"
    return f"To bring the changed cards nearer the average, {verb} {cards_in_words(group.new)} first."
