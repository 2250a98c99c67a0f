"""The sentences of `train`."""

import math
from collections.abc import Sequence

from saladlab.analysis.answer import Words
from saladlab.analysis.measures.robustness import EXPERT
from saladlab.analysis.train.results import BETTER, UNDECIDED, WORSE, CheckResult, Training
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, few_deals_notes, points
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.paths import command_line
from saladlab.words import percent, player_counts

MORE_MINUTES = "give the same command with more --minutes, which goes on from here"
LEGEND = (
    "One trained expert plays every seat of each deal against shipped ones, on deals that training never saw. "
    "Win share is of finished games, and the 95% ranges hold for all player counts together."
)


def _counts(checks: Sequence[CheckResult]) -> str:
    return player_counts(each.players for each in checks)


def _headline(found: Training) -> str:
    better, worse = found.judged(BETTER), found.judged(WORSE)
    if better and worse:
        return (
            f"The trained expert is better than the shipped one with {_counts(better)}, "
            f"but worse with {_counts(worse)}."
        )
    if clear := better or worse:
        return f"The trained expert is {clear[0].verdict} than the shipped one with {_counts(clear)}."
    return "The trained expert is not shown to differ from the shipped one."


def _sentence(each: CheckResult) -> str:
    share = each.win_share
    if not each.positions:
        return "there was too little self-play to learn from, so it plays as the shipped one does."
    if math.isnan(share.value):
        return f"{NO_GAME_FINISHED.lower()}, so the two cannot be compared."
    if not each.has_enough_deals:
        return "too few games were finished to judge."
    wins = f"It wins {percent(share.value)} of its games, where {percent(each.even)} is even"
    if each.verdict != UNDECIDED:
        return f"{each.verdict}. {wins}."
    return f"not shown to differ. {wins}; any gain is probably under {points(share.high - each.even)}."


def _advice(found: Training) -> str:
    better, option = found.judged(BETTER), command_line(["--bots", found.bot])
    if better and found.judged(WORSE):
        return f"Use {option} only with {_counts(better)}. For the rest, {MORE_MINUTES}."
    if better:
        return f"Use it with {option}."
    if all(math.isnan(each.win_share.value) for each in found.checks):
        return "See why games do not finish with `saladlab length`, and mend the rules before training."
    return f"Keep to --bots {EXPERT}, or {MORE_MINUTES}."


def training_words(found: Training) -> Words:
    by_count = [f"{each.players} players: {_sentence(each)}" for each in found.checks]
    cautions = few_deals_notes(found.games_for_enough_deals)
    return Words([_headline(found), *by_count, _advice(found)], legend=[LEGEND], cautions=cautions)


def _proof(each: CheckResult) -> str:
    table = f"With {speech.table_sizes([each.players])}"
    if not each.positions or not each.has_enough_deals or math.isnan(each.win_share.value):
        return f"{table}, {_sentence(each)}"
    return f"{table}, it wins {speech.in_100(each.win_share.value)}, where {speech.whole(100 * each.even)} is even."


def training_summary(found: Training) -> Summary:
    """Proved by the first player count at which it is better, and the first at which it is worse."""
    clear = [*found.judged(BETTER)[:1], *found.judged(WORSE)[:1]]
    claim = _headline(found) if clear else "Training has made no clear difference to the expert."
    return Summary(
        points=[Point(claim, [_proof(each) for each in clear or found.checks[:1]])],
        certainty=speech.sure_within(each.win_share.half_width for each in found.checks),
        next_step=_advice(found),
        bots=[EXPERT],
    )
