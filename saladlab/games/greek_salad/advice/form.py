"""Greek Salad's position files."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from saladlab.bots.advice.typed import PositionForm, TypedPosition, card_namer
from saladlab.engine.game import Config
from saladlab.engine.position import Position
from saladlab.games.fields import read_by_seat
from saladlab.games.greek_salad.advice.state_builder import StateBuilder
from saladlab.games.greek_salad.io.view import View
from saladlab.games.greek_salad.rules.seats import seat_at

KEYS = {
    "to_move": "The seat whose move it is. Seat 1 began the game.",
    "hand": "Its cards, by their text or their id.",
    "hand_sizes": "How many cards each seat holds, from seat 1.",
    "top": "The salad's top card.",
    "direction": "more, or fewer after a bowl.",
    "order": 'The chef\'s order in force, such as "demand feta" or "ban olive", or "".',
    "salted": "true if the mover must answer salt or mix; for a chain, the number of salts.",
    "reversed": "With specials of your own: reversed = true if play is going down the seats.",
    "skipped": "With specials of your own: skipped = [3] lists the seats that lose their next turn.",
    "draw_pile": "draw_pile = 30 gives the number of cards left to draw. A rough count will do.",
    "played": 'played = ["salt", "a1"] lists whichever cards you remember in the two played piles.',
    "drawn": 'With play_after_draw: drawn = ["salt"] if the mover has just drawn these, and may play one.',
    "order_by": "With chef_lasts = one-round: order_by = 2 if the order is not the previous seat's.",
    "went_out_on": "With tie_break = biggest-card: went_out_on = 7 for the ingredients on the card to beat.",
    "passes": "With nothing to draw: passes = 1 counts the passes in a row so far.",
    "turn": "Near max_turns: turn = 95 gives the turn of this round.",
    "round_cards_left": "With several rounds: round_cards_left = [[0, 2], [3, 0]] by seat, then finished round.",
}


class GreekSaladForm(PositionForm):
    keys = MappingProxyType(KEYS)
    needed = ("hand", "hand_sizes", "top")

    def player_count(self, fields: Mapping[str, Any]) -> int:
        return len(read_by_seat("hand_sizes", fields["hand_sizes"], "[4, 6, 5]"))

    def read(self, config: Config, fields: Mapping[str, Any], seed: int) -> TypedPosition:
        return StateBuilder(config, fields, seed).position()

    def write(self, position: Position, from_memory: bool = True) -> dict[str, Any]:
        view: View = position.view()
        name = card_namer(view.deck, lambda card: card.text)
        fields = {
            "to_move": view.seat,
            "hand": [name(card) for card in view.hand],
            "hand_sizes": list(view.hand_sizes),
            "top": name(view.top),
            "direction": view.direction,
            "order": view.order or "",
            "salted": view.salts if view.salts > 1 else view.salted,
            "draw_pile": view.draw_pile,
        }
        if from_memory:
            fields |= {"played": [name(card) for card in view.played], "turn": int(position.state.round_turn) + 1}
        if position.state.mid_turn:
            labels = position.config.setup[0].label[position.state.just_drawn[: position.state.drawn]]
            fields["drawn"] = [name(position.config.deck.catalogue[label]) for label in labels]
        return fields | _rarer_fields(position, view)


def _rarer_fields(position: Position, view: View) -> dict[str, Any]:
    state, fields = position.state, dict[str, Any]()
    if view.order and view.rules.chef_lasts == "one-round":
        fields["order_by"] = int(seat_at(state, position.config.setup[0], state.order_ends - state.turn)) + 1
    if state.finishers and view.rules.tie_break == "biggest-card":
        fields["went_out_on"] = int(state.best_finish)
    if view.reversed:
        fields["reversed"] = True
    if view.skipped:
        fields["skipped"] = list(view.skipped)
    if state.passes:
        fields["passes"] = int(state.passes)
    if view.round > 1:
        fields["round_cards_left"] = [list(cards) for cards in view.round_cards_left]
    return fields
