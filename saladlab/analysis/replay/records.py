"""Were these recorded games played by the rules?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.replay import question as replay
from saladlab.analysis.replay.playback import playback_of
from saladlab.analysis.replay.question import SeatResult, Story
from saladlab.analysis.wording.diagrams import Playback
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.analysis.wording.table_rules import played_lines
from saladlab.analysis.wording.tables import Table
from saladlab.engine.jit import announcing_compiles
from saladlab.runs.played import PlayedGame
from saladlab.runs.progress import listener
from saladlab.runs.records import RecordFile
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.words import counted


@dataclass(frozen=True)
class CheckedRecords:
    scenario: Scenario  # the first record's
    rules: set[str]  # in words, of all the records
    results: list[SeatResult]
    warnings: dict[int, Sequence[str]]  # for every record checked
    story: Story | None  # of a saved game that is checked by itself
    only_game: PlayedGame | None  # of any kind, if there is just one


@announcing_compiles(lambda text: listener.get().note(text))
def check_records(file: str | Path, only: int | None = None, **settings: Unpack[Settings]) -> Answer:
    """Play recorded games (or `only` that one) through the rules: the printed ones, or those saved with the game.

    Table: `results`, and `story` for a single saved game.
    """
    records = RecordFile(file, settings)
    games = list(records.games()) if only is None else [records.game(only)]
    first = games[0]
    checked = CheckedRecords(
        first.scenario,
        rules={game.scenario.describe_rules() for game in games},
        results=[result for game in games for result in replay.results_of(game)],
        warnings={game.number: game.warnings for game in games},
        story=replay.story_of(first) if len(games) == 1 and records.is_saved(first.number) else None,
        only_game=first if len(games) == 1 else None,
    )
    return QUESTION.answer(checked, first.scenario)


def _words(checked: CheckedRecords) -> Words:
    games = counted(len(checked.warnings), "recorded game")
    rules = f"rules {checked.scenario.describe_rules()}" if len(checked.rules) == 1 else "each game's own rules"
    finding = f"Every turn of {games} is legal under {rules}."
    if checked.story:
        told = replay.QUESTION.words(checked.story)
        return replace(told, findings=[*told.findings, finding])
    cautions = [f"Record {number}: {warning}" for number, own in checked.warnings.items() for warning in own]
    return Words([finding], cautions=cautions)


def _summary(checked: CheckedRecords) -> Summary:
    games = counted(len(checked.warnings), "recorded game")
    legal = Point(f"Every turn of {games} is legal{'' if len(checked.rules) == 1 else ' under its own rules'}.")
    if checked.story and replay.QUESTION.summary:
        told = replay.QUESTION.summary(checked.story)
        return replace(told, points=[*told.points, legal])
    scenario = checked.scenario
    return Summary(
        played=played_lines(scenario, [], []) if len(checked.rules) == 1 else [f"{scenario.game.title}."],
        points=[legal],
        table="results",
        next_step="To see where a game was won and lost, ask for a review of this file with its number (--game).",
    )


def _tables(checked: CheckedRecords) -> list[Table]:
    results = replay.results_table(checked.scenario.game.standing, checked.results)
    return [results, replay.story_table(checked.story)] if checked.story else [results]


def _playback(checked: CheckedRecords) -> Playback | None:
    return playback_of(checked.only_game) if checked.only_game else None


QUESTION = Question(
    "replay", "Were the games played by the rules?", _words, _tables, summary=_summary, playback=_playback
)
