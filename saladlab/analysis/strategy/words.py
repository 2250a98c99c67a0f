"""All that a guide found: its rules of thumb, and then each player count in turn."""

import math
from collections.abc import Iterable, Sequence

from saladlab.analysis.answer import Words
from saladlab.analysis.entries import grouped
from saladlab.analysis.strategy.dilemmas import ADVICE, Choice
from saladlab.analysis.strategy.habits import COST, NO_CHANGE, HabitCost
from saladlab.analysis.strategy.pairs import SYNERGY, Overlap, Pair
from saladlab.analysis.strategy.results import Guide
from saladlab.analysis.strategy.rules_of_thumb import phases_text
from saladlab.analysis.strategy.summary import NO_RULE, rule_sentences
from saladlab.analysis.strategy.timing import STRENGTH, TREND, Gifts, Phase, Timing, Trend
from saladlab.analysis.strategy.titles import TOGETHER, unit
from saladlab.analysis.wording.speech import capital, quoted
from saladlab.engine.game import Game
from saladlab.stats.claims import CANNOT_TELL
from saladlab.words import listing, player_counts

MOST_NAMED = 3
CERTAINTY = "Every claim is from an experiment, and the ranges are wide enough to hold all together 19 times in 20."


def figure(game: Game, value: float, sign: str = "") -> str:
    return format(value if game.valuing.by_margin else 100 * value, f"{sign}z.1f")


def _largest(game: Game, values: Iterable[tuple[str, float]], most: int = MOST_NAMED) -> str:
    """A list of the names whose values are furthest from zero, each with its value."""
    ordered = sorted(values, key=lambda pair: -abs(pair[1]))[:most]
    return listing(f"{name} ({figure(game, value, '+')})" for name, value in ordered)


def _phase_sentence(guide: Guide, phase: Phase) -> str:
    rows = [row for row in guide.rows(Timing) if row.phase == phase.phase]
    parts = []
    for finding, lead in ((STRENGTH.above, "best to get"), (STRENGTH.below, "worst")):
        if claims := [(quoted(row.pattern), row.value.value) for row in rows if row.finding == finding]:
            parts.append(f"{lead}: {_largest(guide.game, claims)}")
    if all(row.finding == STRENGTH.small for row in rows):
        parts.append("every pattern is about as good as the average card")
    said = "; ".join(parts) or "can't tell any pattern from the average card"
    return f"{phases_text([phase.phase])} ({phase.when}), {said}"


def _trend_sentences(guide: Guide) -> list[str]:
    parts = []
    for finding, verb in ((TREND.below, "fall"), (TREND.above, "rise")):
        if claims := [(quoted(row.pattern), row.change.value) for row in guide.rows(Trend) if row.finding == finding]:
            parts.append(f"these {verb} most against the average card: {_largest(guide.game, claims)}")
    return [f"from early to late, {'; '.join(parts)}"] if parts else []


def _choice_sentence(game: Game, special: str, choices: Sequence[Choice]) -> str:
    leads = {ADVICE.above: "play it", ADVICE.below: "hold it", ADVICE.small: "it hardly matters"}
    parts = []
    for advice, own in grouped(choices, lambda choice: choice.advice).items():
        part = f"{leads.get(advice, CANNOT_TELL)} {phases_text(choice.phase for choice in own)}"
        if advice in (ADVICE.above, ADVICE.below):
            part += f" ({listing(figure(game, abs(choice.play_now.value), '+') for choice in own)})"
        parts.append(part)
    return f"{special}, when a vegetable also fits: {'; '.join(parts)}"


def _overlap_clause(game: Game, finding: str, overlaps: Sequence[Overlap]) -> str:
    if finding in TOGETHER:
        ways = listing((f"{row.meaning} ({figure(game, row.synergy.value, '+')})" for row in overlaps), "or")
        return f"they are {TOGETHER[finding]} if they {ways}"
    ways = listing((row.meaning for row in overlaps), "or")
    return f"it hardly matters if they {ways}" if finding == SYNERGY.small else f"can't tell if they {ways}"


def _pair_sentences(guide: Guide) -> list[str]:
    by_finding = grouped(guide.rows(Overlap), lambda row: row.finding)
    clauses = [
        _overlap_clause(guide.game, finding, by_finding[finding])
        for finding in (*SYNERGY, CANNOT_TELL)
        if finding in by_finding
    ]
    if set(by_finding) <= {CANNOT_TELL}:
        clauses = ["can't tell whether it matters how two cards overlap"]
    sentences = [f"pairs of cards: {'; '.join(clauses)}"]
    for finding, lead in ((SYNERGY.above, "best together"), (SYNERGY.below, "worst together")):
        claims = [
            (f"{quoted(row.example)} with {quoted(row.other_example)}", row.synergy.value)
            for row in guide.rows(Pair)
            if row.finding == finding
        ]
        if claims:
            sentences.append(f"{lead} are cards like {_largest(guide.game, claims)}")
    return sentences


def _habits_clause(game: Game, finding: str, habits: Sequence[HabitCost]) -> str:
    if finding in (COST.above, COST.below):
        gains = _largest(game, [(quoted(habit.habit), -habit.cost.value) for habit in habits], len(habits))
        return f"{'avoid' if finding == COST.above else 'adopt'} {gains}"
    names = listing(quoted(habit.habit) for habit in habits)
    if finding == COST.small:
        return f"it is safe to follow {names}"
    if finding == NO_CHANGE:
        return f"{names} never changed a move"
    limits = (f"{quoted(habit.habit)} (costs {figure(game, habit.cost.high)} at most)" for habit in habits)
    return f"can't tell for {listing(limits)}"


def _topic_sentence(game: Game, topic: str, habits: Sequence[HabitCost]) -> str:
    by_finding = grouped(habits, lambda habit: habit.finding)
    findings = [finding for finding in (*COST, NO_CHANGE, CANNOT_TELL) if finding in by_finding]
    return f"{topic}: {'; '.join(_habits_clause(game, finding, by_finding[finding]) for finding in findings)}"


def _sentences_at(guide: Guide) -> list[str]:
    """All that a guide for one player count found."""
    clauses = [_phase_sentence(guide, phase) for phase in guide.rows(Phase) if not math.isnan(phase.average_card.value)]
    clauses += _trend_sentences(guide)
    for special, choices in grouped(guide.rows(Choice), lambda choice: choice.special).items():
        clauses.append(_choice_sentence(guide.game, special, choices))
    clauses += _pair_sentences(guide)
    for topic, habits in grouped(guide.rows(HabitCost), lambda habit: habit.topic).items():
        clauses.append(_topic_sentence(guide.game, topic, habits))
    return [f"{player_counts(guide.counts)}. {capital(clause)}." for clause in clauses]


def _bots_note(guide: Guide) -> str:
    if guide.bots == guide.habit_bots:
        return f"The guide rests on {guide.bots} bots, which do not plan ahead for a habit."
    return (
        f"The habits rest on {guide.habit_bots} bots, which do not plan ahead for a habit. The rest needs many more "
        f"games and rests on {guide.bots} bots; --bots {guide.habit_bots} checks it, with wider ranges."
    )


def _size_notes(guide: Guide) -> list[str]:
    sizes = listing(f"{games:,} for {subject}" for subject, games in guide.games.items())
    notes = [f"Games at each player count, before any forks: {sizes}."]
    if CANNOT_TELL in {
        row.finding for rows in (guide.rows(Timing), guide.rows(Overlap), guide.rows(HabitCost)) for row in rows
    }:
        more = 4 * guide.games[Gifts.subject]
        notes.append(f"Where it can't tell, more games may: try -n {more}, which halves the ranges.")
    return notes


def _cautions(guide: Guide) -> list[str]:
    cautions = []
    if any(match.rules.rounds > 1 for match in guide.scenario.matches()):
        cautions.append("Each round is a fresh deal, so the guide is for a single round.")
    for phase in guide.rows(Phase):
        if math.isnan(phase.average_card.value):
            cautions.append(f"With {phase.players} players, no card could be handed over {phases_text([phase.phase])}.")
    return cautions


def words(guide: Guide) -> Words:
    measure = "points of final lead over the rivals' mean" if guide.game.valuing.by_margin else unit(guide.game)
    legend = [
        f"Figures are {measure}. A pair is set against its two cards apart, and a habit against free play.",
        "A pattern's figure is for a random card of it, against the average card: one that suits your hand is "
        "worth more.",
        guide.game.experimenter.legend,
        CERTAINTY,
        _bots_note(guide),
        *_size_notes(guide),
    ]
    details = [sentence for players in guide.counts for sentence in _sentences_at(guide.at(players))]
    opening = " ".join(rule_sentences(guide, rule) for rule in guide.rules) or f"{NO_RULE}."
    return Words([opening, *details], legend=legend, cautions=_cautions(guide))
