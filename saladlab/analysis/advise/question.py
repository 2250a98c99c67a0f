"""What is my best move here?"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from saladlab.analysis.advise.charts import best_move_diagrams, moves_plot
from saladlab.analysis.advise.results import Advice, AdvisedMove
from saladlab.analysis.advise.tables import all_tables
from saladlab.analysis.advise.words import summary, words
from saladlab.analysis.answer import Answer, Question, stand_in_notes
from saladlab.analysis.measures.robustness import EXPERT
from saladlab.analysis.options import effort_option, read_effort
from saladlab.analysis.win_chances.analyst_pool import expert_match
from saladlab.analysis.win_chances.confirmation import confirmed
from saladlab.analysis.win_chances.ranking import RankedMove, rank_moves
from saladlab.bots.advice.coach import coach_of
from saladlab.bots.advice.typed import TypedPosition
from saladlab.bots.match import Match
from saladlab.engine.position import Position
from saladlab.errors import InputError
from saladlab.runs.lab import Lab
from saladlab.scenario.model import Scenario
from saladlab.scenario.positions import read_position
from saladlab.scenario.settings import Settings

NOT_FOR_ONE_POSITION = ("games", "precision", "cluster")
FOR_A_POSITION_IN_HAND = ("seed", "jobs")


def advise(position: str | Path | Position, effort: float | str | None = None, **settings: Unpack[Settings]) -> Answer:
    """Rank the moves of a position file, or of a `Position`. Tables: `moves`, best first, and `seats` after the best.

    An `effort` of 1 takes up to about five seconds; more takes longer in step, and narrows the ranges.
    """
    size = read_effort(effort)
    _refuse(settings, NOT_FOR_ONE_POSITION, "does not apply to one position. For narrower ranges, raise the effort")
    in_hand = isinstance(position, Position)
    if isinstance(position, Position):
        others = [name for name in settings if name not in FOR_A_POSITION_IN_HAND]
        _refuse(settings, others, "cannot change a Position. Give it to `deal`, or use a position file")
        scenario = _scenario_of(position).changed(**settings)
    else:
        scenario, position = read_position(position, **settings)
    if settings.get("bots") is not None and not any(bot.kind == EXPERT for bot in scenario.bots):
        raise InputError("advice always comes from the expert. bots takes only one of your own: expert:model=FILE.")
    with Lab(settings) as lab:
        ranking = confirmed(rank_moves(position, size, scenario.seed, lab.width), size, scenario.seed, lab.width)
    config = position.config
    remarks = position.remarks if isinstance(position, TypedPosition) else ()
    notes = [*remarks, *config.game.notes(config), *config.deck.remarks, *stand_in_notes(scenario)]
    advice = Advice(ranking, [_entry(ranked) for ranked in ranking.moves], notes)
    options = effort_option(size)
    expert = expert_match(config).bots[0]
    command = "" if in_hand else scenario.command(QUESTION.name, options)
    return QUESTION.answer(advice, scenario, command=command, details={"bots": expert.name, "effort": size})


def _refuse(settings: Mapping[str, Any], names: Sequence[str], cause: str) -> None:
    for name in names:
        if settings.get(name) is not None:
            raise InputError(f"{name} {cause}.")


def _scenario_of(position: Position) -> Scenario:
    config = position.config
    scenario = replace(
        Scenario.of_game(config.game.name),
        deck=config.deck,
        rules=config.rules.changes(),
        rule_files=config.rule_files,
        players=(config.players,),
    )
    return replace(scenario, seed=config.seed) if isinstance(config, Match) else scenario


def _entry(ranked: RankedMove) -> AdvisedMove:
    return AdvisedMove(
        move=str(ranked.move),
        particulars=coach_of(ranked.position.config.game).cells(ranked.move),
        win_chance=ranked.chance,
        loss=ranked.loss,
        reason=ranked.reason,
        playouts=ranked.playouts,
    )


QUESTION = Question(
    "advise",
    "What is my best move here?",
    words,
    all_tables,
    lambda advice: [moves_plot(advice)],
    summary=summary,
    diagrams=best_move_diagrams,
)
