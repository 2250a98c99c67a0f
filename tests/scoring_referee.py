"""What a Point Salad card scores, in plain Python and straight from the rules."""

from collections import Counter

from saladlab.games.point_salad.cards.conditions import NEIGHBOURS
from saladlab.games.point_salad.rules.forms import Counted, Form


def condition_score(condition, seat, vegetables, hands, rules):
    """`vegetables` has for each seat a count of every kind, and `hands` the family of each of its point cards."""

    def measure(count, owner=seat):
        steps = (1, -1) if count.seat == NEIGHBOURS else (count.seat,)
        return sum(held_by(whose, count) for whose in {(owner + step) % len(vegetables) for step in steps})

    def held_by(whose, count):
        held = vegetables[whose]
        return {
            Counted.KINDS: sum(held[kind] for kind in count.kinds),
            Counted.TOTAL: sum(held.values()),
            Counted.TYPES: len([kind for kind in held if held[kind]]),
            Counted.POINT_CARDS: len(hands[whose]),
            Counted.LARGEST_TYPE: max(held.values()),
            Counted.SMALLEST_TYPE: min(held.values()),
            Counted.FAMILY_CARDS: hands[whose].count(count.family),
        }[count.of]

    total = 0
    for clause in condition.clauses:
        guard = clause.guard
        if guard and not own_score(guard, [measure(count) for count in guard.counts], vegetables[seat], rules):
            continue
        if clause.form in (Form.MOST, Form.FEWEST, Form.SECOND_MOST):
            rivals = [measure(clause.counts[0], other) for other in range(len(vegetables)) if other != seat]
            points = race_score(clause, measure(clause.counts[0]), rivals, rules)
        else:
            points = own_score(clause, [measure(count) for count in clause.counts], vegetables[seat], rules)
        total += points if clause.cap is None else min(points, clause.cap)
    return total


def race_score(clause, own, rivals, rules):
    ahead = [rival for rival in rivals if (rival < own if clause.form == Form.FEWEST else rival > own)]
    if len(ahead) != (1 if clause.form == Form.SECOND_MOST else 0):
        return 0
    level = 1 + rivals.count(own)
    if level == 1:
        return clause.points
    return {"score": clause.points, "nobody": 0, "split": clause.points // level}[rules.majority_ties]


def own_score(clause, measured, mine, rules):
    points, amount = clause.points, clause.amount
    match clause.form:
        case Form.PER_VEGETABLE:
            return sum(number * held for number, held in zip(clause.numbers, measured, strict=True))
        case Form.SET:
            return points * min(mine[kind] // need for kind, need in Counter(clause.vegetables).items())
        case Form.COMPLETE_SET:
            return points * min(mine.values())
        case Form.ANY_OF_A_KIND:
            return points * sum(held // amount for held in mine.values())
        case Form.PARITY:
            return clause.numbers[measured[0] % 2] if measured[0] or rules.zero_is_even else 0
        case Form.MISSING:
            return points * list(mine.values()).count(0)
        case Form.TYPES_WITH:
            return points * len([held for held in mine.values() if held >= amount])
        case Form.LADDER:
            return [0, *clause.numbers][min(measured[0], len(clause.numbers))]
        case Form.AT_LEAST:
            return points if measured[0] >= amount else 0
        case Form.AT_MOST:
            return points if measured[0] <= amount else 0
        case Form.EXACTLY:
            return points if measured[0] == amount else 0
        case Form.MORE_THAN:
            return points if measured[0] > measured[1] else 0
        case Form.AS_MANY:
            return points if measured[0] == measured[1] != 0 else 0
        case Form.FLAT:
            return points
    raise NotImplementedError(clause.form)
