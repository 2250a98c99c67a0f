"""Turning what a position file says into whole states."""

import random
from collections.abc import Mapping
from typing import Any

import numpy as np

from saladlab.bots.advice.typed import TypedPosition
from saladlab.engine.contract import Outcome
from saladlab.engine.game import Config
from saladlab.engine.rounds import move_to_next_round, record_round
from saladlab.errors import InputError, located, pick
from saladlab.games.decks import singular
from saladlab.games.fields import is_blank, read_list, read_number, read_rounds, read_seat
from saladlab.games.greek_salad.advice.card_pool import CardPool
from saladlab.games.greek_salad.io.view import DIRECTIONS, order_names
from saladlab.games.greek_salad.rules.effects import BY_NAME
from saladlab.games.greek_salad.rules.flow import can_play
from saladlab.games.greek_salad.rules.moves import can_draw
from saladlab.games.greek_salad.rules.piles import add_to_salad, give
from saladlab.games.greek_salad.rules.seats import places_between, seat_at
from saladlab.games.greek_salad.rules.state import NO_CARD, NO_ORDER, STATE
from saladlab.limits import MAX_CARDS, MAX_KINDS, MAX_POINTS
from saladlab.words import counted, plain, shorten, truth

GUESSES = 128  # at which of the unseen cards have been played, where the mover does not remember
ORDER_VERBS = {"demand": "demand", "ban": "ban", "no": "ban"}
DIRECTION_WORDS = {"less": "fewer", "up": "more", "down": "fewer"}


class StateBuilder:
    """Builds a state from a file's fields, and deals at random the cards that the file does not place."""

    def __init__(self, config: Config, fields: Mapping[str, Any], seed: int) -> None:
        self.config = config
        self.rules = config.rules
        self.fields = fields
        self.random = random.Random(seed)
        self.setup = config.setup[0]
        self.states = np.zeros(1, STATE)
        self.state = self.states[0]
        self.state.seat = read_seat("to_move", fields.get("to_move", 1), config.players)
        self.sizes = [read_number("hand_sizes", size, 0, MAX_CARDS) for size in fields["hand_sizes"]]
        self.pool = CardPool(config)
        self.effects = {name for card in config.deck.own_specials for name, _ in card.effects}
        with located("top"):
            self.top = self.pool.take(fields["top"])
        self.hand = self.pool.take_all("hand", fields["hand"])
        self.played = self.pool.take_all("played", fields.get("played", []), but_for=self.top)

    def position(self) -> TypedPosition:
        if self.top >= self.setup.vegetables:
            raise InputError("top is the salad's top card, which is a vegetable. Specials go on a pile of their own.")
        self.state.outcome = Outcome.PLAYING
        self.state.played = NO_CARD
        self.state.start_card = self.top
        self._give_hand()
        self._record_rounds()
        self._set_effects()
        self._set_turn_order()
        forgotten = self._count_forgotten()
        self._count_turns(1 + len(self.played) + forgotten)
        self._note_finishers()
        guesses = np.repeat(self.states, GUESSES if forgotten else 1)
        for guess in guesses:
            self._place_cards(guess, forgotten)
            self._open_turn(guess)
        remark = (
            f"{counted(forgotten, 'played card')} not listed under played: any unseen card may be among them."
            if "draw_pile" in self.fields
            else f"Without draw_pile, the {counted(forgotten, 'card')} that must have been played but are not listed "
            "under played are taken to be all."
        )
        return TypedPosition(self.config, guesses, [remark] if forgotten else [])

    def _give_hand(self) -> None:
        seat = int(self.state.seat)
        if len(self.hand) != self.sizes[seat]:
            raise InputError(
                f"hand has {counted(len(self.hand), 'card')}, but hand_sizes gives {self.sizes[seat]} for seat "
                f"{seat + 1}, which is to move. Correct one of them, or to_move."
            )
        for card in self.hand:
            give(self.state, self.setup, seat, card)

    def _record_rounds(self) -> None:
        players, name = self.config.players, "round_cards_left"
        typed = read_list(name, self.fields.get(name, [[]] * players), "[[0, 2], [3, 0]]")
        if len(typed) != players:
            raise InputError(f"{name} needs a list for each of the {players} seats.")
        for cards_left in read_rounds(name, typed, self.rules.rounds, 0, MAX_CARDS):
            self.state.round_results[self.state.round_index, :players] = cards_left
            record_round(self.state, self.setup, sum(1 << seat for seat, cards in enumerate(cards_left) if not cards))
            move_to_next_round(self.state, self.setup)

    def _read_order(self) -> int:
        if is_blank(self.fields.get("order")):
            return NO_ORDER
        typed = plain(str(self.fields["order"]))
        verb, _, word = typed.replace(":", " ").partition(" ")
        if verb not in ORDER_VERBS or not word:
            example = self.config.deck.kinds[0]
            raise InputError(f'order takes "demand {example}", "ban {example}" or "", not \'{shorten(typed)}\'.')
        with located("order"):
            name = pick("ingredient", singular(word, self.config.deck.kinds), self.config.deck.kinds)
        return order_names(self.config.deck).index(f"{ORDER_VERBS[verb]} {name}")

    def _set_effects(self) -> None:
        state = self.state
        direction = plain(str(self.fields.get("direction", DIRECTIONS[0])))
        state.fewer = DIRECTIONS.index(pick("direction", DIRECTION_WORDS.get(direction, direction), DIRECTIONS))
        state.order = self._read_order()
        salted = self.fields.get("salted", False)
        longest_chain = MAX_CARDS if self.rules.salt_chain else 1
        state.salts = read_number("salted", salted, 0, longest_chain) if truth(salted) is None else truth(salted)
        state.salted = state.salts > 0
        if state.salted and state.order != NO_ORDER:
            raise InputError("salt ends a chef's order, so salted and order cannot both hold.")
        if state.fewer and not any(card.kind == "bowl" for card in self.pool.cards):
            raise InputError("direction is fewer, but there is no bowl in the game to turn it.")
        self._put_on_top("salted", "salt", int(state.salts))
        self._put_on_top("order", "chef", int(state.order != NO_ORDER))

    def _set_turn_order(self) -> None:
        players, is_reversed = self.config.players, truth(self.fields.get("reversed", False))
        if is_reversed is None:
            raise InputError(f"reversed takes true or false, not '{shorten(str(self.fields['reversed']))}'.")
        self.state.reversed = is_reversed and players > 2
        for seat in read_list("skipped", self.fields.get("skipped", []), "[3]"):
            self.state.skipped |= 1 << read_seat("skipped", seat, players)
        for key, effect in (("reversed", "reverse"), ("skipped", "skip")):
            if self.state[key] and effect not in self.effects:
                raise InputError(f"{key} is given, but no card in the game has the effect '{effect}'.")

    def _put_on_top(self, key: str, special: str, count: int) -> None:
        """The specials whose effect is in force were played last, whether or not they are listed."""
        listed = [card for card in self.played if self.pool.cards[card].kind == special]
        for _ in range(count):
            if listed:
                self.played.remove(listed[-1])
            with located(f"{key} needs a played {special}, but"):
                self.played.append(listed.pop() if listed else self.pool.take(special))

    def _count_forgotten(self) -> int:
        """How many cards must have been played although the file does not name them."""
        spare = len(self.pool.left) - (sum(self.sizes) - len(self.hand))
        if spare < 0:
            raise InputError(
                f"the hands hold {sum(self.sizes)} cards and {1 + len(self.played)} have been played, "
                f"but the deck has only {self.setup.cards}."
            )
        if "draw_pile" in self.fields:
            return spare - read_number("draw_pile", self.fields["draw_pile"], 0, spare)
        shed = np.maximum(self.setup.hand_size[: len(self.sizes)] - self.sizes, 0).sum()
        return min(max(int(shed) - len(self.played), 0), spare)

    def _count_turns(self, cards_played: int) -> None:
        state, players = self.state, self.config.players
        lap_turn = int(state.seat - state.first_seat) % players
        if "turn" in self.fields:
            round_turn = read_number("turn", self.fields["turn"], 1, self.rules.max_turns + players) - 1
        else:
            laps = min(cards_played - 1, self.rules.max_turns - 1 - lap_turn) // players
            round_turn = lap_turn + players * max(laps, 0)
        if any(BY_NAME[name].changes_turn_order for name in self.effects):
            lap_turn = round_turn % players
        elif round_turn % players != lap_turn:
            seat = (state.first_seat + round_turn) % players
            raise InputError(f"turn {round_turn + 1} is seat {seat + 1}'s, but to_move is {state.seat + 1}.")
        if round_turn >= self.rules.max_turns and all(self.sizes):
            raise InputError(f"play stops after max_turns={self.rules.max_turns}, so it is over.")
        state.lap_turn, state.round_turn = lap_turn, round_turn
        state.turn = round_turn + int(
            state.round_index * self.config.game.typical_turns(self.config) / self.rules.rounds
        )
        state.turns_taken[:players] = state.turn // players
        for before in range(lap_turn):
            state.turns_taken[(state.first_seat + before) % players] += 1
        previous = int(seat_at(state, self.setup, players - 1))
        giver = read_seat("order_by", self.fields.get("order_by", previous + 1), players)
        state.order_ends = state.turn + places_between(state, self.setup, state.seat, giver)

    def _note_finishers(self) -> None:
        state = self.state
        movers_place = places_between(state, self.setup, state.first_seat, state.seat)
        for seat in (seat for seat, size in enumerate(self.sizes) if not size):
            has_moved = places_between(state, self.setup, state.first_seat, seat) < movers_place
            if not (self.rules.equal_turns and has_moved):
                raise InputError(f"seat {seat + 1} has no cards, so it has gone out and play is over.")
            state.finishers |= 1 << seat
        typed = self.fields.get("went_out_on", self.setup.finish[self.top])
        finish = read_number("went_out_on", typed, 0, MAX_KINDS * MAX_POINTS)
        state.best_finish = finish if state.finishers and self.rules.tie_break == "biggest-card" else 0

    def _place_cards(self, state: Any, forgotten: int) -> None:
        unseen = self.random.sample(self.pool.left, len(self.pool.left))
        state.stream = state.deals = np.uint64(self.random.getrandbits(63))
        for card in [*unseen[:forgotten], *self.played, self.top]:
            if card < self.setup.vegetables:
                add_to_salad(state, self.setup, card)
            else:
                state.specials[state.special_size] = card
                state.special_size += 1
        del unseen[:forgotten]
        for seat, size in enumerate(self.sizes):
            while state.hand_size[seat] < size:
                give(state, self.setup, seat, unseen.pop())
        state.draw_size = len(unseen)
        state.draw_pile[: len(unseen)] = unseen

    def _open_turn(self, state: Any) -> None:
        state.passes = read_number("passes", self.fields.get("passes", 0), 0, self.config.players - 1)
        if state.passes and state.draw_size:
            raise InputError("nobody passes while there is a card to draw. Correct passes, or give draw_pile = 0.")
        state.passes = 0 if can_draw(state, self.setup) else state.passes
        held = list(self.hand)
        for typed in read_list("drawn", self.fields.get("drawn", []), '["salt"]'):
            with located("drawn"):
                copies = [card for card in self.pool.matches(typed) if card in held]
            if not copies:
                raise InputError(f"drawn has '{shorten(str(typed))}', which is not in hand. List it there too.")
            held.remove(copies[0])
            state.just_drawn[state.drawn] = copies[0]
            state.drawn += 1
            state.mid_turn = 1
        if state.mid_turn and not (self.rules.play_after_draw and not state.salted and can_play(state, self.setup)):
            raise InputError(
                "no card in drawn may be played under these rules, so the turn has passed to the next seat."
            )
