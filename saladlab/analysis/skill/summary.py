"""The default answer on skill and luck."""

import math
from collections.abc import Sequence

from saladlab.analysis.entries import by_players, grouped
from saladlab.analysis.skill.results import Ladder, Rung
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.stats.ladders import LUCK, SKILL, UNDECIDED

CLAIMS = {SKILL: "skill tells", LUCK: "it is mostly luck", UNDECIDED: "it could be skill or luck"}
NEXT_STEPS = {
    SKILL: "Expect practice to show. If newcomers are to have a chance, give them a head start.",
    LUCK: "If skill should count for more, try a rule that gives players more choice, and ask again.",
    UNDECIDED: "Ask again with more games (-n), which may settle it.",
}


def _counts_by_verdict(ladder: Ladder) -> dict[str, list[int]]:
    verdicts = {players: own[0].verdict for players, own in by_players(ladder.rungs).items()}
    counts = grouped(verdicts, verdicts.__getitem__)
    return {verdict: counts[verdict] for verdict in CLAIMS if verdict in counts}


def claim(ladder: Ladder) -> str:
    counts = _counts_by_verdict(ladder)
    if len(counts) == 1:
        everywhere = " at every table size played" if len(ladder.games) > 1 else ""
        return speech.capital(CLAIMS[next(iter(counts))] + everywhere)
    return speech.capital("; ".join(f"{CLAIMS[key]} with {speech.table_sizes(own)}" for key, own in counts.items()))


def widest_step(rungs: Sequence[Rung]) -> list[Rung]:
    """The rungs, one for each player count, of the pair of bots that are furthest apart."""
    known = [rung for rung in rungs if rung.decides and not math.isnan(rung.win_share.value)]
    steps = grouped(known, lambda rung: (rung.bot, rung.against)).values()
    return max(steps, key=lambda own: sum(abs(rung.win_share.value - 1 / rung.players) for rung in own), default=[])


def _proof(step: Sequence[Rung]) -> list[str]:
    def wins(rung: Rung) -> str:
        even = speech.whole(100 / rung.players)
        return f"{speech.in_100(rung.win_share.value)} with {speech.table_sizes([rung.players])}, where {even} is even"

    first, last = step[0], step[-1]
    lone = speech.skill_name(first.bot)
    who = f"one {lone} player" if first.bot.isalpha() else lone
    opening = f"Against {speech.players_like(first.against)}, {who} wins {wins(first)}."
    return [opening, f"That falls to {wins(last)}." if last.win_share.value < first.win_share.value else ""]


def skill_summary(ladder: Ladder) -> Summary:
    step = widest_step(ladder.rungs)
    return Summary(
        points=[Point(speech.sentence(claim(ladder)), _proof(step)) if step else Point("No game was finished.")],
        certainty=speech.sure_within(rung.win_share.half_width for rung in step),
        next_step=NEXT_STEPS[next(iter(_counts_by_verdict(ladder)))],
        bots=[name for rung in ladder.rungs for name in (rung.against, rung.bot)],
    )
