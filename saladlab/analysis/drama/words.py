"""How early the winner is known, in sentences."""

import math
from collections.abc import Iterable

from saladlab.analysis.answer import Words
from saladlab.analysis.drama.results import Drama, Suspense
from saladlab.analysis.drama.summary import MOSTLY_DECIDED, headline
from saladlab.analysis.measures.wins import has_turn_log
from saladlab.analysis.wording.phrases import whole_percents
from saladlab.analysis.wording.speech import whole
from saladlab.engine.features import Feature
from saladlab.stats.intervals import Estimate
from saladlab.words import percent, span

ROUGH_SHARE = 0.03
VERDICTS = ((MOSTLY_DECIDED, "mostly decided by halfway"), (1 / 3, "leaning by halfway"))
TIES = "In how often the leader wins, players tied for the lead share the credit. The winner counts as the last leader."
LIKELIEST = (
    "The likeliest winner is the seat with the best chance at halfway, as the expert judges it with every hand in "
    "view. It is found for {games} at each player count."
)
NO_LIKELIEST = (
    "The likeliest winner is left out, since these games cannot be played again from their log. If the run has "
    "rule files that you trust, give each with --rule-file."
)
REPLAYED = "The run has no turn log, so its games were played again from the seed to follow the lead."


def drama_words(found: Drama) -> Words:
    unit = found.scenario.game.standing.unit
    findings = [f"{headline(found)}."] if len(found.suspense) > 1 else []
    findings += [f"{each.players} players: {_sentence(each, unit)}" for each in found.suspense]
    cautions = []
    shares = [each.halfway_leader_wins for each in found.suspense]
    if not has_turn_log(found.scenario):
        cautions.append(REPLAYED)
    samples = [each.likeliest_games for each in found.suspense if each.likeliest_games]
    legend, game = [TIES], found.scenario.game
    if samples:
        legend.insert(0, LIKELIEST.format(games=f"{span(samples, '{:,.0f}'.format)} games"))
    elif Feature.ADVICE not in game.features:
        cautions.append(f"The likeliest winner is left out: {game.title} has no {Feature.ADVICE.words}.")
    elif _percents(shares):
        cautions.append(NO_LIKELIEST)
    if any(share.high - share.value > ROUGH_SHARE for share in shares):
        legend.append("So few games leave these figures rough. Play more with -n.")
    return Words(findings, legend=legend, cautions=cautions)


def _percents(shares: Iterable[Estimate]) -> str:
    """The span of those that are known."""
    return span([share.value for share in shares if not math.isnan(share.value)], lambda share: percent(share, 0))


def _sentence(suspense: Suspense, unit: str) -> str:
    if math.isnan(suspense.halfway_leader_wins.value):
        return "no finished game lasted past its first lap."
    margin = whole(suspense.median_margin.value, unit.removesuffix("s"))
    return (
        f"{_verdict(suspense)}. {_forecasts(suspense)} {_winners_at_halfway(suspense)} "
        f"The typical winning margin is {margin}, and the lead changes {suspense.lead_changes.value:.1f} times."
    )


def _verdict(suspense: Suspense) -> str:
    share = (suspense.likeliest_wins if suspense.likeliest_games else suspense.halfway_leader_wins).value
    chance = 1 / suspense.players
    settled = (share - chance) / (1 - chance)
    return next((words for least, words in VERDICTS if settled > least), "open at halfway")


def _forecasts(suspense: Suspense) -> str:
    by_seat = f"naming seat {suspense.best_seat} before the deal is right in {_percents([suspense.best_seat_wins])}"
    if not suspense.likeliest_games:
        return f"The leader then wins {_percents([suspense.halfway_leader_wins])} of games, where {by_seat}."
    return f"The likeliest winner then wins {_percents([suspense.likeliest_wins])} of games, where {by_seat}."


def _winners_at_halfway(suspense: Suspense) -> str:
    ways = [suspense.from_sole_lead.value, suspense.from_shared_lead.value, suspense.comebacks.value]
    alone, shared, behind = whole_percents(ways)
    return (
        f"At halfway the winner led alone in {alone}% of games, shared the lead in {shared}% "
        f"and was behind in {behind}%."
    )
