"""Charts of how bots do against each other."""

import numpy as np
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from saladlab.analysis.answer import Answer, grouped
from saladlab.report.canvas import (
    INK,
    Chart,
    chart,
    clipped,
    curve,
    dots,
    heat_map,
    label_rows,
    legend,
    new_chart,
    player_style,
    series_style,
)
from saladlab.words import player_counts, shorten


@chart
def tournament_chart(answer: Answer) -> Chart:
    """Each bot's win share, from `tournament`."""
    rows = answer.rows["bots"]
    groups = grouped(rows)
    clear = {
        players: own[0]["bot"]
        for players, own in groups.items()
        if len(own) > 1
        and all(
            row["low"] > 0.5
            for row in answer.rows["matchups"]
            if (row["players"], row["bot"]) == (players, own[0]["bot"])
        )
    }
    finding = "No bot is clearly the strongest"
    if clear:
        best = next(iter(clear.values()))
        counts = player_counts(count for count in clear if clear[count] == best)
        finding = f"{shorten(best)} is the strongest bot with {counts}"
    key = "For each seat that a bot fills. Whiskers are 95% intervals; dashes are an even share."
    figure, (axes,) = new_chart(answer, finding, rows, key, 1.1 + 0.3 * len(rows))
    for players, own in groups.items():
        places = [index for index, row in enumerate(rows) if row["players"] == players]
        dots(axes, own, "win_share", 100, places, markersize=7, **player_style(players))
        axes.vlines(100 / players, places[0] - 0.45, places[-1] + 0.45, color=INK, linestyle="--", linewidth=1)
    label_rows(axes, [f"{clipped(row['bot'], 2.8, 10)}, {row['players']} players" for row in rows])
    axes.set_xlabel("Win share (%)")
    axes.set_xlim(0)
    return figure


@chart
def matchups_chart(answer: Answer, players: int | None = None) -> Chart:
    """Who beats whom at one player count, from `tournament`."""
    players = players or answer.rows["bots"][0]["players"]
    rows, names = (
        grouped(answer.rows["matchups"])[players],
        [row["bot"] for row in grouped(answer.rows["bots"])[players]],
    )
    values = np.full((len(names), len(names)), np.nan)
    for row in rows:
        values[names.index(row["bot"]), names.index(row["rival"])] = 100 * row["share"]
    top = values[0, 1]
    finding = (
        f"With {players} players, {shorten(names[0])} takes {top:.0f}% of the wins between it and {shorten(names[1])}"
    )
    key = "Seat for seat, at tables with both bots; 50% is even. The table has each 95% interval."
    figure, (axes,) = new_chart(
        answer, finding if np.isfinite(top) else "No game was finished", rows, key, max(3.2, 1.8 + 0.4 * len(names))
    )
    heat_map(axes, values, names, names, "Row's share of wins (%)", cmap="PuOr", vmin=0, vmax=100)
    axes.set(xlabel="Rival", ylabel="Bot")
    return figure


@chart
def skill_chart(answer: Answer) -> Chart:
    """The stronger bot's odds by player count, from `skill`."""
    rows = answer.rows["skill"]
    telling = {row["players"] for row in rows if row["odds_low"] > 1}
    finding = f"Skill tells with {player_counts(telling)}" if telling else "No stronger bot shows a clear edge"
    key = "One bot at a table of the weaker one. Bands are 95% intervals; the dashed line is pure luck."
    key = f"{key} {answer.details.get('fewer_games', '')}".strip()
    rungs = grouped([row | {"rung": f"{row['bot']} among {row['against']}"} for row in rows], "rung")
    figure, (axes,) = new_chart(answer, finding, rows, key, 3.8 + 0.1 * len(rungs))
    for index, (rung, own) in enumerate(rungs.items()):
        style = series_style(index)
        curve(axes, [row["players"] for row in own], own, "odds", label=clipped(f"One {rung}", 3.3, 10), **style)
    axes.axhline(1, color=INK, linestyle="--", linewidth=1)
    axes.set(yscale="log", xticks=list(grouped(rows)), xlabel="Players", ylabel="Wins per rival's win (times)")
    low, high = axes.get_ylim()
    axes.set_ylim(min(low, 0.8), max(high, 2.2))
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 300 else (1,)))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    legend(axes, 2)
    return figure
