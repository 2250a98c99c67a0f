"""Where did I go wrong?"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean
from typing import Unpack

from saladlab.analysis.answer import Answer, Brief, Question, Words, stand_in_notes
from saladlab.analysis.entries import Entry
from saladlab.analysis.options import effort_option, read_effort
from saladlab.analysis.review.measure import LEAST_MISTAKE, JudgedTurn, account_of, judge_turns
from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.chance_lines import ChanceLines, Flag
from saladlab.analysis.wording.outcomes import describe_outcome
from saladlab.analysis.wording.phrases import whole_percents
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.jit import announcing_compiles
from saladlab.errors import InputError
from saladlab.runs.played import PlayedGame
from saladlab.runs.progress import listener
from saladlab.runs.records import open_game
from saladlab.runs.saved import YOU
from saladlab.runs.sources import Source
from saladlab.runs.threads import read_jobs
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import Estimate
from saladlab.words import counted, percent

MOST_MISTAKES = 5  # that are told; the table of moves has them all
BRIEF_MISTAKES = 3
METHOD = (
    "Each move is judged by what its player could see, supposing that everyone plays as the expert does from "
    "there on. A loss is the chance to win that a move gave up against the best one. Losses can add up to over "
    "100, since a rival's mistake hands the chance back. Luck is what the moves do not explain: the deal, the cards "
    "turned up, and any error in the estimates."
)
CERTAINTY = (
    f"A move is called a mistake only if it costs {percent(LEAST_MISTAKE, 0)} or more and a second look, on other "
    "deals of the hidden cards, confirms it. Smaller losses are mostly noise."
)


@dataclass(frozen=True, kw_only=True)
class Move(Entry):
    turn: int
    seat: int
    move: str
    best: str
    win_chance: float  # the mover's, before the move
    loss: float
    mistake: bool


@dataclass(frozen=True, kw_only=True)
class Mistake(Entry):
    range_prefixes = {"loss": ""}

    rank: int
    turn: int
    seat: int
    move: str
    best: str
    win_chance: float
    loss: Estimate
    reason: str


@dataclass(frozen=True, kw_only=True)
class Seat(Entry):
    seat: int
    player: str
    turns: int
    mistakes: int
    mean_loss: float
    start: float  # this and the next three add up to `end`
    own_play: float
    rivals_play: float
    luck: float
    end: float  # its share of the win, or its chance where the game was left


@dataclass(frozen=True, kw_only=True)
class Chance(Entry):
    turn: int  # after it; 0 is the opening
    seat: int
    win_chance: float


@dataclass(frozen=True)
class Review:
    played: PlayedGame
    focus: int | None  # the seat whose mistakes are told, if not everyone's
    moves: list[Move]
    mistakes: list[Mistake]
    seats: list[Seat]
    chances: list[Chance]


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
        found = _review_of(played, _focus(played, seat), amount, jobs)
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


def _review_of(played: PlayedGame, focus: int | None, effort: float, jobs: int | None) -> Review:
    model = WinChances.fitted(played.opening.config, jobs)
    chances = _chances(played, model)
    turns = judge_turns(played, effort, jobs)
    moves = [_move(turn) for turn in turns]
    told = [turn for turn in turns if focus in (None, turn.seat)]
    return Review(played, focus, moves, _mistakes(told), _seats(played, turns, moves, model), chances)


def _chances(played: PlayedGame, model: WinChances) -> list[Chance]:
    stops = [0, *accumulate(len(steps) for steps in played.turns())]
    by_turn = model.along(played.opening, played.moves, stops).tolist()
    return [
        Chance(turn=turn, seat=seat, win_chance=chance)
        for turn, by_seat in enumerate(by_turn, played.opening.turn - 1)
        for seat, chance in enumerate(by_seat, 1)
    ]


def _move(turn: JudgedTurn) -> Move:
    """The best turn follows the played one up to its costliest decision."""
    made = [str(decision.move) for decision in turn.decisions]
    losses = [decision.loss.value for decision in turn.decisions]
    worst = losses.index(max(losses))
    best = [*made[:worst], str(turn.decisions[worst].best)] if turn.loss else made
    return Move(
        turn=turn.turn,
        seat=turn.seat,
        move="; ".join(made),
        best="; ".join(best),
        win_chance=turn.decisions[0].chance.value,
        loss=turn.loss,
        mistake=any(decision.is_mistake for decision in turn.decisions),
    )


def _mistakes(turns: Sequence[JudgedTurn]) -> list[Mistake]:
    found = [(turn, decision) for turn in turns for decision in turn.decisions if decision.is_mistake]
    found.sort(key=lambda pair: -pair[1].loss.value)
    return [
        Mistake(
            rank=rank,
            turn=turn.turn,
            seat=turn.seat,
            move=str(decision.move),
            best=str(decision.best),
            win_chance=decision.chance.value,
            loss=decision.loss,
            reason=decision.reason,
        )
        for rank, (turn, decision) in enumerate(found[:MOST_MISTAKES], 1)
    ]


def _seats(played: PlayedGame, turns: Sequence[JudgedTurn], moves: Sequence[Move], model: WinChances) -> list[Seat]:
    account = account_of(played, turns, model)
    seats = []
    for index in range(model.players):
        own = [move for move in moves if move.seat == index + 1]
        seats.append(
            Seat(
                seat=index + 1,
                player=played.names[index] if played.names else "",
                turns=len(own),
                mistakes=sum(move.mistake for move in own),
                mean_loss=fmean(move.loss for move in own) if own else 0.0,
                **{part: float(by_seat[index]) for part, by_seat in vars(account).items()},
            )
        )
    return seats


def _who(found: Review, seat: int) -> str:
    return "you" if found.seats[seat - 1].player == YOU else f"seat {seat}"


def _whose(found: Review, seat: int) -> str:
    return "your" if found.seats[seat - 1].player == YOU else f"seat {seat}'s"


def _fall(mistake: Mistake) -> str:
    after = max(mistake.win_chance - mistake.loss.value, 0)
    return f"from {percent(mistake.win_chance, 0)} to {percent(after, 0)}"


def _headline(found: Review) -> str:
    if not found.mistakes:
        return f"{_who(found, found.focus).capitalize() if found.focus else 'The players'} made no clear mistake"
    worst = found.mistakes[0]
    whose = _whose(found, worst.seat)
    subject = whose.capitalize() if found.focus else "The"
    return f"{subject} costliest mistake came on turn {worst.turn}, and cut {whose} chance to win {_fall(worst)}"


def _mistake_sentence(found: Review, mistake: Mistake) -> str:
    reason = f", which {mistake.reason}" if mistake.reason else ""
    return (
        f"Mistake {mistake.rank}, turn {mistake.turn}: {_who(found, mistake.seat)} chose to {mistake.move}, and "
        f"fell {_fall(mistake)}. Better: {mistake.best}{reason}."
    )


def _account_sentence(found: Review, seat: Seat) -> str:
    start, own, rivals, luck = whole_percents([seat.start, seat.own_play, seat.rivals_play, seat.luck])
    return (
        f"{_whose(found, seat.seat).capitalize()} chance went from {start}% to {start + own + rivals + luck}%: "
        f"{own + rivals:+} from play ({own:+} {'your' if seat.player == YOU else 'its'} own, {rivals:+} the rivals') "
        f"and {luck:+} from luck."
    )


def _told_seat(found: Review) -> Seat:
    """The seat in focus, or else the one that came out best."""
    return found.seats[found.focus - 1] if found.focus else max(found.seats, key=lambda seat: seat.end)


def _words(found: Review) -> Words:
    played = found.played
    findings = [f"{_headline(found)}.", describe_outcome(played.end), _account_sentence(found, _told_seat(found))]
    findings += [_mistake_sentence(found, mistake) for mistake in found.mistakes]
    cautions = [f"Record {played.number}: {warning}" for warning in played.warnings]
    return Words(findings, legend=[METHOD, CERTAINTY], cautions=[*cautions, *stand_in_notes(played.scenario)])


def _tables(found: Review) -> list[Table]:
    turn, loss = Column("turn"), Column("loss", tables.GAP)
    choice = [turn, tables.SEAT, Column("move"), Column("best"), Column("win_chance", tables.SHARE)]
    parts = [
        Column("own_play", tables.SHARE_CHANGE),
        Column("rivals_play", tables.SHARE_CHANGE, "Rivals' play"),
        Column("luck", tables.SHARE_CHANGE),
    ]
    seat_columns = [tables.SEAT, Column("player"), Column("start", tables.SHARE), *parts, Column("end", tables.SHARE)]
    seat_columns += [Column("mistakes"), Column("mean_loss", tables.GAP, "Loss a turn")]
    mistake_columns = [*choice, Column("loss", tables.GAP, with_range=True), Column("reason")]
    return [
        Table("moves", found.moves, "Every turn", [*choice, loss], rank=2, in_terminal=False, folded=True),
        Table("mistakes", found.mistakes, "The costliest mistakes", mistake_columns, rank=1, in_terminal=False),
        Table("seats", found.seats, "Play and luck, in chance to win", seat_columns),
        Table("chances", found.chances),
    ]


def review_plot(found: Review) -> ChanceLines:
    flagged = f" The numbers mark {counted(len(found.mistakes), 'mistake')}, costliest first." if found.mistakes else ""
    return ChanceLines(
        name="review",
        finding=_headline(found),
        key=f"As an onlooker who sees every hand, but not into the piles, would judge it.{flagged}",
        entries=found.chances,
        labels=[f"Seat {seat.seat} ({seat.player})" if seat.player else f"Seat {seat.seat}" for seat in found.seats],
        turns=[each.turn for each in found.chances if each.seat == 1],
        chances=[[each.win_chance for each in found.chances if each.seat == seat.seat] for seat in found.seats],
        flags=[Flag(mistake.rank, mistake.seat, mistake.turn) for mistake in found.mistakes],
    )


def _charts(found: Review) -> list[plots.Plot]:
    return [review_plot(found)]


def _brief(found: Review) -> Brief:
    account = _account_sentence(found, _told_seat(found))
    mistakes = [_mistake_sentence(found, mistake) for mistake in found.mistakes[:BRIEF_MISTAKES]]
    return Brief(
        answer=f"{_headline(found)}.", charts=_charts(found), certainty=CERTAINTY, details=[account, *mistakes]
    )


QUESTION = Question("review", "Where was the game won and lost?", _words, _tables, _charts, brief=_brief)
