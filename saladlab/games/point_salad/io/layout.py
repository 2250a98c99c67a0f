"""Point Salad's table: the piles above the market, and each seat's vegetables and point cards."""

from collections.abc import Iterator

from saladlab.engine.faces import Icon
from saladlab.engine.position import Position
from saladlab.engine.zones import Prominence, Spot, Zone
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.io.typed_moves import slot_label
from saladlab.games.point_salad.io.view import Move, Player, View
from saladlab.words import counted, listing, shorten

LONGEST_NAME = 24  # letters, under a card
MOST_ROOMY_PILES = 3


def zones(position: Position) -> list[Zone]:
    view: View = position.view()
    rules = view.rules
    remarks = [f"Round {view.round} of {rules.rounds}."] if rules.rounds > 1 else []
    remarks += [f"Every {rules.wild} is wild."] if rules.wild else []
    remarks += [f"The hand limit is {counted(rules.hand_limit, 'point card')}."] if rules.hand_limit else []
    cards_left = int(position.state.cards_left)
    market = Zone(
        tuple(tuple(_column(position, view, pile)) for pile in range(1, rules.piles + 1) if cards_left),
        heading="Piles and market",
        standing=f"{counted(cards_left, 'card')} left",
        remarks=tuple(remarks),
    )
    return [market, *(_holdings(position, player) for player in view.players)]


def places(position: Position, code: int) -> list[str]:
    move: Move = position.describe(code)
    if move.pile:
        return [f"p{move.pile}"]
    if move.card:
        return [_held(position.seat, move.card)]
    return list(map(slot_label, move.slots))


def _held(seat: int, card: PointCard) -> str:
    return f"seat {seat}: {card.id}"


def _named(card: PointCard | None, caption: str) -> str:
    """Sentences call a card by its name, which a small face has no room for."""
    return f"{caption}\n{shorten(card.name, LONGEST_NAME)}" if card and card.name else caption


def _column(position: Position, view: View, pile: int) -> Iterator[Spot]:
    artist, deck = position.config.game.artist, position.config.deck
    offer, size = view.offers[pile - 1], view.pile_sizes[pile - 1]
    gap = " " if view.rules.piles <= MOST_ROOMY_PILES else "\n"
    caption = _named(offer, f"Pile {pile}:{gap}{counted(size, 'card') if size else 'empty'}")
    face = artist.front(offer, deck, view.rules) if offer else None
    yield Spot(face, caption, f"p{pile}", Prominence.LARGE, max(size - 1, 0))
    for row, kind in enumerate(view.market[pile - 1], 1):
        label = slot_label((pile, row))
        yield Spot(artist.vegetable(kind, deck, view.rules) if kind else None, label, label)


def _holdings(position: Position, player: Player) -> Zone:
    config = position.config
    spots = [
        Spot(
            config.game.artist.front(card, config.deck, config.rules),
            _named(card, counted(points, "point")),
            _held(player.seat, card),
        )
        for card, points in zip(player.cards, player.card_scores, strict=True)
    ]
    remarks = [f"{counted(player.unnamed, 'wild card')} to name."] if player.unnamed else []
    if player.round_scores:
        remarks.append(f"Rounds scored {listing(player.round_scores)}, with {sum(player.round_wins):.3g} won.")
    if bonus := player.score - sum(player.card_scores) - sum(player.round_scores[: position.state.round_index]):
        remarks.append(f"Bonus points: {bonus}.")
    return Zone(
        tuple((spot,) for spot in spots),
        player.seat,
        standing=counted(player.score, "point"),
        remarks=tuple(remarks),
        counts=tuple((Icon.of_kind(kind, config.deck), count) for kind, count in player.vegetables.items()),
    )
