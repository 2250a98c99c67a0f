"""Greek Salad's table: the salad, the specials in force and the draw pile, and each seat's hand."""

from collections.abc import Iterator

from saladlab.engine.faces import CardFace
from saladlab.engine.position import Position
from saladlab.engine.zones import Prominence, Spot, Zone
from saladlab.games.greek_salad.cards.deck import SaladCard
from saladlab.games.greek_salad.io.view import Move, View, hand_indices
from saladlab.words import counted, listing

SALAD, DRAW_PILE = "salad", "draw pile"


def zones(position: Position, all_hands: bool) -> list[Zone]:
    view: View = position.view()
    rules, seats = view.rules, range(1, position.config.players + 1)
    remarks = [f"Round {view.round} of {rules.rounds}."] if rules.rounds > 1 else []
    remarks += [f"Play is reversed, so seat {view.next_seat} is next."] if view.reversed and not position.over else []
    remarks += ["This is the last lap."] if 0 in view.hand_sizes and not position.over else []
    middle = Zone(tuple((spot,) for spot in _middle(position, view)), heading="Salad", remarks=tuple(remarks))
    return [middle, *(_hand(position, view, seat, all_hands or seat == view.seat) for seat in seats)]


def places(position: Position, code: int) -> list[str]:
    move: Move = position.describe(code)
    elsewhere = {"draw": DRAW_PILE, "mix": SALAD}
    return [elsewhere.get(move.action, _held(position.seat, move.card.id if move.card else move.action))]


def _held(seat: int, name: str) -> str:
    return f"seat {seat}: {name}"


def _front(position: Position, card: SaladCard) -> CardFace:
    return position.config.game.artist.front(card, position.config.deck, position.config.rules)


def _back(position: Position) -> CardFace:
    return position.config.game.artist.back(None, position.config.deck, position.config.rules)


def _middle(position: Position, view: View) -> Iterator[Spot]:
    under = int(position.state.salad_size) - 1
    yield Spot(_front(position, view.top), f"Play {view.direction}", SALAD, Prominence.LARGE, under)
    salted = f"Salted {view.salts} times" if view.rules.salt_stacks and view.salts > 1 else "Salted"
    in_force = {"chef": (view.order or "").capitalize(), "salt": salted if view.salted else ""}
    for kind, caption in in_force.items():
        if caption:
            card = next(card for card in position.config.deck.catalogue if card.kind == kind)
            yield Spot(_front(position, card), caption)
    caption = f"{view.draw_pile or 'None'} to draw"
    yield Spot(_back(position) if view.draw_pile else None, caption, DRAW_PILE, covers=max(view.draw_pile - 1, 0))


def _hand(position: Position, view: View, seat: int, is_shown: bool) -> Zone:
    size = view.hand_sizes[seat - 1]
    spots = _face_up(position, seat) if is_shown else [Spot(_back(position), prominence=Prominence.SMALL)] * size
    remarks = ["Loses its next turn."] if seat in view.skipped else []
    if view.round_cards_left and (cards_left := view.round_cards_left[seat - 1]):
        wins, rounds = sum(view.round_wins[seat - 1]), counted(len(cards_left), "round")
        remarks.append(f"Won {wins:.3g} of {rounds}, with {listing(cards_left)} left in hand.")
    return Zone(tuple((spot,) for spot in spots), seat, standing=counted(size, "card"), remarks=tuple(remarks))


def _face_up(position: Position, seat: int) -> Iterator[Spot]:
    """The cards just drawn come first, since only those may be played. A printed special is played by its kind."""
    state = position.state
    drawn = state.just_drawn[: state.drawn].tolist() if state.mid_turn else []
    catalogue, labels = position.config.deck.catalogue, position.config.setup["label"][0]
    for index in sorted(hand_indices(state, seat - 1), key=lambda index: index not in drawn):
        card = catalogue[labels[index]]
        place = _held(seat, card.id if card.amounts or card.effects else card.kind)
        yield Spot(_front(position, card), "Just drawn" if index in drawn else "", place)
