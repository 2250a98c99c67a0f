"""Each card in plain words, with a worked example."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from saladlab.engine.game import CardExplained
from saladlab.games.point_salad.cards.conditions import NEIGHBOURS, NEXT, PREVIOUS, RACES, Condition, Count
from saladlab.games.point_salad.cards.deck import PointSaladDeck
from saladlab.games.point_salad.cards.plain_words import HOLDERS, in_words
from saladlab.games.point_salad.io.condition_scorer import ConditionScorer, Holdings
from saladlab.games.point_salad.rules.forms import Counted, Form
from saladlab.games.point_salad.rules.options import PointSaladRules
from saladlab.limits import MAX_CARDS, MAX_KINDS
from saladlab.words import counted, listing

FURTHER_TRIES = 200
USUAL_AMOUNTS = (0, 1, 2, 3, 4, 5)
TELLING_AMOUNTS = ([2, 3, 4, 5], [0, 1, 2, 3])  # tried first: ones and noughts alone show little
TRIES_EACH = 30
SEATS = (0, NEXT, PREVIOUS)
OF_EVERY_KIND = {Counted.TYPES, Counted.LARGEST_TYPE, Counted.SMALLEST_TYPE}


def explain_cards(deck: PointSaladDeck, rules: PointSaladRules) -> list[CardExplained]:
    conditions = dict.fromkeys(card.condition for card in deck.cards)
    examples = {condition: worked_example(condition, deck, rules) for condition in conditions}
    return [CardExplained(card, f"{in_words(card.condition)}.", examples[card.condition]) for card in deck.cards]


def worked_example(condition: Condition, deck: PointSaladDeck, rules: PointSaladRules) -> str:
    """At a table of three, and one where every clause scores if such a one is found."""
    clauses = [Condition((clause,)) for clause in condition.clauses]
    # Three players, whatever the rules by seat were written for.
    scorer = ConditionScorer(rules.model_copy(update={"seat_bonus": ()}), deck, len(SEATS), clauses)
    best: tuple[int, list[Holdings], list[int]] = (-1, [], [])
    for table in _tables(condition, scorer.kinds):
        points = scorer.points(table, 0)
        scoring = len(points) - points.count(0)
        if scoring > best[0]:
            best = (scoring, table, points)
        if scoring == len(clauses):
            break
    _, table, points = best
    holdings = [f"{HOLDERS[seat]} {held}" for seat in SEATS if (held := _held(condition, seat, table[seat]))]
    score = counted(sum(points), "point")
    if len(points) > 1:
        score = f"{' + '.join(map(str, points))} = {score}".replace("+ -", "- ")
    situation = "; ".join(holdings) or "whatever you have"
    return f"{situation[0].upper()}{situation[1:]}: {score}."


def _tables(condition: Condition, kinds: Sequence[str]) -> Iterator[list[Holdings]]:
    """Always the same ones, with amounts around those that the card asks for."""
    random = Random(0)
    needs = Counter(kind for clause in condition.clauses if clause.form == Form.SET for kind in clause.vegetables)
    asked = [min(clause.amount, MAX_CARDS // MAX_KINDS) for clause in condition.with_guards if clause.amount]
    families = dict.fromkeys(count.family for each in condition.with_guards for count in each.counts if count.family)
    choices = [amounts for amounts in TELLING_AMOUNTS for _ in range(TRIES_EACH)]
    choices += [random.sample([*USUAL_AMOUNTS, *asked], k=random.randint(1, 3)) for _ in range(FURTHER_TRIES)]

    def holdings(seat: int, amounts: Sequence[int]) -> Holdings:
        vegetables = {kind: max(random.choice(amounts), needs[kind]) for kind in kinds}
        itself = Counter([] if seat else [condition.family])
        cards = Counter({family: random.choice(amounts) for family in families}) | itself
        return Holdings(vegetables, max(random.choice(amounts), 1, cards.total()), cards)

    for amounts in choices:
        yield [holdings(seat, amounts) for seat in SEATS]


def _held(condition: Condition, seat: int, holdings: Holdings) -> str:
    """As much of a seat's holdings as the card looks at."""
    counts = [
        count
        for clause in condition.with_guards
        for count in clause.counts or ([] if clause.form == Form.FLAT else [Count(Counted.TYPES)])
        if count.seat == seat or (seat and count.seat == NEIGHBOURS) or clause.form in RACES
    ]
    wanted = {count.of for count in counts}
    kinds = holdings.vegetables if OF_EVERY_KIND & wanted else [kind for count in counts for kind in count.kinds]
    parts = [f"{holdings.vegetables.get(kind, 0)} {kind}" for kind in dict.fromkeys(kinds)]
    if Counted.TOTAL in wanted:
        parts.append(f"{counted(sum(holdings.vegetables.values()), 'vegetable')} in all")
    if Counted.POINT_CARDS in wanted:
        parts.append(counted(holdings.point_cards, "point card"))
    families = dict.fromkeys(count.family for count in counts if count.family)
    parts += [counted(holdings.families.get(family, 0), f"{family} card") for family in families]
    return listing(parts)
