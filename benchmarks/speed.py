"""Speed and memory, as ratios measured side by side: python benchmarks/speed.py [SECTION...]

The two sides of each ratio take turns, and their medians are compared. Per-core figures use CPU time.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import click
import peer
import psutil

import saladlab
from saladlab.bots.match import Match
from saladlab.bots.runner import MatchRunner

SCRATCH = Path(tempfile.mkdtemp(prefix="saladlab-benchmark-"))
ROOT = Path(__file__).parent.parent
SCENARIOS = ROOT / "scenarios"
REPEATS = 7
# Prints games per CPU second, through the interface that every release has.
TIMED_GAMES = """
import sys, time, saladlab
bot, players, games = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
for count in (10, games):
    began = time.process_time()
    saladlab.simulate("point-salad", players=players, games=count, bots=bot, jobs=1, turns=False)
print(games / (time.process_time() - began))
"""
# Makes the board of a run's games, whole or in parts.
BOARDS = """
import sys, saladlab
run = saladlab.load(sys.argv[1])
sum(map(len, [run.board()] if sys.argv[2] == "whole" else run.parts("board")))
"""


class Usage(NamedTuple):
    wall: float
    cpu: float
    memory: float  # peak, in MB


def alternate(*measures: Callable[[], float], repeats: int = REPEATS) -> list[float]:
    rounds = [[measure() for measure in measures] for _ in range(repeats)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def show(measure: str, ratio: float, detail: str) -> None:
    click.echo(f"| {measure} | {ratio:.2f}x | {detail} |")


def match_of(game: str, bots: str) -> Match:
    return saladlab.open_source(game, bots=bots).match(4)


def engine_rate(match: Match, games: int) -> float:
    """Decisions per CPU second, with no tables."""
    table = MatchRunner(match, tables=())
    began = time.process_time()
    table.play_games(1, games)
    return table.log.cursor[0].decisions / (time.process_time() - began)


def decisions_in_game(match: Match) -> float:
    table = MatchRunner(match, tables=())
    table.play_games(1, 20_000)
    return table.log.cursor[0].decisions / 20_000


def run(*arguments: str, watch_memory: bool = False, **variables: Path) -> Usage:
    """One process, in an empty folder, with these environment variables added."""
    environment = os.environ | {name: str(path.resolve()) for name, path in variables.items()}
    with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
        before, began, peak = os.times(), time.perf_counter(), 0
        process = subprocess.Popen(
            arguments, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        while watch_memory and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, psutil.Process(process.pid).memory_info().rss)
            time.sleep(0.01)
        if process.wait():
            raise RuntimeError(f"{arguments} failed")
        wall, after = time.perf_counter() - began, os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Usage(wall, cpu, peak / 2**20)


def command(line: str, **how: object) -> Usage:
    program = shutil.which("saladlab", path=Path(sys.executable).parent) or "saladlab"
    return run(program, *line.split(), **how)  # type: ignore[arg-type]


def cpu_seconds(checkout: str | Path, line: str) -> float:
    return run(sys.executable, "-m", "saladlab", *line.split(), PYTHONPATH=Path(checkout)).cpu


@cache
def peer_game_length() -> float:
    return peer.decisions_per_game()


def engine() -> None:
    for game, bots, games in (
        ("greek-salad", "random", 200_000),
        ("point-salad", "random", 150_000),
        ("point-salad", "planner", 10_000),
    ):
        match = match_of(game, bots)
        engine_rate(match, 1)
        ours, games_rate = alternate(partial(engine_rate, match, games), peer.random_games_per_second)
        theirs = games_rate * peer_game_length()
        show(
            f"{match.game.title}, {bots}, engine alone",
            ours / theirs,
            f"{ours / 1e6:.2f}M against {theirs / 1e6:.2f}M decisions/s",
        )


def expert() -> None:
    def games_rate(match: Match, games: int) -> float:
        table = MatchRunner(match, tables=())
        began = time.process_time()
        table.play_games(1, games)
        return games / (time.process_time() - began)

    learned, searching = match_of("point-salad", "expert"), match_of("point-salad", "ismcts:1000")
    ours, theirs = alternate(partial(games_rate, learned, 300), partial(games_rate, searching, 1))
    show("Point Salad, `expert` against `ismcts:1000`", ours / theirs, f"{ours:.0f} against {theirs:.2f} games/s")


def expert_against_release() -> None:
    """Needs SALADLAB_RELEASE: a checkout of the release to compare with. Each side has a process of its own."""
    if "SALADLAB_RELEASE" not in os.environ:
        return

    def games_rate(folder: str | Path, bot: str, players: int) -> float:
        arguments = [sys.executable, "-c", TIMED_GAMES, bot, str(players), str(4000 // players)]
        environment = os.environ | {"PYTHONPATH": str(Path(folder).resolve())}
        return float(subprocess.check_output(arguments, cwd=SCRATCH, env=environment))

    bots = ("expert", "expert:shortlist=1")
    for players in (2, 4):
        released = partial(games_rate, os.environ["SALADLAB_RELEASE"], "expert", players)
        theirs, *rates = alternate(released, *(partial(games_rate, ROOT, bot, players) for bot in bots), repeats=5)
        for bot, ours in zip(bots, rates, strict=True):
            measure = f"Point Salad, {players} players, `{bot}` against the released `expert`"
            show(measure, ours / theirs, f"{ours:.0f} against {theirs:.0f} games/s")


def report_against_release() -> None:
    """Needs SALADLAB_RELEASE. With so few games, it times all else that a report does."""
    if "SALADLAB_RELEASE" not in os.environ:
        return
    line = "report point-salad --brief -n 100"
    sides = [partial(cpu_seconds, checkout, line) for checkout in (ROOT, os.environ["SALADLAB_RELEASE"])]
    ours, theirs = alternate(*sides, repeats=5)  # the median passes over a first run that compiles
    show(f"`{line}`, CPU time against the release's", ours / theirs, f"{ours:.1f} against {theirs:.1f} s")


def random_against_first_release() -> None:
    """Needs SALADLAB_FIRST_RELEASE: a checkout of that release."""
    if "SALADLAB_FIRST_RELEASE" not in os.environ:
        return
    for game in ("point-salad", "greek-salad"):
        lines = [f"simulate {game} --bots random -p 4 -j 1 --no-turns -n {games}" for games in ("1m", "1")]
        checkouts = (ROOT, os.environ["SALADLAB_FIRST_RELEASE"])
        measures = [partial(cpu_seconds, checkout, line) for line in lines for checkout in checkouts]
        ours, theirs, our_start, their_start = alternate(*measures, repeats=5)
        detail = f"{ours - our_start:.2f} against {theirs - their_start:.2f} s a million games"
        detail += f"; with start-up, {ours:.2f} against {theirs:.2f} s"
        measure = f"{game}, random, `simulate --no-turns` against the first release's"
        show(measure, (theirs - their_start) / (ours - our_start), detail)


def rule_files() -> None:
    """The hand limit is held against the house rule that plays the same games, and the others against no rule."""
    for game, name, house_rule in (
        ("point-salad", "hand_limit_rule.py", "hand_limit=4"),
        ("point-salad", "carrot_race_rule.py", None),
        ("greek-salad", "mercy_rule.py", None),
    ):
        for bots, games in (("random", 50_000), ("planner", 5_000)):
            with_file = saladlab.open_source(game, bots=bots, rule_files=SCENARIOS / name).match(4)
            built_in = saladlab.open_source(game, bots=bots, rules=house_rule).match(4)
            ours, theirs = alternate(partial(engine_rate, with_file, games), partial(engine_rate, built_in, games))
            detail = f"{ours / 1e6:.2f}M against {theirs / 1e6:.2f}M decisions/s"
            show(f"`{name}`, {bots}, against {house_rule or 'the base rules'}", ours / theirs, detail)


def tables() -> None:
    for game, bots, flags, games in (
        ("point-salad", "planner", "", 100_000),
        ("greek-salad", "random", "--no-turns", 1_000_000),
        ("point-salad", "random", "--no-turns", 1_000_000),
    ):
        match, line = match_of(game, bots), f"simulate {game} --bots {bots} -p 4 -j 1 {flags} -n"
        decisions = games * decisions_in_game(match)
        alone, whole, start_up = alternate(
            partial(engine_rate, match, games // 2),
            lambda line=line, games=games: command(f"{line} {games + 1}").cpu,  # type: ignore[misc]
            lambda line=line: command(f"{line} 1").cpu,  # type: ignore[misc]
            repeats=5,
        )
        rate = decisions / (whole - start_up)
        what = f"`simulate {flags}`" if flags else "every table written"
        show(
            f"{match.game.title}, {bots}, {what}, against its engine rate",
            rate / alone,
            f"{rate / 1e6:.2f}M against {alone / 1e6:.2f}M decisions/s",
        )


def search() -> None:
    match = match_of("greek-salad", "ismcts:1000")
    table = MatchRunner(match, tables=())

    def searches_per_second(opening_only: bool) -> float:
        seconds, searches = 0.0, 0
        for game in range(1, 61 if opening_only else 9):
            table.begin(game)
            while table.playing and not (opening_only and table.state.turn):
                began = time.process_time()
                move = table.bot_move()
                if len(table.legal_moves()) > 1:
                    seconds, searches = seconds + time.process_time() - began, searches + 1
                table.play(move)
        return searches / seconds

    searches_per_second(True)
    opening, whole, theirs = alternate(
        partial(searches_per_second, True), partial(searches_per_second, False), peer.simulations_per_second
    )
    for where, rate in (("from the opening", opening), ("over whole games", whole)):
        detail = f"{1000 * rate:,.0f} against {theirs:,.0f} iterations/s"
        detail += f"; {rate:.0f} against {theirs / 1000:.1f} moves/s at 1,000 iterations"
        show(f"Greek Salad search, {where}", 1000 * rate / theirs, detail)
    match = match_of("greek-salad", "planner")
    ours, games_rate = alternate(partial(engine_rate, match, 50_000), peer.random_games_per_second)
    theirs = games_rate * peer_game_length()
    show(
        "Moves within playouts: our planner's, the peer's random ones",
        ours / theirs,
        f"{ours / 1e6:.2f}M against {theirs / 1e6:.2f}M moves/s",
    )


def board() -> None:
    """Each figure is for a whole process, with its imports."""
    for game in ("point-salad", "greek-salad"):
        few, many = (SCRATCH / f"{game}-{games}" for games in (10_000, 100_000))
        saladlab.simulate(game, players=4, games=10_000, out=few).board(1)
        saladlab.simulate(game, players=4, games=100_000, out=many)
        whole, small, large = (
            run(sys.executable, "-c", BOARDS, str(folder), how, watch_memory=True)
            for folder, how in ((few, "whole"), (few, "parts"), (many, "parts"))
        )
        detail = f"{large.memory:.0f} against {small.memory:.0f} MB; {large.cpu:.1f} against {small.cpu:.1f} s"
        detail += f". 10,000 in one DataFrame: {whole.cpu:.1f} s and {whole.memory:.0f} MB"
        show(f"{game}, memory of the board in parts, 100,000 games against 10,000", large.memory / small.memory, detail)


def threads() -> None:
    def seconds(jobs: int, games: int = 200_000) -> float:
        with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
            began = time.perf_counter()
            saladlab.simulate("point-salad", players=4, games=games, jobs=jobs, out=folder)
            return time.perf_counter() - began

    seconds(1, games=1)
    one, two = alternate(partial(seconds, 1), partial(seconds, 2), repeats=3)
    show("Two threads against one, planner with every table", one / two, f"{one:.1f} s against {two:.1f} s")


def scaling() -> None:
    for verb in ("simulate", "report"):
        small, large = (command(f"{verb} point-salad -p 4 -n {games}", watch_memory=True) for games in ("100k", "1m"))
        show(
            f"`{verb}`, ten times the games: time",
            large.wall / small.wall,
            f"{small.wall:.1f} s to {large.wall:.1f} s",
        )
        show(
            f"`{verb}`, ten times the games: peak memory",
            large.memory / small.memory,
            f"{small.memory:.0f} MB to {large.memory:.0f} MB",
        )


def tuning() -> None:
    tune, seats = alternate(
        lambda: command("tune point-salad --vary seat_bonus").wall,
        lambda: command("seats point-salad -n 20k").wall,
        repeats=3,
    )
    show(
        "`tune --vary seat_bonus` against a 20,000-game `seats`, 2-6 players",
        tune / seats,
        f"{tune:.1f} s against {seats:.1f} s",
    )


def start() -> None:
    ours, bare = alternate(
        lambda: command("--help").wall, lambda: run(sys.executable, "-c", "import click").wall, repeats=21
    )
    show(
        "`saladlab --help` against `import click`",
        ours / bare,
        f"{1000 * ours:.0f} ms against {1000 * bare:.0f} ms",
    )
    for game in ("point-salad", "greek-salad"):
        folder = Path(tempfile.mkdtemp(dir=SCRATCH))
        cold, warm = (command(f"report {game}", SALADLAB_CACHE=folder).wall for _ in range(2))
        click.echo(f"| `report {game}`, once compiled | {warm:.0f} s | {cold:.0f} s the first time |")


SECTIONS = {
    section.__name__: section
    for section in (
        engine,
        expert,
        expert_against_release,
        report_against_release,
        random_against_first_release,
        rule_files,
        tables,
        board,
        search,
        threads,
        scaling,
        tuning,
        start,
    )
}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
def main(sections: tuple[str, ...]) -> None:
    click.echo("| Measure | Result | Detail |\n| --- | ---: | --- |")
    try:
        for name in sections or SECTIONS:
            SECTIONS[name]()
    finally:
        shutil.rmtree(SCRATCH)


if __name__ == "__main__":
    main()
