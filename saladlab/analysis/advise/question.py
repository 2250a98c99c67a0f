"""What is my best move here?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, Unpack

from saladlab.analysis.advise.ranking import RankedMove, Ranking, rank_moves
from saladlab.analysis.answer import Answer, Line, Question, Words, stand_in_notes
from saladlab.analysis.entries import Entry
from saladlab.analysis.options import effort_option, read_effort
from saladlab.analysis.win_chances.analyst_pool import EXPERT, expert_match
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.tables import Column, Table
from saladlab.bots.advice.coach import coach_of
from saladlab.bots.advice.typed import TypedPosition
from saladlab.bots.match import Match
from saladlab.engine.position import Position
from saladlab.errors import InputError
from saladlab.runs.lab import Lab
from saladlab.scenario.model import Scenario
from saladlab.scenario.positions import read_position
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import Estimate
from saladlab.words import counted, listing, percent

NOT_FOR_ONE_POSITION = ("games", "precision", "cluster")
FOR_A_POSITION_IN_HAND = ("seed", "jobs")
MOST_CHARTED = 12
MOST_NAMED = 2  # of the moves that may be as good as the best
LINE_HEIGHT = 0.34  # inches


@dataclass(frozen=True, kw_only=True)
class AdvisedMove(Entry):
    range_prefixes = MappingProxyType({"win_chance": ""})

    move: str
    particulars: Mapping[str, Any]
    win_chance: Estimate
    loss: Estimate
    reason: str
    playouts: int


@dataclass(frozen=True, kw_only=True)
class SeatChance(Entry):
    seat: int
    win_chance: float


@dataclass(frozen=True)
class Advice:
    ranking: Ranking
    moves: list[AdvisedMove]
    notes: Sequence[str]


def advise(position: str | Path | Position, effort: float | str | None = None, **settings: Unpack[Settings]) -> Answer:
    """Rank the moves of a position file, or of a `Position`. Tables: `moves`, best first, and `seats` after the best.

    An `effort` of 1 takes about three seconds; more takes longer in step, and narrows the ranges.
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
        ranking = rank_moves(position, size, scenario.seed, lab.width)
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


def _prospect(chance: Estimate) -> str:
    if chance.half_width:
        extreme = "over 99%" if chance.value > 0.99 else "under 1%"
        return f"a win chance of {percent(chance.value, 0) if 0.01 <= chance.value <= 0.99 else extreme}"
    return "a certain win" if chance.value == 1 else "a shared win" if chance.value else "a certain loss"


def _headline(advice: Advice) -> str:
    seat, best = advice.ranking.position.seat, advice.moves[0]
    if len(advice.moves) == 1:
        return f"Seat {seat} can only {best.move}, with {_prospect(best.win_chance)}"
    if advice.ranking.solved and not best.win_chance.value:
        return f"Seat {seat} loses to best play whatever it does, and may as well {best.move}"
    return f"Seat {seat} should {best.move}, for {_prospect(best.win_chance)}"


def _runners_up(advice: Advice) -> list[str]:
    best, *others = advice.moves
    close = [each for each in others if each.loss.low <= 0]
    if not others or (advice.ranking.solved and not best.win_chance.value):
        return []
    if not close:
        return [f"The next best is to {others[0].move}, for {_prospect(others[0].win_chance)}."]
    named = listing((f"to {each.move}" for each in close), "or")
    which = named if len(close) <= MOST_NAMED else f"to make any of {len(close)} other moves"
    if advice.ranking.solved:
        return [f"It does as well {which}."]
    return [f"It may do as well {which}: the difference is too small to tell at this effort."]


def _sentence(phrases: Sequence[str]) -> str:
    """A phrase may have a comma or an 'and' of its own."""
    return ", and ".join(filter(None, ["; ".join(phrases[:-1]), phrases[-1]]))


def _words(advice: Advice) -> Words:
    findings = [f"{_headline(advice)}.", f"That {_sentence(advice.ranking.best.effects)}.", *_runners_up(advice)]
    if advice.ranking.solved:
        legend = (
            "Nothing is hidden, so every line was searched to the end: each seat plays to win, then for its margin."
        )
    else:
        playouts = counted(sum(each.playouts for each in advice.moves), "playout")
        legend = (
            f"The chances are from {playouts} over the cards that the mover cannot see, and hold if everyone goes on "
            "to play as the expert does. A shared win counts in part."
        )
    table = [Line(line, quiet=True) for line in [*str(advice.ranking.position).splitlines(), ""]]
    return Words(findings, legend=[legend], cautions=advice.notes, transcript=table)


def _tables(advice: Advice) -> list[Table]:
    chance = Column("win_chance", tables.SHARE, "Win chance", with_range=not advice.ranking.solved)
    seats = [SeatChance(seat=seat, win_chance=each) for seat, each in enumerate(advice.ranking.best.chances, 1)]
    return [
        Table("moves", advice.moves, "Every move, best first", [Column("move"), chance, Column("reason")]),
        Table(
            "seats", seats, "After the best move", [tables.SEAT, replace(chance, with_range=False)], in_terminal=False
        ),
    ]


def moves_plot(advice: Advice) -> plots.Dots:
    shown = advice.moves[:MOST_CHARTED]
    groups = (
        ("The best, or too close to tell", plots.Look(plots.BLUE, size=7), True),
        ("Worse", plots.Look(plots.GREY, "s"), False),
    )
    series = []
    for label, look, is_close in groups:
        if places := [place for place, each in enumerate(shown) if (each.loss.low <= 0) == is_close]:
            series.append(plots.Series([shown[place].win_chance for place in places], label, look, places))
    key = "The ending is solved exactly." if advice.ranking.solved else "Whiskers are 95% ranges."
    if len(shown) < len(advice.moves):
        key += f" These are the best {len(shown)} of {len(advice.moves)} moves."
    return plots.Dots(
        name="moves",
        finding=_headline(advice),
        key=key,
        entries=shown,
        labels=[each.move for each in shown],
        series=series,
        axis_label="Chance to win (%)",
        scale=plots.PERCENT,
        height=1.2 + LINE_HEIGHT * len(shown),
    )


QUESTION = Question("advise", "What is my best move here?", _words, _tables, lambda advice: [moves_plot(advice)])
