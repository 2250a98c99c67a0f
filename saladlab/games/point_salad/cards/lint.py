"""Warnings about a deck that can be played, but perhaps not as its designer meant."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from saladlab.games.point_salad.cards.conditions import NEIGHBOURS, Clause, Condition, Count
from saladlab.games.point_salad.cards.deck import PointSaladDeck
from saladlab.games.point_salad.cards.in_play import cards_in_play, real_kinds, scarcest, wild_kind
from saladlab.games.point_salad.rules.forms import Counted, Form
from saladlab.games.point_salad.rules.options import CARDS_PER_PLAYER, PointSaladRules
from saladlab.limits import MAX_PLAYERS


def deck_warnings(deck: PointSaladDeck, rules: PointSaladRules) -> list[str]:
    rarest, available = scarcest(rules, deck)
    most = rules.cards_per_vegetable or min(available, CARDS_PER_PLAYER * MAX_PLAYERS)
    cards = cards_in_play(rules, deck)
    wild = wild_kind(rules, deck)
    wilds, kinds = sum(card.vegetable == wild for card in cards), len(real_kinds(rules, deck))
    families = Counter(card.family for card in cards)
    warnings = []
    if len(set(Counter(card.vegetable for card in cards if card.vegetable != wild).values())) > 1:
        warnings.append(
            f"The vegetables are uneven. Every game keeps equal numbers, so at most {available} of each, "
            f"as {rarest} has no more."
        )
    for card in dict.fromkeys(cards):
        reach = Reach(most + wilds, kinds, card.vegetable, card.family, families)
        warnings += [f"{card} {warning}." for warning in _card_warnings(card.condition, reach)]
    return warnings


@dataclass(frozen=True)
class Reach:
    """The most that a card's owner could hold. The card is one of those kept, and cannot be both sides up."""

    of_a_kind: int
    kinds: int
    own_vegetable: str
    own_family: str
    families: Mapping[str, int]  # how many cards of each are in play

    def counts_itself(self, count: Count) -> bool:
        return count in (Count(Counted.POINT_CARDS), Count(Counted.FAMILY_CARDS, family=self.own_family))

    def of(self, count: Count) -> int:
        if count.family:
            return self.families.get(count.family, 0)
        if count.of in (Counted.LARGEST_TYPE, Counted.SMALLEST_TYPE):
            seats = 2 if count.seat == NEIGHBOURS and count.of == Counted.LARGEST_TYPE else 1
            return self.of_a_kind * seats
        if count.of == Counted.KINDS:
            own_card = 1 if self.own_vegetable in count.kinds else 0
            return self.of_a_kind * len(count.kinds) - own_card
        if count.of == Counted.TYPES:
            return self.kinds * (2 if count.seat == NEIGHBOURS else 1)
        return self.of_a_kind * self.kinds - (0 if self.counts_itself(count) else 1)


def _card_warnings(condition: Condition, reach: Reach) -> Iterator[str]:
    if max(condition.numbers) <= 0:
        yield "can never score: it has no positive points"
        return
    for clause in condition.clauses:
        subject = f"has a clause, '{clause}', that " if len(condition.clauses) > 1 else ""
        if reason := _why_it_cannot_score(clause, reach):
            yield f"{subject}can never score: {reason}"
        elif clause.guard and (reason := _why_it_cannot_score(clause.guard, reach)):
            yield f"{subject}can never score, as its 'if' never holds: {reason}"
        elif clause.guard and _always_scores(clause.guard, reach):
            yield f"{subject}has an 'if' that always holds"
        elif not clause.guard and _always_scores(clause, reach):
            yield f"{subject}always scores, whatever is held"
        elif clause.cap is not None and max(clause.numbers) <= 0:
            yield f"{subject}only loses points, which 'max' does not limit"


def _why_it_cannot_score(clause: Clause, reach: Reach) -> str:
    if clause.form in (Form.TYPES_WITH, Form.ANY_OF_A_KIND) and clause.amount > reach.of_a_kind:
        return f"a game never has more than {reach.of_a_kind} of a vegetable"
    if clause.form == Form.MORE_THAN and _is_part_of(*clause.counts):
        return f"'{clause.counts[0]}' is never more than '{clause.counts[1]}'"
    if clause.form in (Form.AT_MOST, Form.EXACTLY) and clause.amount == 0 and reach.counts_itself(clause.counts[0]):
        return f"it is a {clause.counts[0].each} itself"
    for count, need in _needs(clause, reach).items():
        if need > reach.of(count):
            return f"it needs {need} {count} and a game never has more than {reach.of(count)} to take"
    return ""


def _is_part_of(part: Count, whole: Count) -> bool:
    if part.seat != whole.seat:
        return False
    if whole.of == Counted.TOTAL:
        return not part.is_of_cards
    if whole.of == Counted.POINT_CARDS:
        return part.is_of_cards
    if whole.of == Counted.LARGEST_TYPE and (len(part.kinds) == 1 or part.of == Counted.SMALLEST_TYPE):
        return True
    if part.of == Counted.SMALLEST_TYPE and whole.kinds:
        return True
    return (part.of, part.family) == (whole.of, whole.family) and set(part.kinds) <= set(whole.kinds)


def _needs(clause: Clause, reach: Reach) -> Mapping[Count, int]:
    """What must be held before the clause scores anything."""
    match clause.form:
        case Form.SET:
            return Counter(clause.counts)
        case Form.COMPLETE_SET:
            return {Count.of_kinds(reach.own_vegetable): 1}
        case Form.AT_LEAST | Form.EXACTLY:
            return {clause.counts[0]: clause.amount}
        case Form.AS_MANY:
            return dict.fromkeys(clause.counts, 1)
        case Form.PER_VEGETABLE if len(clause.counts) == 1 and clause.counts[0].family:
            return {clause.counts[0]: 1}
        case Form.LADDER:
            return {clause.counts[0]: next((held for held, points in enumerate(clause.numbers, 1) if points), 0)}
    return {}


def _always_scores(clause: Clause, reach: Reach) -> bool:
    if clause.form == Form.AT_LEAST:
        return clause.amount <= (1 if reach.counts_itself(clause.counts[0]) else 0)
    return clause.form == Form.AT_MOST and clause.amount >= reach.of(clause.counts[0])
