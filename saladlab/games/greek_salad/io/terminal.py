"""Greek Salad's table in the terminal: the top of the salad, with the hand's amounts in columns under it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from saladlab.engine.position import Position
from saladlab.games.greek_salad.cards.deck import SPECIALS, SaladCard
from saladlab.games.greek_salad.io import typed_moves
from saladlab.games.greek_salad.io.typed_moves import moves_with, short_name, what_beats
from saladlab.games.greek_salad.io.view import Move, View, hand_indices
from saladlab.games.terminal import Change, Terminal, caption, rounds_ended, with_round
from saladlab.games.text_layout import GAP, Block, Lines, Need, always, clip_name, cut, flow, labelled, table, wrap
from saladlab.words import listing

LONGEST_NAME = 20
EFFECTS = {
    "salt": "the next player mixes the salad",
    "bowl": "turns more into fewer, or back",
    "chef": "demand or ban an ingredient",
}


class HeldCard(NamedTuple):
    card: SaladCard
    copies: int
    numbers: list[int]  # of the moves that play it

    @property
    def number(self) -> str:
        return "-".join(map(str, dict.fromkeys(self.numbers[:1] + self.numbers[-1:]))) or "-"

    def name(self, whole: bool) -> str:
        words = short_name(self.card) if whole else clip_name(short_name(self.card), LONGEST_NAME)
        return f"{words} x{self.copies}" if self.copies > 1 else words


class GreekSaladTerminal(Terminal):
    help = (
        "Be the first to empty your hand. Play a card by its name (a4, salt) or number.",
        "A card marked - cannot be played now: type its name to hear why.",
        "A chef takes an order (demand feta, ban olive), and a swap takes a seat.",
        "Where they are allowed, you can also type draw, mix, pass or keep.",
    )

    def status(self, position: Position) -> str:
        return with_round(position, f"draw pile {position.state.draw_size}")

    def blocks(self, position: Position, width: int) -> list[Block]:
        view, kinds, hand = position.view(), position.config.deck.kinds, _hand(position)
        demands = wrap(_demands(view, kinds), width)
        return [
            always(_seats(view, width)),
            GAP,
            _vegetables(view, [held for held in hand if not held.card.is_special], kinds, width),
            _specials([held for held in hand if held.card.is_special], width),
            GAP,
            [(Need.LEAST, cut(demands, 3, width)), (Need.CHOICES, demands)],
        ]

    def prompt(self, position: Position) -> str:
        return typed_moves.prompt(position)

    def move_meant(self, position: Position, typed: str) -> Move | None:
        return typed_moves.read_move(position, typed)

    def tell(self, move: Move, briefly: bool) -> str:
        if move.action == "keep":  # or it would give away that the card drawn could be played
            return ""
        if briefly and move.card:
            return f"{move.card.id} on seat {move.rival}" if move.rival else move.card.id
        return str(move).removeprefix("play ") if briefly else str(move)

    def news(self, changes: Sequence[Change], seat: int) -> list[str]:
        now, lines = changes[-1][-1], []
        for index in rounds_ended(changes):
            left = listing(cards[index] for cards in now.view().round_cards_left)
            lines.append(f"Round {index + 1} is over. The seats had {left} cards left.")
        gained: set[int] = set()
        for before, _, after in changes if not lines else ():
            gained |= set(hand_indices(after.state, seat - 1)) - set(hand_indices(before.state, seat - 1))
        if kept := sorted(gained.intersection(hand_indices(now.state, seat - 1))):
            cards = [now.config.deck.catalogue[label] for label in now.config.setup["label"][0, kept]]
            lines.append(f"New in your hand: {', '.join(map(short_name, cards))}.")
        return lines


def _hand(position: Position) -> list[HeldCard]:
    """Each distinct card. Copies of a vegetable have a move each, and the first will do."""
    moves, hand = position.moves(), position.view().hand
    copies, held = Counter(map(short_name, hand)), []
    for name, card in {short_name(card): card for card in hand}.items():
        own = moves_with(card, moves)
        held.append(HeldCard(card, copies[name], sorted({moves.index(move) + 1 for move in own})))
    return held


def _seats(view: View, width: int) -> Lines:
    def line(label: str, figures: Sequence[str]) -> Lines:
        seats = [f"{'you' if seat == view.seat else f'seat {seat}'} {each}" for seat, each in enumerate(figures, 1)]
        return labelled(label, seats, width)

    sizes = [f"have {size}" if seat == view.seat else f"has {size}" for seat, size in enumerate(view.hand_sizes, 1)]
    for seat in view.skipped:
        sizes[seat - 1] += " (loses a turn)"
    if view.reversed and len(sizes) > 2:
        sizes[view.next_seat - 1] += " (next: play is reversed)"
    lines = line("Cards", sizes)
    if view.round > 1:
        rounds = zip(view.round_wins, view.round_cards_left, strict=True)
        lines += line("Rounds (cards left)", [f"won {sum(wins):.3g} ({sum(cards)})" for wins, cards in rounds])
    return lines


def _demands(view: View, kinds: Sequence[str]) -> str:
    sentences = ["This is the last lap."] if view.rules.equal_turns and 0 in view.hand_sizes else []
    if view.salted:
        penalty = view.rules.salt_penalty * (view.salts if view.rules.salt_stacks else 1)
        mix = f"mix it and draw {penalty}" if penalty else "mix it"
        sentences.append(f"The salad is salted: {mix}{', or pass the salt on' * view.rules.salt_chain}.")
    if view.order:
        sentences.append(f"The chef {view.order.replace(' ', 's ', 1)}.")
    if view.salted:
        return " ".join([*sentences, f"After that, play {view.direction}."])
    needed = what_beats(view, kinds) or "no amount can beat the salad"
    return " ".join([*sentences, f"Play {view.direction}: {needed}."])


def _vegetables(view: View, hand: Sequence[HeldCard], kinds: Sequence[str], width: int) -> Block:
    playable, others = [held for held in hand if held.numbers], [held for held in hand if not held.numbers]

    def columns(cards: Sequence[HeldCard], whole: bool = False) -> Lines:
        def row(label: str, held: HeldCard) -> list[str]:
            own = held.card.name if whole and held.card.name != held.card.id else ""
            name = f"{held.name(whole)} {own}".strip()
            return [label, name, *(str(held.card.amount(kind) or ".") for kind in kinds)]

        rows = [["", "", *kinds], row("Salad:", HeldCard(view.top, 1, []))]
        rows += [["Yours:", "", *[""] * len(kinds)]] if cards else []
        return table([*rows, *(row(f"{held.number:>6}", held) for held in cards)], width, labels=2, whole=whole)

    def named(label: str, cards: Sequence[HeldCard]) -> Lines:
        names = [f"{held.number} {held.name(False)}".removeprefix("- ") for held in cards]
        return labelled(label, names, width)

    stuck = named("Cannot be played", others)
    return [
        (Need.LEAST, [*columns([]), *cut(named("Yours", playable), 3, width), *cut(stuck, 1, width)]),
        *(
            (Need.CHOICES, [*columns(playable[:count]), *named("Also", playable[count:]), *cut(stuck, 2, width)])
            for count in sorted({*range(0, len(playable), 3), len(playable)})
        ),
        (Need.CONTEXT, columns(hand)),
        (Need.DETAIL, columns(hand, whole=True)),
    ]


def _specials(hand: Sequence[HeldCard], width: int) -> Block:
    def explained(held: HeldCard) -> str:
        effect = EFFECTS[held.card.kind] if held.card.kind in SPECIALS else caption(held.card)
        return f"{held.number:>6}  {held.name(True)}: {effect.removeprefix(f'{held.card.id}: ')}"

    names = flow([f"{held.number:>{0 if index else 6}}  {held.name(False)}" for index, held in enumerate(hand)], width)
    listed = [line for held in hand for line in wrap(explained(held), width, 10)]
    is_familiar = all(held.card.kind in SPECIALS for held in hand)
    return [
        (Need.LEAST, cut(names, 2, width)),
        (Need.CHOICES, names),
        (Need.DETAIL if is_familiar else Need.CONTEXT, listed),
    ]
