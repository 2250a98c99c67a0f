"""The tuner's fix in sentences, with every range."""

from collections.abc import Sequence

from saladlab.analysis.answer import Words
from saladlab.analysis.tune.results import CheckedFix, Fix, Tuning
from saladlab.analysis.wording import checks, tables
from saladlab.analysis.wording.phrases import fresh_games_note, points, turns_text
from saladlab.stats.fairness import NEARLY_EVEN
from saladlab.words import percent, player_counts

UNFINISHED_WORTH_TELLING = 0.001


def tuning_words(tuning: Tuning) -> Words:
    findings = [f"{headline(tuning.fixes)}."]
    for fix, fairest in zip(tuning.fixes, tuning.fairest, strict=True):
        findings.append(count_sentences(fix, fairest, tuning.window))
    findings += checks.check_counts(tuning.check_bots, tuning.checks)
    legend = [fresh_games_note(tuning.fresh_seed)]
    if tuning.check_bots:
        legend.append(checks.marks_legend(points(tuning.margin)))
    return Words(findings, legend=legend)


def headline(fixes: Sequence[Fix]) -> str:
    reached = [fix.players for fix in fixes if fix.effect.reached]
    missed = [fix.players for fix in fixes if not fix.effect.reached]
    if all(fix.effect.problem for fix in fixes) and not reached:
        return f"No candidate was playable with {player_counts(missed)}"
    if not reached:
        return f"No fix in range is shown to reach the goal with {player_counts(missed)}"
    if not missed and not any(fix.effect.changed for fix in fixes):
        return f"No change is needed with {player_counts(reached)}"
    success = f"The goal is reached with {player_counts(reached)}"
    return f"{success}, but not with {player_counts(missed)}" if missed else success


def count_sentences(fix: Fix, fairest: Fix, window: range | None) -> str:
    sentences = [_sentence(fix, window), *map(_opinion_sentence, fix.opinions)]
    if fairest.effect.changed and fairest.settings != fix.settings:
        sentences.append(f"The fairest found is {_settings(fairest)}, with a gap of {_gap(fairest)}.")
    return f"{fix.players} players: {' '.join(sentences)}"


def _sentence(fix: Fix, window: range | None) -> str:
    effect = fix.effect
    if effect.unfinished == 1:
        return "nothing in range reaches the goal: no game was finished."
    phrase = _effect_phrase(fix, window)
    if effect.reached:
        return f"{phrase}." if effect.changed else f"no change is needed: {phrase}."
    if effect.problem:
        return f"no candidate was playable. {effect.problem} As it is, {phrase}."
    in_window = not window or window[0] <= effect.median <= window[-1]
    if effect.grade == NEARLY_EVEN and in_window:
        return f"{phrase}. That is nearly even."
    if effect.verdict == "undecided" and in_window:
        return f"{phrase}. That may be fair, but it is not shown: more games (-n) would tell."
    return f"nothing found in range reaches the goal. At best, {phrase}."


def _settings(fix: Fix) -> str:
    return ", ".join(f"{name}={value}" for name, value in fix.settings.items())


def _gap(fix: Fix) -> str:
    return f"{points(fix.effect.gap.value)} (at most {points(fix.effect.gap.high)})"


def _effect_phrase(fix: Fix, window: range | None) -> str:
    effect = fix.effect
    if effect.changed:
        parts = [f"{_settings(fix)} takes the seat gap from {points(effect.gap_before.value)} to {_gap(fix)}"]
    else:
        parts = [f"the present rules have a seat gap of {_gap(fix)}"]
    if window:
        parts.append(f"with a median of {turns_text(effect.median)} turns")
    if effect.unfinished > UNFINISHED_WORTH_TELLING:
        parts.append(f"and {percent(effect.unfinished)} of games never finish")
    return ", ".join(parts)


def _opinion_sentence(opinion: CheckedFix) -> str:
    check = opinion.check
    before, after = (checks.ranged(gap, tables.GAP) for gap in (opinion.gap_before, opinion.gap))
    return (
        f"With {check.bot} the gap goes from {before} to {after}, and {check.finding} then wins "
        f"{checks.both_sizes(check, tables.SHARE)}: {checks.outcome(check)}."
    )
