"""Point Salad's table in the terminal: the players' counts, their point cards, and the market as it lies."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from saladlab.engine.position import Position
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.io import typed_moves
from saladlab.games.point_salad.io.typed_moves import flip_label, slot_label
from saladlab.games.point_salad.io.view import Move, Player, View
from saladlab.games.terminal import Change, Terminal, caption, rounds_ended, with_round
from saladlab.games.text_layout import (
    GAP,
    Block,
    Lines,
    Need,
    always,
    clip,
    clip_name,
    cut,
    labelled,
    rule,
    side_by_side,
    table,
    wrap,
)
from saladlab.words import counted, listing

WIDEST_PILE = 32
SHORTEST_TEXT = 14
Caption = Callable[[PointCard], str]


class PointSaladTerminal(Terminal):
    help = (
        "Take vegetables by their places (1a 3b) or names, or a pile's point card (p2).",
        "A pile's top card is the next to refill its column, and then shows its back.",
        "The figure after a point card, in brackets, is what it scores now.",
        "Where the rules have the flip, fa turns that card into the vegetable on its back.",
    )

    def status(self, position: Position) -> str:
        return with_round(position, f"{counted(int(position.state.cards_left), 'card')} left")

    def blocks(self, position: Position, width: int) -> list[Block]:
        view, is_mid_turn = position.view(), bool(position.state.mid_turn)
        is_flipping = is_mid_turn and not position.state.unnamed
        market = _market(view, width)
        if is_mid_turn:
            market = [(Need.LEAST, []), *((max(need, Need.CONTEXT), lines) for need, lines in market)]
        cards = [_rivals_cards(view, width), _own_cards(view.me, is_flipping, view.rules.flip != "off", width)]
        return [_counts(view, width), GAP, *cards, always(_house_rules(view, width)), market]

    def prompt(self, position: Position) -> str:
        return typed_moves.prompt(position)

    def move_meant(self, position: Position, typed: str) -> Move | None:
        return typed_moves.read_move(position, typed)

    def default(self, position: Position) -> int | None:
        return position.codes()[0] if position.moves()[0].action == "keep" else super().default(position)

    def tell(self, move: Move, briefly: bool) -> str:
        if move.card and move.action == "point":
            return f"p{move.pile}" if briefly else f'take "{move.card.label}" (p{move.pile})'
        if move.card:
            return "flip" if briefly else f'flip "{move.card.label}" into one {move.card.vegetable}'
        if move.action == "keep":
            return ""
        return ", ".join(move.vegetables) if briefly else str(move)

    def news(self, changes: Sequence[Change], seat: int) -> list[str]:
        players = changes[-1][-1].view().players
        return [
            f"Round {index + 1} is over. The seats scored {listing(each.round_scores[index] for each in players)}."
            for index in rounds_ended(changes)
        ]


def _counts(view: View, width: int) -> Block:
    def row(player: Player) -> list[str]:
        won = [f"{sum(player.round_wins):.3g}"] if view.rules.rounds > 1 else []
        seat = f"{player.seat} you" if player is view.me else str(player.seat)
        counts = [str(count or ".") for count in player.vegetables.values()]
        return [seat, *won, str(player.score), str(len(player.cards)), *counts]

    headings = ["Seat", *["Won"] * (view.rules.rounds > 1), "Score", "Cards", *view.me.vegetables]
    rows = [headings, *map(row, view.players)]
    lines = table(rows, width, labels=1, whole=False)
    whole = table(rows, width, labels=1, whole=True)
    return [(Need.LEAST, [lines[0], lines[view.seat]]), (Need.CHOICES, lines), (Need.DETAIL, whole)]


def _short(card: PointCard) -> str:
    return min(card.own_text, card.text, key=cell_len)


def _scored(player: Player, text: Caption) -> list[str]:
    return [f"{text(card)} ({points})" for card, points in zip(player.cards, player.card_scores, strict=True)]


def _carried(player: Player) -> list[str]:
    points = player.score - sum(player.card_scores)
    return [f"bonuses and earlier rounds ({points})"] if points else []


def _rivals_cards(view: View, width: int) -> Block:
    """Those who play soonest are the last to be left out."""
    in_turn = [*view.players[view.seat :], *view.players[: view.seat - 1]]
    rivals = [rival for rival in in_turn if rival.cards or rival.score]

    def lines(shown: Sequence[Player], text: Caption) -> Lines:
        seated = sorted(shown, key=lambda rival: rival.seat)
        listed = [(f"Seat {rival.seat} has", _scored(rival, text) + _carried(rival)) for rival in seated]
        if listed and len(shown) < len(rivals):
            listed[-1][1].append("v shows the rest")
        return [line for label, items in listed for line in labelled(label, items, width)]

    counts = range(1, len(rivals) + 1)
    some = [(Need.DETAIL if count > 1 else Need.CONTEXT, lines(rivals[:count], _short)) for count in counts]
    return [(Need.LEAST, []), *some, (Need.COMFORT, lines(rivals, caption))]


def _own_cards(me: Player, is_flipping: bool, has_flip: bool, width: int) -> Block:
    def items(text: Caption, with_backs: bool) -> list[str]:
        labels = [f"{flip_label(place)} " if is_flipping else "" for place in range(len(me.cards))]
        backs = [f" -> {card.vegetable}" if with_backs else "" for card in me.cards]
        return [*map("".join, zip(labels, _scored(me, text), backs, strict=True)), *_carried(me)]

    def lines(text: Caption) -> Lines:
        return labelled("You have", items(text, is_flipping), width)

    clipped = lines(lambda card: clip(_short(card), SHORTEST_TEXT))
    heading = "Your point cards (score now)" + " -> vegetable on the back" * has_flip
    listed = [line for item in items(caption, has_flip) for line in wrap(f"  {item}", width, 6)]
    return [
        (Need.LEAST, cut(clipped, 2, width)),
        (Need.CHOICES, clipped),
        (Need.CHOICES, lines(_short)),
        (Need.CONTEXT if is_flipping else Need.DETAIL, lines(caption)),
        (Need.CONTEXT if is_flipping else Need.COMFORT, [*wrap(heading, width), *listed] if me.cards else listed),
    ]


def _house_rules(view: View, width: int) -> Lines:
    notes = [f"Every {view.rules.wild} is wild."] if view.rules.wild else []
    notes += [f"The hand limit is {view.rules.hand_limit}."] if view.rules.hand_limit else []
    notes += [f"You have {view.me.unnamed} to name."] if view.me.unnamed > 1 else []
    return cut(wrap(" ".join(notes), width), 1, width)


def _market(view: View, width: int) -> Block:
    """Each pile's top card over its column of vegetables."""
    inner = min((width - 1) // len(view.offers) - 1, WIDEST_PILE)
    room = inner - 2
    backs = [f"back: {card.vegetable}" if card else "" for card in view.offers]
    if max(map(cell_len, backs)) > inner - 3:
        backs = [back.removeprefix("back: ") for back in backs]

    def border(labels: Sequence[str]) -> str:
        return f"+{'+'.join(rule(label, inner) for label in labels)}+"

    def boxes(cells: Sequence[Lines]) -> Lines:
        return [f"| {line} |" for line in side_by_side(cells, [room] * len(cells), " | ")]

    def drawn(text: Caption, most_lines: int | None) -> Lines:
        faces = [wrap(text(card), room) if card else ["(empty)"] for card in view.offers]
        lines = [border([f"p{pile}, {size} left" for pile, size in enumerate(view.pile_sizes, 1)])]
        lines += [*boxes([cut(face, most_lines or len(face), room) for face in faces]), border(backs)]
        for row, names in enumerate(zip(*view.market, strict=True), 1):
            shown = [clip_name(name or "-", room - 3) if most_lines else name or "-" for name in names]
            lines += boxes([wrap(f"{slot_label((col, row))} {name}", room, 3) for col, name in enumerate(shown, 1)])
        return [*lines, border([""] * len(backs))]

    terse = [(Need.CHOICES, drawn(_short, most)) for most in (2, 3, 5)]
    return [(Need.LEAST, drawn(_short, 1)), *terse, (Need.DETAIL, drawn(caption, None))]
