"""The default answer of `tune`: the smallest fix to read out, and what it does to the length."""

from collections.abc import Iterator, Sequence

from saladlab.analysis.entries import grouped
from saladlab.analysis.search.summary import read_out, rules_to_remember
from saladlab.analysis.search.words import wins_in_100
from saladlab.analysis.tune.results import Fix, Tuning
from saladlab.analysis.wording.phrases import turns_text
from saladlab.analysis.wording.speech import players_like, sentence, where
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.stats.conclusions import DIFFERS
from saladlab.words import span


def tuning_summary(tuning: Tuning) -> Summary:
    advice = tuning.advice
    mended = {each.players for each in advice.remedies}
    step, command = advice.next_step()
    return Summary(
        points=advice.points(),
        items=advice.items(),
        background=[*_disagreements(tuning), *_failures(tuning), *_fairest(tuning, mended)],
        price=_price([fix for fix in tuning.fixes if fix.players in mended]),
        certainty=advice.certainty(),
        next_step=step,
        next_command=command,
        bots=[tuning.tuned.describe_bots(), *tuning.check_bots],
    )


def _where(tuning: Tuning, fixes: Sequence[Fix]) -> str:
    return where((fix.players for fix in fixes), (fix.players for fix in tuning.fixes))


def _disagreements(tuning: Tuning) -> Iterator[Point]:
    """The second bots that find something else."""
    differing = [(fix, each) for fix in tuning.fixes for each in fix.opinions if each.check.conclusion == DIFFERS]
    for bot, own in grouped(differing, lambda pair: pair[1].check.bot).items():
        counts, gap = _where(tuning, [fix for fix, _ in own]), max(opinion.gap.value for _, opinion in own)
        yield Point(
            f"It is different among {players_like(bot)}{counts}.",
            [f"Their worst seat is then {wins_in_100([gap])} from an even share."],
        )


def _failures(tuning: Tuning) -> Iterator[Point]:
    """What stood in the way, where it was not the seats."""
    failed = {each.players for each in tuning.advice.failures}
    fixes = [fix for fix in tuning.fixes if fix.players in failed]
    if unplayable := [fix for fix in fixes if fix.effect.problem]:
        yield Point(f"None of these values gives a playable game{_where(tuning, unplayable)}: --details says why.")
    elif fixes and tuning.window:
        turns = span([fix.effect.median for fix in fixes], turns_text)
        yield Point(f"With the best that was found, a typical game lasts {turns} turns{_where(tuning, fixes)}.")


def _fairest(tuning: Tuning, mended: set[int]) -> Iterator[Point]:
    for fix, fairest in zip(tuning.fixes, tuning.fairest, strict=True):
        if len(mended) == 1 and fix.players in mended and fairest.candidate not in ((), fix.candidate):
            yield Point(f"{read_out(fairest.candidate)} is a larger change that looks fairer still.")


def _price(fixes: Sequence[Fix]) -> str:
    if not fixes:
        return ""
    before = span([fix.effect.median_before for fix in fixes], turns_text)
    after = span([fix.effect.median for fix in fixes], turns_text)
    length = f"still lasts {after} turns" if before == after else f"lasts {after} turns, against {before} today"
    memory = rules_to_remember([sum(change.memory for change in fix.candidate) for fix in fixes])
    return sentence(f"a typical game {length}, and players have {memory}")
