"""The few rules of thumb that a guide opens with. Each rests on a claim of one of its experiments."""

import statistics
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from saladlab.analysis.entries import HasPlayers, grouped
from saladlab.analysis.strategy import sides
from saladlab.analysis.strategy.dilemmas import ADVICE, Choice
from saladlab.analysis.strategy.habits import COST, HabitCost
from saladlab.analysis.strategy.pairs import SYNERGY, Overlap
from saladlab.analysis.strategy.results import Guide, RuleOfThumb
from saladlab.analysis.strategy.timing import STRENGTH, Phase, Timing
from saladlab.analysis.wording.speech import capital
from saladlab.bots.experiments.records import PHASES
from saladlab.engine.card_names import cards_in_words, is_plural
from saladlab.games.patterns import patterns
from saladlab.stats.intervals import Estimate
from saladlab.words import listing

MOST_RULES = 7
Claim = TypeVar("Claim", bound=HasPlayers)


def phases_text(phases: Iterable[str]) -> str:
    names = list(phases)
    if len(names) == len(PHASES):
        return "at any time"
    return listing("in the middle" if phase == "middle" else phase for phase in names)


def _sizes(claims: Iterable[Claim], effect: Callable[[Claim], Estimate]) -> dict[int, Estimate]:
    """By player count, with a loss turned into its size."""
    effects = {claim.players: effect(claim) for claim in claims}
    return {
        players: each if each.value > 0 else Estimate(-each.value, -each.high, -each.low)
        for players, each in effects.items()
    }


def _weightiest(rules: Iterable[RuleOfThumb]) -> list[RuleOfThumb]:
    """Of rules that say much the same, the one that holds most widely, and then is worth most; or none."""
    return sorted(rules, key=lambda rule: (len(rule.worth), rule.mean_worth))[-1:]


def _from_habits(guide: Guide) -> Iterator[RuleOfThumb]:
    costly, paying = (
        grouped((row for row in guide.rows(HabitCost) if row.finding == finding), lambda row: row.step)
        for finding in (COST.above, COST.below)
    )

    def rule(rows: Sequence[HabitCost], advice: str, proof: str) -> RuleOfThumb:
        first = rows[0]
        contrast = sides.HabitSides(first.step, pays=first.finding == COST.below)
        return RuleOfThumb(first.topic, advice, proof, _sizes(rows, lambda row: row.cost), contrast, first.step)

    lessons = guide.game.experimenter.lessons(list(costly))
    warnings = [rule(costly[step], each.advice, f"{each.mistake} costs {{}}") for step, each in lessons.items()]
    for alike in grouped(warnings, lambda each: each.advice).values():
        yield from _weightiest(alike)
    gains = [rule(rows, rows[0].habit, "keeping to it gains {}") for rows in paying.values()]
    for alike in grouped(gains, lambda each: each.topic).values():
        yield from _weightiest(alike)


def _from_specials(guide: Guide) -> Iterator[RuleOfThumb]:
    """When to play one. That it is better held shows among the habits."""
    claims = grouped(
        (row for row in guide.rows(Choice) if row.advice == ADVICE.above), lambda row: (row.special, row.phase)
    )
    when = {(row.players, row.phase): row.when for row in guide.rows(Phase)}
    for (special, phase), rows in claims.items():
        counts = {row.players for row in rows}
        alike = [name for (name, at), own in claims.items() if at == phase and counts <= {row.players for row in own}]
        advice = f"{when[rows[0].players, phase]}, play a {listing(alike, 'or')} before a vegetable"
        worth = _sizes(rows, lambda row: row.play_now)
        proof = f"holding the {special} back then costs {{}}"
        yield RuleOfThumb("specials", capital(advice), proof, worth, sides.SpecialSides(special, phase))


def _middling(rows: Sequence[Timing]) -> Timing:
    value = statistics.median_low(row.value.value for row in rows)
    return next(row for row in rows if row.value.value == value)


def _from_cards(guide: Guide) -> Iterator[RuleOfThumb]:
    """A rule for each pattern that is strong. Its worth is that of the middling phase of those in which it is."""
    claims = grouped((row for row in guide.rows(Timing) if row.finding == STRENGTH.above), lambda row: row.pattern)
    places: Mapping[str, Sequence[int]] = {pattern.name: pattern.places for pattern in patterns(guide.scenario.deck)}
    for pattern, rows in claims.items():
        by_phase = grouped(rows, lambda row: row.phase)
        counts = {row.players for row in max(by_phase.values(), key=len)}
        phases = [phase for phase in PHASES if counts == {row.players for row in by_phase.get(phase, ())}]
        by_count = grouped((row for row in rows if row.phase in phases), lambda row: row.players)
        cards = guide.cards_of(pattern)
        yield RuleOfThumb(
            "which cards",
            f"Take {cards_in_words(cards)} {phases_text(phases)}",
            f"{'each' if is_plural(cards) else 'it'} is worth {{}} more than the average card",
            _sizes(map(_middling, by_count.values()), lambda row: row.value),
            sides.PatternSides(places[pattern]),
        )


def _from_overlaps(guide: Guide) -> Iterator[RuleOfThumb]:
    claims = [row for row in guide.rows(Overlap) if row.finding in (SYNERGY.above, SYNERGY.below)]
    for (overlap, finding), rows in grouped(claims, lambda row: (row.overlap, row.finding)).items():
        helps = finding == SYNERGY.above
        yield RuleOfThumb(
            "pairs of cards",
            f"{'Look for' if helps else 'Avoid'} cards that {rows[0].meaning}",
            f"two such cards {'gain' if helps else 'lose'} {{}} by being together",
            _sizes(rows, lambda row: row.synergy),
            sides.OverlapSides(overlap, helps),
        )


def rules_of_thumb(guide: Guide) -> list[RuleOfThumb]:
    """The most valuable first, without their examples."""
    rules = [*_from_habits(guide), *_weightiest(_from_specials(guide))]
    if guide.game.experimenter.cards_are_chosen:
        rules += [*_weightiest(_from_cards(guide)), *_weightiest(_from_overlaps(guide))]
    return sorted(rules, key=lambda rule: -rule.mean_worth)[:MOST_RULES]
