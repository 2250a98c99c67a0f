"""Whether the bots keep two laws on freshly drawn cards: python benchmarks/card_laws.py [--seed N] [BOT...]

A card that never scores below zero is worth no less than a blank, and one that pays more is worth no less than
the same card paying less. A law is broken when a card is surely more than TOLERANCE points below. The cards are
dealt in turn to one seat in the same games (common random numbers), with the same back.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import click
import numpy as np

from saladlab.bots.experiments.records import NO_GIFT
from saladlab.bots.experiments.runner import ExperimentRunner
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.cards.encoding import is_printed
from saladlab.games.point_salad.cards.parser import parse_condition
from saladlab.limits import MAX_POINTS
from saladlab.scenario.model import Scenario

TOLERANCE = 1.0
SURE = 2.5  # standard errors
BLANK = "flat = 0"
GAMES = {"casual": 1000, "planner": 1000, "expert": 250}
KINDS = ("cabbage", "carrot", "lettuce", "onion", "pepper", "tomato")
# Points stand in brackets, as shares of what the card pays. {own} is a count of the owner's, {any} may be a
# neighbour's, and {n} is a number that suits {any}.
GOALS = ("at least {n} {any} = [1]", "at most {n} {any} = [1]", "exactly {n} {any} = [1]")
CLAUSES = (
    *GOALS,
    *("no {any} = [1]", "{any}: {rungs}", "{any}: {rungs}", "{any}: even = [1], odd = [0.3]"),
    *("more {any} than {other} = [1]", "most {own} = [1]", "fewest {own} = [1]", "second most {own} = [1]"),
    *("[0.2]/{any}", "[0.4]/{any} max [1]", "{a} + {b} = [0.6] max [1]", "{a} + {a} + {b} = [0.7]"),
    *("any {few} of a kind = [0.5]", "[0.4]/missing type max [1]", "[0.4]/type with {few}+", "complete set = [1]"),
    "as many {any} as {other} = [1]",
)
GUARDS = (*GOALS, "no {any} = [1]", "more {any} than {other} = [1]", "as many {any} as {other} = [1]")
GUARDED_SHARE = 0.25
FAMILIES = ("per-vegetable", "pair", "triple", "most", "threshold")


@dataclass(frozen=True)
class Trial:
    """A card in two strengths, and the table that it is tried at."""

    cheaper: str
    dearer: str
    players: int
    preset: str


@dataclass(frozen=True)
class Gap:
    """How much more one card is worth than another, in points of its owner's lead over the rivals' mean."""

    mean: float
    error: float

    @classmethod
    def between(cls, leads: np.ndarray, others: np.ndarray) -> "Gap":
        differences = leads - others
        return cls(float(differences.mean()), float(differences.std(ddof=1) / np.sqrt(len(differences))))

    @property
    def breaks_law(self) -> bool:
        return self.mean + SURE * self.error < -TOLERANCE

    def __str__(self) -> str:
        return f"{self.mean:+.1f} ±{SURE * self.error:.1f}"


def leads(texts: Sequence[str], bot: str, players: int, preset: str, games: int, seed: int = 1) -> list[np.ndarray]:
    """For each card, its owner's lead in each game. The rivals start with a printed card, as when cards are valued."""
    match = Scenario.of_game("point-salad").changed(preset=preset, bots=bot, seed=seed).match(players)
    printed = len(match.deck.cards)
    tried = [PointCard(f"z{place}", 1, KINDS[-1], parse_condition(text, KINDS)) for place, text in enumerate(texts)]
    match = replace(match, deck=replace(match.deck, cards=(*match.deck.cards, *tried)))
    setup = match.setup[0]
    setup.kind_start[setup.kinds :] = printed  # the tried cards come last, and so stay out of the piles
    rows = np.arange(games)
    owners = rows % players
    hands = np.full((games, players, 2), NO_GIFT)
    hands[:, :, 0] = np.random.default_rng(seed).integers(printed, size=(games, players))
    runner = ExperimentRunner(match, 1, games)
    found = []
    for card in range(printed, printed + len(texts)):
        hands[rows, owners, 0] = card
        found.append(runner.openings(hands)["lead"][rows, owners])
    return found


def gaps(trial: Trial, bot: str, games: int) -> dict[str, Gap]:
    """The comparisons that the laws speak of."""
    blank, cheaper, dearer = leads([BLANK, trial.cheaper, trial.dearer], bot, trial.players, trial.preset, games)
    return {
        "cheaper over blank": Gap.between(cheaper, blank),
        "dearer over blank": Gap.between(dearer, blank),
        "dearer over cheaper": Gap.between(dearer, cheaper),
    }


def _draw_count(random: np.random.Generator) -> tuple[str, int]:
    """A count, and a number of it that few players reach."""
    first, second, third = random.permutation(KINDS)[:3]
    counts = [(first, 7), (first, 7), (f"{first} or {second}", 11), (f"{first} or {second} or {third}", 14)]
    counts += [("total", 20), ("total", 20), ("types", 6), ("point cards", 12), ("point cards", 12)]
    counts += [("largest type", 8), ("smallest type", 2), (f"{random.choice(FAMILIES)} cards", 4)]
    return counts[random.integers(len(counts))]


def _draw_clause(random: np.random.Generator, forms: Sequence[str]) -> str:
    (own, top), (other, _) = _draw_count(random), _draw_count(random)
    seats = random.choice(["", " of next", " of previous", " of neighbours"], 2, p=[0.73, 0.09, 0.09, 0.09])
    rungs = random.random(random.integers(2, top + 1))
    rungs = [rungs, np.sort(rungs), np.sort(rungs)[::-1]][random.integers(3)]
    a, b = random.permutation(KINDS)[:2]
    return str(random.choice(forms)).format(
        own=own,
        any=own + seats[0],
        other=other + seats[1],
        n=random.integers(1, top + 1),
        rungs=", ".join(f"[{rung / rungs.max()}]" for rung in rungs),
        few=random.integers(2, 6),
        a=a,
        b=b,
    )


def _draw_guard(random: np.random.Generator) -> str:
    return f" if {_draw_clause(random, GUARDS).removesuffix(' = [1]')}" if random.random() < GUARDED_SHARE else ""


def _paying(template: str, points: float) -> str:
    parts = template.replace("]", "[").split("[")
    parts[1::2] = [str(min(max(round(float(share) * points), 1), MAX_POINTS)) for share in parts[1::2]]
    return "".join(parts)


def trials(count: int, seed: int) -> Iterator[Trial]:
    """Cards from the whole grammar, but for the printed forms alone. None can score below zero.

    Every other one is a lone threshold, the form that most tempts a bot to pay too much.
    """
    random = np.random.default_rng(seed)
    while count:
        forms, clauses = (GOALS, 1) if count % 2 else (CLAUSES, random.choice([1, 1, 2, 3]))
        template = "; ".join(_draw_clause(random, forms) + _draw_guard(random) for _ in range(clauses))
        points = random.choice([2, 4, 7, 10, 15, 25, 40])
        cheaper, dearer = _paying(template, points), _paying(template, points * random.choice([1.5, 2.5]))
        if not is_printed(parse_condition(cheaper, KINDS)):
            count -= 1
            yield Trial(cheaper, dearer, int(random.integers(2, 7)), str(random.choice(["base", "printed"])))


@click.command(help=__doc__)
@click.argument("bots", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--cards", default=100, help="How many cards to draw.")
@click.option("--seed", default=2024, help="Which cards to draw.")
def main(bots: tuple[str, ...], cards: int, seed: int) -> None:
    for bot in bots or GAMES:
        below_blank = below_cheaper = 0
        for trial in trials(cards, seed):
            broken = {name: gap for name, gap in gaps(trial, bot, GAMES[bot]).items() if gap.breaks_law}
            below_blank += any(name.endswith("blank") for name in broken)
            below_cheaper += "dearer over cheaper" in broken
            for name, gap in broken.items():
                click.echo(f"  {trial}: {name} {gap}")
        click.echo(f"{bot}: of {cards} cards, {below_blank} below a blank and {below_cheaper} worse for paying more")


if __name__ == "__main__":
    main()
