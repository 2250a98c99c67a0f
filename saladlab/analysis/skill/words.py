"""Skill against luck, in sentences."""

import math

from saladlab.analysis.answer import Words
from saladlab.analysis.entries import by_players
from saladlab.analysis.skill.results import Ladder, Rung
from saladlab.analysis.skill.summary import claim
from saladlab.analysis.wording.phrases import few_deals_notes
from saladlab.stats.ladders import UNDECIDED
from saladlab.words import listing

LEGEND = (
    "Skill tells where one step of the ladder at least doubles a player's wins, or several steps triple them. "
    "Where they surely do not, the game is mostly luck for these bots."
)
RANDOM_ASIDE = "The random bot is shown but decides nothing, since it does not try to win."


def skill_words(ladder: Ladder) -> Words:
    by_count = by_players(ladder.rungs)
    findings = [f"{claim(ladder)}."] if len(by_count) > 1 else []
    for players, own in by_count.items():
        advice = " More games (-n) may settle it." if own[0].verdict == UNDECIDED else ""
        steps = listing(_phrase(rung) for rung in own if rung.decides)
        findings.append(f"{players} players: {own[0].verdict}: {steps}.{advice}")
    legend = [LEGEND, *(f"{note} Ask for more with -n." for note in fewer_games_notes(ladder))]
    if not all(rung.decides for rung in ladder.rungs):
        legend.insert(1, RANDOM_ASIDE)
    return Words(findings, legend=legend, cautions=few_deals_notes(ladder.games_for_enough_deals))


def _phrase(rung: Rung) -> str:
    if math.isnan(rung.odds.value):
        return f"{rung.bot} finished no game against {rung.against}"
    if math.isnan(rung.odds.high):
        return f"{rung.bot} won every finished game against {rung.against}"
    if rung.judged.low > 1 or rung.judged.high < 1:
        digits = 1 if rung.odds.value >= 2 else 2
        return f"{rung.bot} wins {rung.odds.value:.{digits}f} times as often as each {rung.against}"
    return f"{rung.bot} shows no clear edge over {rung.against}"


def fewer_games_notes(ladder: Ladder) -> list[str]:
    fewest = min(rung.games for rung in ladder.rungs)
    if fewest >= min(ladder.games.values()) / 2:
        return []
    return [f"Slower bots played fewer games, down to {fewest:,}."]
