"""Whether win chances and their ranges come true: python benchmarks/calibration.py [SECTION...]

The games are the expert's, on a seed that neither its training nor the fit of the chances uses.
"""

import random

import click
import numpy as np

import saladlab
from saladlab.analysis.win_chances.analyst_pool import AnalystPool, expert_match
from saladlab.analysis.win_chances.calibration import POSITIONS_PER_GAME, WinChances
from saladlab.analysis.win_chances.ranking import rank_moves
from saladlab.analysis.win_chances.traces import trace_games
from saladlab.bots.advice.analyst import Analyst
from saladlab.bots.rollouts import TO_THE_END
from saladlab.engine.position import Position
from saladlab.stats.intervals import critical_z, share_of
from saladlab.stats.odds import calibration

SEED = 424_242
GAMES = {"point-salad": 30_000, "greek-salad": 60_000}
PLAYOUTS = {"point-salad": 400, "greek-salad": 1500}  # to the end, for the truth about one move
PLAYERS = (2, 3, 4, 5, 6)
PIECES = 50  # in which forecasts are made, to save memory
POSITIONS = 20
EFFORT = 0.1
Tables = list[tuple[str, int]]  # each a game and a player count


def chances(tables: Tables, scale: float) -> None:
    """By tenth of forecast: what happened less what was forecast, in percentage points, with its 95% range."""
    for game, players in tables:
        config = saladlab.deal(game, players=players).config
        traces = trace_games(
            AnalystPool(expert_match(config, SEED)), round(scale * GAMES[game]), POSITIONS_PER_GAME, jobs=None
        )
        going = traces.evaluations["over"] == 0
        pieces = np.array_split(traces.evaluations[going], PIECES)
        forecasts = np.concatenate([WinChances.fitted(config).of_evaluations(piece) for piece in pieces])
        results = traces.results[going, :players]
        tenths = calibration(forecasts.ravel(), results.ravel(), np.repeat(traces.games[going], players))
        misses = [100 * (tenth.happened - tenth.forecast) for tenth in tenths]
        reaches = [100 * critical_z() * tenth.error for tenth in tenths]
        cells = " | ".join(f"{miss:+z.1f} ±{reach:.1f}" for miss, reach in zip(misses, reaches, strict=True))
        click.echo(f"| {game}, {players} | {traces.games[-1]:,} | {cells} |")


def _position(analyst: Analyst, game: int, chance: random.Random) -> Position:
    match = analyst.match
    states = Position.dealt(match, SEED, game).states
    analyst.play_on(states, np.array([chance.randrange(round(match.game.typical_turns(match) / 2))]))
    return Position(match, states)


def _misses(analyst: Analyst, position: Position, chance: random.Random) -> list[bool]:
    """For the best move and one at random: whether its range and that of the playouts' win share lie apart.

    The truth is only sampled, so this counts a gap wider than the two ranges combined as independent errors.
    """
    playouts, missed = PLAYOUTS[position.config.game.name], []
    ranking = rank_moves(position, EFFORT)
    for ranked in (ranking.best, chance.choice(ranking.moves)):
        worlds = analyst.determinize(position.states, ranked.code, SEED, range(playouts))
        analyst.play_on(worlds, np.full(playouts, TO_THE_END))
        wins = analyst.evaluate(worlds)["wins"][:, position.seat - 1]
        truth, advised = share_of(wins.sum(), wins @ wins, playouts), ranked.chance
        reach = advised.high - advised.value if truth.value > advised.value else advised.value - advised.low
        missed.append(abs(truth.value - advised.value) > np.hypot(reach, truth.half_width))
    return missed


def ranges(tables: Tables, scale: float) -> None:
    """How often a move's range agrees with playing the move out to the end, many times."""
    chance = random.Random(SEED)
    for game, players in tables:
        analyst, missed = Analyst(expert_match(saladlab.deal(game, players=players).config)), []
        for number in range(1, round(scale * POSITIONS) + 1):
            position = _position(analyst, number, chance)
            missed += [] if position.over else _misses(analyst, position, chance)
        click.echo(f"| {game}, {players} | {missed.count(False)} of {len(missed)} ranges agree |")


SECTIONS = {section.__name__: section for section in (chances, ranges)}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--scale", default=1.0, help="Play this many times as much.")
@click.option("--game", "games", multiple=True, type=click.Choice(list(GAMES)), default=list(GAMES))
@click.option("-p", "--players", multiple=True, type=int, default=PLAYERS)
def main(sections: tuple[str, ...], scale: float, games: tuple[str, ...], players: tuple[int, ...]) -> None:
    for name in sections or SECTIONS:
        SECTIONS[name]([(game, count) for game in games for count in players], scale)


if __name__ == "__main__":
    main()
