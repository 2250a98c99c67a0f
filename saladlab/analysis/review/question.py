"""Where did I go wrong?"""

from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.options import effort_option, read_effort
from saladlab.analysis.review.charts import all_plots
from saladlab.analysis.review.diagrams import mistake_diagrams, playback
from saladlab.analysis.review.measure import review_of
from saladlab.analysis.review.summary import review_summary
from saladlab.analysis.review.tables import all_tables
from saladlab.analysis.review.words import words
from saladlab.engine.jit import announcing_compiles
from saladlab.errors import InputError
from saladlab.runs.played import PlayedGame
from saladlab.runs.progress import listener
from saladlab.runs.records import open_game
from saladlab.runs.saved import YOU
from saladlab.runs.sources import Source
from saladlab.runs.threads import read_jobs
from saladlab.scenario.settings import Settings


def review(
    source: Source,
    game: int | None = None,
    *,
    seat: int | None = None,
    effort: float | str | None = None,
    **settings: Unpack[Settings],
) -> Answer:
    """Judge each move of a stored, recorded or saved game. Tables: `moves`, `mistakes`, `seats` and `chances`.

    `seat` picks whose mistakes are told: by default yours in a saved game, and otherwise everyone's. Time grows in
    step with `effort`.
    """
    amount = read_effort(effort)
    jobs = read_jobs(settings.get("jobs"))
    played = source if isinstance(source, PlayedGame) else open_game(source, game, settings)
    with announcing_compiles(listener.get().note):
        found = review_of(played, _focus(played, seat), amount, jobs)
    options = ["--game", str(played.number)]
    options += [] if seat is None else ["--seat", str(seat)]
    options += effort_option(amount)
    return QUESTION.answer(
        found,
        played.scenario,
        games={played.opening.config.players: 1},
        command=played.scenario.command("review", options),
        details={"bots": ", ".join(name for name in played.names if name != YOU) or "none"},
    )


def _focus(played: PlayedGame, seat: int | None) -> int | None:
    players = played.opening.config.players
    if seat is None:
        return list(played.names).index(YOU) + 1 if YOU in played.names else None
    if seat not in range(1, players + 1):
        raise InputError(f"there is no seat {seat} with {players} players. Choose 1 to {players}.")
    return seat


QUESTION = Question(
    "review",
    "Where was the game won and lost?",
    words,
    all_tables,
    all_plots,
    summary=review_summary,
    diagrams=mistake_diagrams,
    playback=playback,
)
