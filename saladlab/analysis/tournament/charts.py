"""A tournament in charts."""

import math

from saladlab.analysis.entries import by_players
from saladlab.analysis.tournament.results import Tournament
from saladlab.analysis.tournament.summary import claim
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED
from saladlab.analysis.wording.speech import in_100, skill_name, table_sizes
from saladlab.stats.intervals import UNKNOWN


def tournament_plot(found: Tournament) -> plots.Plot:
    return plots.WinShares(
        name="bots",
        finding=claim(found),
        key=f"For each seat that a bot fills. {plots.EVEN_SHARE_KEY}",
        entries=found.ratings,
        height=1.1 + 0.3 * len(found.ratings),
        lines=[(skill_name(each.bot), each.players) for each in found.ratings],
        values=[each.win_share for each in found.ratings],
    )


def matchups_plot(found: Tournament, players: int | None = None) -> plots.Plot:
    players = players or found.ratings[0].players
    names = [each.bot for each in by_players(found.ratings)[players]]
    values = []
    for name in names:
        shares = found.shares(players, name)
        values.append([plots.PERCENT * shares.get(rival, UNKNOWN).value for rival in names])
    labels = [skill_name(name) for name in names]
    top_duel = values[0][1]
    finding = NO_GAME_FINISHED
    if math.isfinite(top_duel):
        finding = f"With {table_sizes([players])}, {labels[0]} beats {labels[1]} in {in_100(top_duel / 100)}"
    return plots.HeatMap(
        name=f"matchups-{players}-players",
        finding=finding,
        key="Of the games that one of the two won, seat for seat; 50 is even. The table has the ranges.",
        entries=by_players(found.matchups)[players],
        height=max(3.2, 1.8 + 0.4 * len(names)),
        values=values,
        columns=labels,
        lines=labels,
        x_label="Rival",
        y_label="Bot",
        unit="Row's share of wins (%)",
        even_at_half=True,
    )


def tournament_plots(found: Tournament) -> list[plots.Plot]:
    return [tournament_plot(found), *(matchups_plot(found, players) for players in by_players(found.matchups))]
