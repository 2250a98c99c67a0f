"""A tournament in sentences."""

import math
from collections.abc import Sequence

from saladlab.analysis.answer import Words
from saladlab.analysis.entries import by_players
from saladlab.analysis.tournament.results import Rating, Tournament
from saladlab.analysis.wording.phrases import few_deals_notes
from saladlab.words import percent

NARROW_MATCHUP = 0.02  # more games would add little to a range this narrow
LEGEND = "Win share is for each seat that a bot fills. A rating is log-odds against the average bot."


def tournament_words(found: Tournament) -> Words:
    findings = [f"{players} players: {_sentence(found, own)}" for players, own in by_players(found.ratings).items()]
    return Words(findings, legend=[LEGEND], cautions=few_deals_notes(found.games_for_enough_deals))


def _sentence(found: Tournament, ranking: Sequence[Rating]) -> str:
    best = ranking[0]
    if math.isnan(best.win_share.value):
        return "no game was finished."
    share = f"{percent(best.win_share.value)} of its games, where {percent(1 / best.players)} is even"
    if len(ranking) == 1:
        return f"every seat has {best.bot}, which wins {share}."
    unbeaten = found.unbeaten_rivals(best)
    if not unbeaten:
        return f"{best.bot} is strongest, ahead of {ranking[1].bot}. It wins {share}."
    duel = found.shares(best.players, best.bot)[unbeaten[0]]
    level = f"{best.bot} and {unbeaten[0]} cannot be told apart at the top; {best.bot} wins {share}."
    return f"{level} More games may separate them." if duel.high - duel.low > NARROW_MATCHUP else level
