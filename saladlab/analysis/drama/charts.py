"""The leader's chances lap by lap, and the winning margins, in charts."""

from collections.abc import Sequence
from dataclasses import replace

from saladlab.analysis.drama.results import Drama, Leader
from saladlab.analysis.drama.summary import TOO_SHORT, headline, margin_headline, upsets_of
from saladlab.analysis.entries import by_players
from saladlab.analysis.wording import plots, speech
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED


def halfway_plots(found: Drama) -> list[plots.Plot]:
    if not (upsets := upsets_of(found)):
        return []
    who = upsets[0].who
    meaning = (
        "the player whom the expert bot would back, seeing every hand" if who == "favourite" else "whoever is ahead"
    )
    plot = plots.TableBars(
        name="halfway",
        finding=headline(found),
        key=f"The {who} is {meaning}. The dashed line is a game that is still anybody's. Whiskers are 95% sure.",
        entries=upsets,
        counts=[each.players for each in upsets],
        series=[plots.Series([each.loses for each in upsets])],
        levels=[1 - 1 / each.players for each in upsets],
        y_label=f"{who.capitalize()}'s losses in 100",
    )
    return [plot]


def _halfway(laps: Sequence[Leader]) -> int:
    """Its index, in a game of the median length."""
    return max(sum(lap.still_playing >= 1 / 2 for lap in laps) - 1, 0) // 2


def _curve(players: int, laps: Sequence[Leader]) -> plots.Series:
    series = plots.players_series(players, [lap.leader_wins for lap in laps], [lap.round for lap in laps], 1 / players)
    return replace(series, ringed=_halfway(laps))


def drama_plot(found: Drama) -> plots.Plot:
    by_count = by_players(found.leaders)
    wins = speech.in_100(laps[_halfway(laps)].leader_wins.value for laps in by_count.values())
    return plots.Curves(
        name="drama",
        finding=f"Whoever is ahead halfway through a typical game goes on to win {wins}" if by_count else TOO_SHORT,
        key="Among games still going. Rings mark halfway. "
        "Bands show how far off a figure may be (95% sure); dotted lines are pure chance.",
        entries=found.leaders,
        series=[_curve(players, laps) for players, laps in by_count.items()],
        x_label="After lap (one turn each)",
        y_label="Leader goes on to win (%)",
        scale=plots.PERCENT,
        y_limits=(0, 100),
        folded_under="Lap by lap",
    )


def margins_plot(found: Drama) -> plots.Plot:
    unit = found.scenario.game.standing.unit
    return plots.Distributions(
        name="margins",
        finding=margin_headline(found) or NO_GAME_FINISHED,
        key=f"The winner against the runner-up, in finished games. {plots.SPREAD_KEY}",
        entries=found.margins,
        shares=[(each.players, each.margin, each.share) for each in found.margins],
        axis_label=f"Winning margin ({unit})",
    )


def drama_plots(found: Drama) -> list[plots.Plot]:
    return [*halfway_plots(found), drama_plot(found), margins_plot(found)]
