"""Point Salad's position files."""

from collections import Counter
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from saladlab.bots.advice.typed import PositionForm, TypedPosition, card_namer
from saladlab.engine.game import Config
from saladlab.engine.position import Position
from saladlab.games.fields import read_by_seat
from saladlab.games.point_salad.advice.parser import condition_key
from saladlab.games.point_salad.advice.state_builder import StateBuilder, likely_round_turn
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.io.view import Player, View

KEYS = {
    "to_move": "The seat whose move it is. Seat 1 began the game.",
    "market": 'The vegetables under each pile, upper slot first. An empty slot is "".',
    "piles": "Each top card, by its text or its id, and the pile's size with it. An empty pile is { size = 0 }.",
    "taken": "taken = true once the mover has taken cards, and has yet to flip or to name a wild card.",
    "turn": "turn = 9 gives the turn of this round, where snake or rotating order leaves it in doubt.",
    "seen": 'seen = ["2/carrot"] lists any point cards that you remember being turned into vegetables.',
    "players": "One for each seat, in order. Where the rules call for them, add wilds = { carrot = 1 } for named "
    "wild cards, unnamed = 1 for others, and round_scores = [52, 47] for finished rounds.",
}


class PointSaladForm(PositionForm):
    keys = MappingProxyType(KEYS)
    needed = ("to_move", "market", "piles", "players")

    def player_count(self, fields: Mapping[str, Any]) -> int:
        return len(read_by_seat("players", fields["players"], "[{ vegetables = { carrot = 1 }, cards = [] }, ...]"))

    def read(self, config: Config, fields: Mapping[str, Any], seed: int) -> TypedPosition:
        return StateBuilder(config, fields, seed).position()

    def write(self, position: Position, from_memory: bool = True) -> dict[str, Any]:
        view: View = position.view()
        state = position.state
        name = card_namer(view.deck, lambda card: frozenset(condition_key(card.condition).items()))
        fields: dict[str, Any] = {
            "to_move": view.seat,
            "market": [[kind or "" for kind in column] for column in view.market],
            "piles": [
                {"top": name(top), "size": size} if top else {"size": 0}
                for top, size in zip(view.offers, view.pile_sizes, strict=True)
            ],
        }
        if state.mid_turn:
            fields["taken"] = True
        if state.round_turn != likely_round_turn(position.config, state):
            fields["turn"] = int(state.round_turn) + 1
        face_up = Counter([*filter(None, view.offers), *(card for player in view.players for card in player.cards)])
        if from_memory and (seen := Counter(view.seen) - face_up):
            fields["seen"] = [name(card) for card in seen.elements()]
        wilds = _named_wilds(position, view)
        return fields | {"players": [_player(player, name, wilds) for player in view.players]}


def _named_wilds(position: Position, view: View) -> Counter[str]:
    """How many wild cards were named as each kind: the surplus of that kind over the cards dealt."""
    counts: Counter[str] = Counter()
    for player in view.players:
        counts.update(player.vegetables)
        counts.update(card.vegetable for card in player.cards)
    keep = int(position.config.setup[0].keep)
    supply = zip(view.me.vegetables, position.state.supply.tolist(), strict=False)
    return +Counter({kind: counts[kind] + left - keep for kind, left in supply})


def _player(player: Player, name: Callable[[PointCard], str], wilds: Counter[str]) -> dict[str, Any]:
    """One player's fields. As many of its vegetables as can be are listed as wild, and removed from `wilds`."""
    held = Counter(player.vegetables)
    own_wilds = held & wilds
    wilds -= own_wilds
    fields = {"vegetables": dict(held - own_wilds), "cards": [name(card) for card in player.cards]}
    rarer = {"wilds": dict(own_wilds), "unnamed": player.unnamed, "round_scores": list(player.round_scores)}
    return fields | {key: value for key, value in rarer.items() if value}
