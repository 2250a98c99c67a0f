"""How well the bots play, and what the tuner achieves: python benchmarks/strength.py [SECTION...]

One bot sits at a table of another, in every seat in turn, on a seed that fitting never uses.
"""

from pathlib import Path
from typing import Any

import click

import saladlab

SEED = 424_242
OTHER_DECK = Path(__file__).parents[1] / "scenarios" / "fruit-bowl.csv"


def duel(game: str, bot: str, rival: str, games: int, target: str = "", **settings: Any) -> None:
    rows = saladlab.skill(game, bots=[rival, bot], players=(2, 4), games=games, seed=SEED, **settings).rows["skill"]
    shares = [f"{row['win_share']:.1%} ({100 * row['low']:.1f} to {100 * row['high']:.1f})" for row in rows]
    setting = "".join(f", {name} {Path(value).name}" for name, value in settings.items())
    click.echo(f"| {game}{setting} | {bot} against {rival} | {' | '.join(shares)} | {target} | {games:,} |")


def bots() -> None:
    click.echo("| Game | Bots | 2 players | 4 players | Target | Games |\n" + "| --- " * 6 + "|")
    duel("point-salad", "planner", "greedy", 40_000, "78%, 48%")
    duel("point-salad", "planner", "greedy", 40_000, preset="printed")
    duel("point-salad", "planner", "greedy", 40_000, deck=OTHER_DECK)
    duel("point-salad", "ismcts:1000", "greedy", 1000, "95%, 55%")
    duel("point-salad", "ismcts:1000", "planner", 1000, "clearly ahead")
    duel("greek-salad", "planner", "random", 200_000, "59%, 33%")
    duel("greek-salad", "ismcts:1000", "random", 8000, "62%, 34%")
    duel("greek-salad", "ismcts:1000", "planner", 8000, "no worse")


def tuner() -> None:
    click.echo("| Game | Players | Fix | Gap before | Gap after |\n" + "| --- " * 5 + "|")
    for game, rule in (("point-salad", "seat_bonus"), ("greek-salad", "hand_size")):
        for row in saladlab.tune(game, rule).rows["best"]:
            before, gap, low, high = (100 * row[name] for name in ("gap_before", "gap", "gap_low", "gap_high"))
            after = f"{gap:.1f} pp ({low:.1f} to {high:.1f})"
            click.echo(f"| {game} | {row['players']} | {rule}={row['value']} | {before:.1f} pp | {after} |")
    click.echo("\n".join(["", *saladlab.tune_cards("point-salad").findings]))


SECTIONS = {section.__name__: section for section in (bots, tuner)}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
def main(sections: tuple[str, ...]) -> None:
    for name in sections or SECTIONS:
        SECTIONS[name]()


if __name__ == "__main__":
    main()
