"""How well the bots play, and what the tuner achieves: python benchmarks/strength.py [SECTION...]

One bot sits at a table of another, in every seat in turn, on a seed that fitting never uses.
"""

import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

import click

import saladlab
from saladlab.bots.learned.model import NETWORKS, Model
from saladlab.games import get_game

SEED = 424_242
SCENARIOS = Path(__file__).parents[1] / "scenarios"
FRUIT_BOWL, EXPANSION = SCENARIOS / "fruit-bowl.csv", SCENARIOS / "expansion.csv"
POINT, GREEK = "point-salad", "greek-salad"


def duel(game: str, bot: str, rival: str, games: int, players: str = "2,4", **settings: Any) -> None:
    rows = saladlab.skill(game, bots=[rival, bot], players=players, games=games, seed=SEED, **settings).rows["skill"]
    shares = [
        f"{row['players']}: {row['win_share']:.1%} ({100 * row['low']:.1f} to {100 * row['high']:.1f})" for row in rows
    ]
    setting = "".join(f", {Path(value).name}" for value in settings.values())
    click.echo(f"| {game}{setting} | `{bot}` against `{rival}` | {'; '.join(shares)} | {games:,} |")


def expert() -> None:
    duel(POINT, "expert", "planner", 16_000, "2,4")
    duel(POINT, "expert", "planner", 6000, "6")
    duel(POINT, "expert", "planner", 3000, "2", preset="printed")
    duel(POINT, "expert", "planner", 4000, "2", deck=FRUIT_BOWL)
    duel(POINT, "expert", "planner", 2000, "2", deck=EXPANSION)
    duel(GREEK, "expert", "planner", 60_000, "2-6")


def policy() -> None:
    """What the policy network costs: against the same value networks with the planner's wider shortlist, and alone."""
    game = get_game(POINT)
    networks = game.evaluators["expert"].shipped_model(game).networks
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("values.npz").write_bytes(Model(POINT, {name: networks[name] for name in NETWORKS}).to_bytes())
        duel(POINT, "expert", "expert:model=values.npz", 20_000)
    duel(POINT, "expert:shortlist=1", "planner", 16_000)


def planner() -> None:
    duel(POINT, "planner", "casual", 8000)
    duel(POINT, "planner", "greedy", 40_000)
    duel(POINT, "planner", "greedy", 8000, preset="printed")
    duel(POINT, "planner", "greedy", 40_000, deck=FRUIT_BOWL)
    duel(POINT, "planner", "greedy", 4000, deck=EXPANSION)
    duel(GREEK, "planner", "casual", 40_000)
    duel(GREEK, "planner", "random", 200_000)
    for bot in ("casual", "planner"):
        run = saladlab.simulate(POINT, preset="printed", players=2, games=1000, bots=bot, seed=SEED, turns=False)
        click.echo(f"Two {bot} bots under the printed rules score {run.seats.score.mean():.1f} each.")


def search() -> None:
    duel(POINT, "ismcts:1000", "greedy", 1000)
    duel(POINT, "ismcts:1000", "planner", 1000)
    duel(GREEK, "ismcts:1000", "random", 8000)
    duel(GREEK, "ismcts:1000", "planner", 8000)


def against_search() -> None:
    duel(POINT, "expert", "ismcts:1000", 800, "2")
    duel(POINT, "ismcts:1000", "expert", 400, "4")


def headroom() -> None:
    duel(POINT, "ismcts:100:with=expert", "expert", 400, "2")


def tuner() -> None:
    click.echo("| Game | Players | Fix | Gap before | Gap after |\n" + "| --- " * 5 + "|")
    for game, rule in (("point-salad", "seat_bonus"), ("greek-salad", "hand_size")):
        for row in saladlab.tune(game, rule).rows["best"]:
            before, gap, low, high = (100 * row[name] for name in ("gap_before", "gap", "gap_low", "gap_high"))
            after = f"{gap:.1f} pp ({low:.1f} to {high:.1f})"
            click.echo(f"| {game} | {row['players']} | {rule}={row['value']} | {before:.1f} pp | {after} |")
    click.echo("\n".join(["", *saladlab.tune_cards("point-salad").findings]))


SECTIONS = {section.__name__: section for section in (expert, policy, against_search, headroom, planner, search, tuner)}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
def main(sections: tuple[str, ...]) -> None:
    for name in sections or SECTIONS:
        SECTIONS[name]()


if __name__ == "__main__":
    main()
