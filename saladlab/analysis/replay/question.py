"""Show me a game, turn by turn."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Unpack

from saladlab.analysis.answer import Answer, Line, Question, Words, stand_in_notes
from saladlab.analysis.entries import Entry
from saladlab.analysis.replay.playback import playback_of
from saladlab.analysis.wording import speech, tables
from saladlab.analysis.wording.outcomes import describe_outcome
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.analysis.wording.table_rules import played_lines
from saladlab.analysis.wording.tables import Column
from saladlab.engine.game import Standing
from saladlab.engine.jit import announcing_compiles
from saladlab.runs.played import PlayedGame, numbered_game
from saladlab.runs.progress import listener
from saladlab.runs.saved import YOU
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings


@dataclass(frozen=True, kw_only=True)
class StoryTurn(Entry):
    turn: int
    seat: int
    before: str
    move: str


@dataclass(frozen=True, kw_only=True)
class SeatResult(Entry):
    record: int
    seat: int
    score: int  # the seat's standing, whatever the game calls it
    win: float


@dataclass(frozen=True)
class Story:
    played: PlayedGame
    turns: list[StoryTurn]
    end: list[str]
    results: list[SeatResult]


def replay(source: Source, game: int = 1, **settings: Unpack[Settings]) -> Answer:
    """One numbered game of a run, or as it would be played from a game or scenario.

    Tables: `story`, with a row for each turn, and `results`.
    """
    scenario = open_source(source, **settings)
    with announcing_compiles(listener.get().note):
        story = story_of(numbered_game(scenario, game))
    command = scenario.command(QUESTION.name, ["--game", str(game)])
    return QUESTION.answer(story, scenario, command=command, details={"end": story.end})


def story_of(played: PlayedGame) -> Story:
    config = played.end.config
    end = config.game.describe_end(config, played.end.state)
    return Story(played, list(_tell(played)), end, results_of(played))


def results_of(played: PlayedGame) -> list[SeatResult]:
    """An unfinished game has its standings so far, and no winner."""
    end = played.end
    standings = end.config.game.recorded_standings(end.config, end.state)
    return [
        SeatResult(record=played.number, seat=seat, score=standing, win=win)
        for seat, (standing, win) in enumerate(zip(standings, played.wins, strict=True), 1)
    ]


def _tell(played: PlayedGame) -> Iterator[StoryTurn]:
    config = played.opening.config
    for steps in played.turns():
        start = steps[0].before
        actions = [str(step.before.describe(step.move)) for step in steps]
        actions += config.game.describe_effect(config, steps[-1].after.state)
        before = config.game.describe_table(config, start.state)
        yield StoryTurn(turn=start.turn, seat=start.seat, before="\n".join(before), move="; ".join(actions))


def _words(story: Story) -> Words:
    transcript = []
    for turn in story.turns:
        transcript.append(Line(textwrap.indent(turn.before, "    "), quiet=True))
        transcript.append(Line(f"Turn {turn.turn}, seat {turn.seat}: {turn.move}"))
    transcript += map(Line, story.end)
    finding = describe_outcome(story.played.end)
    return Words(
        [finding], cautions=[*story.played.warnings, *stand_in_notes(story.played.scenario)], transcript=transcript
    )


def _summary(story: Story) -> Summary:
    played, standing = story.played, story.played.scenario.game.standing
    bots = [name for name in played.names if name != YOU]
    spread = speech.whole([result.score for result in story.results])
    return Summary(
        played=played_lines(played.scenario, [len(story.results)], bots),
        points=[Point(describe_outcome(played.end), [f"The players end with {spread} {standing.unit}."])],
        next_step="To see where it was won and lost, ask for a review of the same game.",
    )


def results_table(standing: Standing, results: Sequence[SeatResult], in_terminal: bool = True) -> tables.Table:
    score = Column("score", heading=standing.name.capitalize())
    columns = [Column("record"), tables.SEAT, score, Column("win", tables.Style(".2g"))]
    return tables.Table("results", results, "Results", columns, in_terminal=in_terminal)


def story_table(story: Story) -> tables.Table:
    columns = [Column("turn"), tables.SEAT, Column("move"), Column("before")]
    return tables.Table("story", story.turns, "Turn by turn", columns, rank=1, in_terminal=False)


def _tables(story: Story) -> list[tables.Table]:
    return [story_table(story), results_table(story.played.scenario.game.standing, story.results, in_terminal=False)]


QUESTION = Question(
    "replay",
    "How did the game go?",
    _words,
    _tables,
    summary=_summary,
    playback=lambda story: playback_of(story.played),
)
