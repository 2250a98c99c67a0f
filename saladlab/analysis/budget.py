"""How many games to play: as asked, to a precision, as stored, or as many as take a few seconds."""

from collections.abc import Callable, Sequence

from saladlab.bots.match import Match
from saladlab.runs.chunks import Measure, round_down
from saladlab.runs.lab import Job
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario

USUAL_GAMES = 20_000
FEWEST_GAMES = 20
PILOT_GAMES = 1000
BUDGET_MICROSECONDS = 30e6  # of one core


def affordable(matches: Sequence[Match], usual: int = USUAL_GAMES) -> int:
    """The usual number of games of each match, or fewer where the bots are slow."""
    games = BUDGET_MICROSECONDS / sum(match.microseconds for match in matches)
    return usual if games >= usual else max(round_down(games), FEWEST_GAMES)


def new_job(
    scenario: Scenario,
    matches: Sequence[Match],
    measures: Sequence[Measure],
    default: int,
    half_width: Callable[[Tally], float],
    others: Sequence[Scenario] = (),
) -> Job:
    job = Job(tuple(matches), tuple(measures), default, tuple(each.run for each in (scenario, *others)))
    if scenario.precision:
        job.games = max(min(default, PILOT_GAMES), 100)
        job.precision, job.half_width = scenario.precision / 100, half_width
    elif scenario.games:
        job.games = scenario.games
    elif scenario.run and [bot.name for bot in scenario.bots] == scenario.run.manifest.bots:
        job.games = scenario.run.manifest.games.get(job.match.players, default)
    return job


def fresh_seed(seed: int) -> int:
    """The seed for confirming what a search found on `seed`."""
    return (seed + 7_000_003) % 2**63
