"""Where every card lay before each turn, found by dealing a logged game again and making its logged moves.

No bot plays, and no rule file need run: one can forbid moves, give points and end a game, but moves no card.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from saladlab.engine.contract import MAX_MOVES, NULL, SECOND_MOVE, Outcome
from saladlab.engine.game import Columns, Config
from saladlab.engine.jit import Record, entry_point, inlined, record
from saladlab.engine.loop import begin, game_key
from saladlab.engine.pointers import call, code_address, copy_record, perform
from saladlab.engine.position import Position
from saladlab.engine.rounds import record_round
from saladlab.engine.turns import advance
from saladlab.limits import MAX_CARDS

DECISION = record(game="i8", move="i4", card="i2", seat="i1", opens_turn="i1")  # `card` and `seat` are its turn's
PLACED_CARD = record(card="i2", zone="i1", seat="i1", slot="i1")
BOARD = record(
    count="i8",
    cards=(PLACED_CARD, MAX_CARDS),
    holder=("i1", MAX_CARDS),  # by physical card, for a game whose state only counts some of what a seat has
    moves=("i8", MAX_MOVES),  # scratch space
)


class LogMismatch(Exception):
    """A logged move cannot be made on the deal that the settings give."""


class BoardReader:
    """What a game supplies so that a run can list its deck, and the cards on its table."""

    zones: ClassVar[tuple[str, ...]]
    list_cards: Any  # entry point (state, setup, board): `place` each card that is in sight or in a hand
    read_move: Any  # entry point (state, setup, decision, board): the move to make, or NULL if the log does not fit

    def deck_columns(self, deck: Any) -> list[tuple[str, Sequence[str] | Sequence[int]]]:
        """The game's own columns of `Run.deck`, with a value for each card of the catalogue."""
        return []

    def later_moves(self, config: Config, tables: Mapping[str, Columns]) -> tuple[np.ndarray, np.ndarray]:
        """The decisions after each turn's first: their rows in `turns`, and what `read_move` is given for them.

        Within a turn they are in order. Any that are left when it ends are passed over.
        """
        second = tables["turns"]["move_code"] // SECOND_MOVE - 1
        return np.flatnonzero(second >= 0), second[second >= 0]

    def restore_round(self, state: Record, setup: Record, results: Sequence[float], winners: int) -> None:
        """Enter the logged end of round `state.round_index`, which a rule file's points may have changed."""
        state.round_results[state.round_index, : setup.players] = results
        record_round(state, setup, winners)


@inlined
def place(board: Record, setup: Record, card: int, zone: int, seat: int, slot: int) -> None:
    """Seats and slots count from 0, and are NULL where the zone has none."""
    placed = board.cards[board.count]
    board.count += 1
    placed.card = setup.label[card]
    placed.zone = zone
    placed.seat = seat
    placed.slot = slot


@inlined
def is_listed(board: Record, count: int, move: int) -> bool:
    """Whether it is among the first so many of `board.moves`."""
    found = False
    for index in range(count):
        found |= board.moves[index] == move
    return found


@entry_point
def _replay(
    states: np.ndarray,
    setups: np.ndarray,
    boards: np.ndarray,
    list_cards: int,
    read_move: int,
    seed: int,
    decisions: np.ndarray,
    cards: np.ndarray,
    counts: np.ndarray,
) -> bool:
    """Write the cards before each turn, and how many they are. False if the log does not fit."""
    state, setup, board = states[0], setups[0], boards[0]
    game = turns = written = 0
    for index in range(len(decisions)):
        decision = decisions[index]
        if decision.game != game:
            game = decision.game
            begin(state, setup, game_key(setup, seed, game))
        if decision.opens_turn:
            if state.mid_turn or state.outcome != Outcome.PLAYING or state.seat + 1 != decision.seat:
                return False
            board.count = 0
            perform(list_cards, state, setup, board)
            for each in range(board.count):
                copy_record(cards[written + each], board.cards[each])
            counts[turns] = board.count
            written += board.count
            turns += 1
        elif not state.mid_turn:
            continue
        move = call(read_move, state, setup, decision, board)
        if move == NULL:
            return False
        advance(state, setup, move)
    return True


@dataclass(frozen=True)
class Boards:
    """The `PLACED_CARD`s before each of some turns, in order."""

    cards: np.ndarray
    counts: np.ndarray  # by turn


class LogReplayer:
    """Replays games that were played with these settings and this seed."""

    def __init__(self, config: Config, seed: int) -> None:
        self.config = config
        self.seed = seed
        self.reader: BoardReader = config.game.board_reader
        self.setups = config.game.build_setup(replace(config, rule_files=()))
        self.states = np.zeros(1, config.game.records.state)

    def _decisions(self, tables: Mapping[str, Columns]) -> tuple[np.ndarray, np.ndarray]:
        """With the row of each in `turns`."""
        turns = tables["turns"]
        later_rows, later_moves = self.reader.later_moves(self.config, tables)
        rows = np.concatenate([np.arange(len(turns["game"])), later_rows])
        order = np.argsort(rows, kind="stable")
        decisions = np.zeros(len(rows), DECISION)
        decisions["move"] = np.concatenate([turns["move_code"] % SECOND_MOVE, later_moves])[order]
        decisions["opens_turn"] = order < len(turns["game"])
        for name in ("game", "seat", "card"):
            decisions[name] = turns[name][rows[order]]
        return decisions, rows[order]

    def _play(self, decisions: np.ndarray) -> Boards:
        counts = np.zeros(np.count_nonzero(decisions["opens_turn"]), np.int64)
        cards = np.empty(len(counts) * int(self.setups[0].cards), PLACED_CARD)
        records = (self.states.dtype, self.setups.dtype)
        list_cards = code_address(self.reader.list_cards, *records, BOARD)
        read_move = code_address(self.reader.read_move, *records, DECISION, BOARD)
        board = np.zeros(1, BOARD)
        if not _replay(self.states, self.setups, board, list_cards, read_move, self.seed, decisions, cards, counts):
            raise LogMismatch
        return Boards(cards[: counts.sum()].copy(), counts)

    def boards(self, tables: Mapping[str, Columns]) -> Boards:
        """For every turn of these tables, which hold whole games."""
        return self._play(self._decisions(tables)[0])

    def position(self, tables: Mapping[str, Columns], turn: int) -> Position:
        """Before a turn of the one game in these tables."""
        decisions, rows = self._decisions(tables)
        may_run_rules = all(file.trusted for file in self.config.rule_files)
        if may_run_rules:
            self.setups = self.config.setup
        self.states = Position.dealt(self.config, self.seed, int(decisions["game"][0])).states
        self._play(decisions[rows < turn - 1])
        if not may_run_rules:
            self._restore_rounds(self.states[0], tables["seats"])
        return Position(self.config, self.states)

    def _restore_rounds(self, state: Record, seats: Columns) -> None:
        finished, state.round_index, state.rounds_won = int(state.round_index), 0, 0
        for number in range(1, finished + 1):
            winners = sum(1 << seat for seat, share in enumerate(seats[f"round_win_{number}"]) if share)
            results = seats[f"round_{self.config.game.standing.column}_{number}"]
            self.reader.restore_round(state, self.setups[0], results.tolist(), winners)
            state.round_index += 1
