"""A tournament in charts."""

import math

from saladlab.analysis.entries import by_players
from saladlab.analysis.tournament.results import Tournament
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED
from saladlab.analysis.wording.settings import bot_in_words
from saladlab.stats.intervals import UNKNOWN
from saladlab.words import player_counts


def _headline(found: Tournament) -> str:
    leaders = [ranking[0] for ranking in by_players(found.ratings).values() if len(ranking) > 1]
    clear_winners = [leader for leader in leaders if not found.unbeaten_rivals(leader)]
    if not clear_winners:
        return "No bot is clearly the strongest"
    best = clear_winners[0].bot
    counts = player_counts(winner.players for winner in clear_winners if winner.bot == best)
    return f"The strongest bot with {counts} is {bot_in_words(best)}"


def tournament_plot(found: Tournament) -> plots.Plot:
    return plots.WinShares(
        name="bots",
        finding=_headline(found),
        key="For each seat that a bot fills. Whiskers are 95% intervals; dashes are an even share.",
        entries=found.ratings,
        height=1.1 + 0.3 * len(found.ratings),
        lines=[(bot_in_words(each.bot), each.players) for each in found.ratings],
        values=[each.win_share for each in found.ratings],
    )


def matchups_plot(found: Tournament, players: int | None = None) -> plots.Plot:
    players = players or found.ratings[0].players
    names = [each.bot for each in by_players(found.ratings)[players]]
    values = []
    for name in names:
        shares = found.shares(players, name)
        values.append([plots.PERCENT * shares.get(rival, UNKNOWN).value for rival in names])
    labels = [bot_in_words(name) for name in names]
    top_duel = values[0][1]
    finding = NO_GAME_FINISHED
    if math.isfinite(top_duel):
        finding = f"With {players} players, {labels[0]} takes {top_duel:.0f}% of the wins between it and {labels[1]}"
    return plots.HeatMap(
        name=f"matchups-{players}-players",
        finding=finding,
        key="Seat for seat, at tables with both bots; 50% is even. The table has each 95% interval.",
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
