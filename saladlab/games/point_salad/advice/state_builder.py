"""Turning what a position file says into a whole state."""

import math
import random
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from saladlab.bots.advice.typed import TypedPosition
from saladlab.engine.contract import Outcome
from saladlab.engine.game import Config
from saladlab.engine.position import Position
from saladlab.engine.rounds import all_seats, best_of, move_to_next_round, record_round
from saladlab.errors import InputError
from saladlab.games.fields import read_number, read_rounds, read_seat, read_truth
from saladlab.games.point_salad.advice.consistency import buried_kinds, cards_in_round, check_hands, check_piles
from saladlab.games.point_salad.advice.parser import PositionParser
from saladlab.games.point_salad.rules.flow import add_point_card, add_vegetable, cards_kept_of, next_seat
from saladlab.games.point_salad.rules.market import find_stocked_piles
from saladlab.games.point_salad.rules.scoring import FAR
from saladlab.games.point_salad.rules.state import NO_CARD, STATE
from saladlab.words import listing

UNEVEN_TURNS = 2  # snake order lets one seat get so far ahead of another


def likely_turns(config: Config, state: Any) -> list[int]:
    """How many turns each seat has begun in this round, to judge by what it holds."""
    setup, turns = config.setup[0], []
    for seat in range(config.players):
        waiting = state.dealt_wilds[seat] + (state.unnamed if seat == state.seat else 0)
        vegetables = int(state.vegetables[seat, : setup.kinds].sum() + waiting - setup.starting_vegetables[seat])
        cards = int(state.hand_size[seat] - setup.starting_cards[seat])
        turns.append(max(math.ceil(vegetables / setup.take_size) + cards, 0))
    return turns


def seat_at(config: Config, state: Any, round_turn: int) -> int:
    return int(next_seat(state, config.setup[0], round_turn - int(state.round_turn)))


def likely_round_turn(config: Config, state: Any) -> int:
    """Of the turns that fall to the mover, the nearest to what the players hold."""
    guess = sum(likely_turns(config, state)) - int(state.mid_turn)
    nearby = range(guess + 2 * config.players, -1, -1)
    return min(
        (turn for turn in nearby if seat_at(config, state, turn) == state.seat), key=lambda turn: abs(turn - guess)
    )


class StateBuilder:
    """Builds a state from a file's fields, and deals at random the cards under the pile tops."""

    def __init__(self, config: Config, fields: Mapping[str, Any], seed: int) -> None:
        self.config = config
        self.fields = fields
        self.seed = seed
        self.setup = config.setup[0]
        self.parsed = PositionParser(config, fields)
        self.states = np.zeros(1, STATE)
        self.state = self.states[0]

    def position(self) -> TypedPosition:
        self.state.outcome = Outcome.PLAYING
        self.state.seat = read_seat("to_move", self.fields["to_move"], self.config.players)
        self._record_rounds()
        buried, remarks = buried_kinds(self.parsed, self.setup, int(self.state.box_used))
        check_piles(self.parsed, self.setup)
        check_hands(self.parsed, self.setup)
        self._give_holdings()
        self._lay_table(buried)
        self._open_turn()
        if not self.state.cards_left and not self.state.mid_turn:
            raise InputError("the piles and the market are empty, so play is over. `saladlab score` counts the points.")
        self._count_turns()
        self._check_lap()
        states = Position(self.config, self.states).redealt(self.seed).states
        return TypedPosition(self.config, states, [*remarks, *self._remarks_on_turns()])

    def _record_rounds(self) -> None:
        state, setup, players = self.state, self.setup, self.config.players
        typed = [holding.round_scores for holding in self.parsed.holdings]
        rounds = read_rounds("round_scores", typed, int(setup.rounds), -FAR, FAR)
        state.banked[:players] = np.sum(rounds, axis=0) if rounds else setup.seat_bonus[:players]
        for scores in rounds:
            state.round_results[state.round_index, :players] = state.rank[:players] = scores
            record_round(state, setup, best_of(state, setup, all_seats(setup)))
            move_to_next_round(state, setup)
        in_deck = np.diff(setup.kind_start).tolist()
        kept = [int(cards_kept_of(setup, kind)) for kind in range(len(self.parsed.kinds))]
        rounds_in_deck = min(in_deck[kind] // count for kind, count in enumerate(kept) if count)
        state.box_used = len(rounds) % rounds_in_deck + 1

    def _give_holdings(self) -> None:
        for seat, holding in enumerate(self.parsed.holdings):
            for shown in holding.cards:
                add_point_card(self.state, self.setup, seat, shown.card)
            for kind, count in (holding.vegetables + holding.wilds).items():
                add_vegetable(self.state, seat, kind, count)
            self.state.dealt_wilds[seat] = holding.unnamed

    def _lay_table(self, buried: Counter[int]) -> None:
        """Lay out the market and piles. Cards under the tops are dealt later, from `supply` and `seen`."""
        state, parsed, vegetable = self.state, self.parsed, self.setup.vegetable
        for shown in [*parsed.face_up, *parsed.seen]:
            state.seen[shown.card] = 1
        unseen = [card for card in range(self.setup.cards) if not state.seen[card]]
        for_market = [*(shown.card for shown in parsed.seen), *unseen]
        state.market[:] = NO_CARD
        for slot, kind in enumerate(kind for column in parsed.market for kind in column):
            if kind is not None:
                state.market[slot] = self._take_card(for_market, kind)
                state.filled |= 1 << slot
                state.supply[kind] += 1
        place = 0
        for index, pile in enumerate(parsed.piles):
            state.pile_top[index], state.pile_end[index] = place, place + pile.size
            if pile.top:
                state.stock[place] = pile.top.card
                state.supply[vegetable[pile.top.card]] += 1
            place += pile.size
        left = [card for card in for_market if not state.seen[card]]
        for kind in random.Random(self.seed).sample([*buried.elements()], place - len(parsed.tops)):
            self._take_card(left, kind)
            state.supply[kind] += 1
        state.cards_left = state.supply.sum()
        find_stocked_piles(state)

    def _take_card(self, cards: list[int], kind: int) -> int:
        for card in cards:
            if self.setup.vegetable[card] == kind:
                cards.remove(card)
                return card
        raise InputError(f"there is more {self.parsed.kinds[kind]} than the deck has, counting point cards' backs.")

    def _open_turn(self) -> None:
        state, seat = self.state, self.state.seat
        if read_truth("taken", self.fields.get("taken", False)):
            state.mid_turn = 1
            state.unnamed, state.dealt_wilds[seat] = state.dealt_wilds[seat], 0
            if not state.unnamed and not (self.setup.flip and state.hand_size[seat]):
                raise InputError(
                    f"taken is true, but seat {seat + 1} has nothing left to decide: no wild card to name, and no "
                    "card that the rules let it flip. Give the next seat as to_move."
                )
        for owner in range(self.config.players):
            if state.dealt_wilds[owner] > self.setup.starting_vegetables[owner]:
                raise InputError(
                    f"seat {owner + 1} has a wild card unnamed, but one is named in the turn that it is taken. "
                    "Give it under wilds or, if that turn is now, add taken = true."
                )

    def _count_turns(self) -> None:
        state, config = self.state, self.config
        if "turn" in self.fields:
            round_turn = read_number("turn", self.fields["turn"], 1, cards_in_round(self.setup)) - 1
            if (seat := seat_at(config, state, round_turn)) != state.seat:
                raise InputError(f"turn {round_turn + 1} is seat {seat + 1}'s, but to_move is {state.seat + 1}.")
        else:
            round_turn = likely_round_turn(config, state)
        earlier = int(state.round_index * config.game.typical_turns(config) / self.setup.rounds)
        state.turns_taken[: config.players] = earlier // config.players
        for turn in range(round_turn):
            seat = seat_at(config, state, turn)
            state.turns_taken[seat] += 1
            state.last_turn[seat] = earlier + turn + 1
        state.round_turn = round_turn
        state.lap_turn = round_turn % config.players
        state.turn = earlier + round_turn

    def _check_lap(self) -> None:
        state, setup = self.state, self.setup
        opens_lap = not state.lap_turn and not state.mid_turn
        if setup.equal_turns and opens_lap and state.cards_left < setup.take_size * setup.players:
            raise InputError("too few cards are left for another lap, so with equal_turns play is over.")

    def _remarks_on_turns(self) -> list[str]:
        """Warn if the holdings suggest very uneven turns. It is no error, as flips and short takes blur the count."""
        turns, rules = likely_turns(self.config, self.state), self.config.rules
        if rules.flip != "off" or rules.take_fewer or self.config.rule_files or max(turns) - min(turns) <= UNEVEN_TURNS:
            return []
        return [f"By what they hold, the seats have had {listing(turns)} turns. Check that each has its own cards."]
