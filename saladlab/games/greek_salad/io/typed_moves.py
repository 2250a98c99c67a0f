"""Greek Salad's moves as a person types them: `a4`, `salt`, `ban olive`, `swap 3`, `draw`."""

import re
from collections.abc import Sequence

from saladlab.engine.position import Position
from saladlab.errors import InputError
from saladlab.games.greek_salad.cards.deck import SPECIALS, SaladCard
from saladlab.games.greek_salad.io.view import Move, View
from saladlab.games.terminal import did_you_mean, kind_meant
from saladlab.words import listing, plain

WITHOUT_CARD = {"d": "draw", "draw": "draw", "mix": "mix", "p": "pass", "pass": "pass"}
WITHOUT_CARD |= dict.fromkeys(("k", "keep", "n", "no"), "keep")
_ORDER = re.compile(r"(ban|no|demand|must) (.+)")
_RIVAL = re.compile(r"(?:(?:on|with) )?(?:seat )?(\d)")


def short_name(card: SaladCard) -> str:
    return card.kind if card.kind in SPECIALS else card.id


def moves_with(card: SaladCard, moves: Sequence[Move]) -> list[Move]:
    return [move for move in moves if (move.card.id == card.id if move.card else move.action == card.kind != "special")]


def what_beats(view: View, kinds: Sequence[str]) -> str:
    """'3+ tomato or 6+ olive'; or '' where no amount can."""
    verb, _, ordered = (view.order or "").partition(" ")
    on_show = [kind for kind in kinds if view.top.amount(kind) or view.rules.new_ingredients]
    if verb == "demand" and view.rules.chef_strict and view.top.amount(ordered):
        on_show = [ordered]
    amounts = {kind: view.top.amount(kind) for kind in on_show if (verb, ordered) != ("ban", kind)}
    if view.direction == "more":
        return listing((f"{max(amount + view.rules.step, 1)}+ {kind}" for kind, amount in amounts.items()), "or")
    most = {kind: amount - view.rules.step for kind, amount in amounts.items() if amount > view.rules.step}
    return listing((f"{f'1-{amount}' if amount > 1 else 1} {kind}" for kind, amount in most.items()), "or")


def prompt(position: Position) -> str:
    moves, options = position.moves(), []
    if len(moves) == 1 and moves[0].action in (*WITHOUT_CARD, "skipped"):
        cause = "You can play nothing. " if moves[0].action != "skipped" else ""
        return f"{cause}Type 1 (or Enter) to {moves[0]}."
    if plain_moves := [move for move in moves if move.action not in WITHOUT_CARD and not (move.order or move.rival)]:
        move = plain_moves[0]
        name = short_name(move.card) if move.card else move.action
        options.append(f"a card ({name}) or its number" if len(name) > 1 and not name.isdigit() else "a card's number")
    if orders := [move.order for move in moves if move.order]:
        options.append(f"an order ({orders[-1]})")
    if aimed := [move for move in moves if move.card and move.rival]:
        options.append(f"a card and a seat ({aimed[0].card.id} {aimed[0].rival})")
    options += [move.action for move in moves if move.action in WITHOUT_CARD]
    return f"Type {', or '.join(options)}."


def read_move(position: Position, typed: str) -> Move | None:
    """None for words that look like no move at all."""
    view, moves = position.view(), position.moves()
    typed = re.sub("[:,] ?", " ", typed).removeprefix("play ").strip()
    card, rest = _named_card(view.hand, typed)
    if card is None and typed in WITHOUT_CARD:
        if own := [move for move in moves if move.action == WITHOUT_CARD[typed]]:
            return own[0]
        raise InputError(f"You cannot {WITHOUT_CARD[typed]} now. {prompt(position)}")
    if card is None and _ORDER.fullmatch(typed):
        typed = f"chef {typed}"
        card, rest = _named_card(view.hand, typed)
    if card is None:
        if elsewhere := _named_card(position.config.deck.catalogue, typed)[0]:
            raise InputError(f"You hold no {short_name(elsewhere)}. {prompt(position)}")
        if guess := did_you_mean(typed, map(short_name, view.hand)):
            raise InputError(f"You hold no such card.{guess}")
        return None
    if not (own := moves_with(card, moves)):
        raise InputError(f"You cannot play {short_name(card)}: {_obstacle(position, card)}.")
    if own[0].order:
        return _read_order(own, rest, position.config.deck.kinds)
    if own[0].rival:
        return _read_rival(own, rest, card)
    return None if rest else own[0]


def _named_card(cards: Sequence[SaladCard], typed: str) -> tuple[SaladCard | None, str]:
    """The card with which the words begin, and the words after it. An id goes before a name, which may be shared."""
    names = {plain(card.name): card for card in cards if card.name}
    names |= {plain(name): card for card in cards for name in (short_name(card), card.id)}
    for name in sorted(names, key=len, reverse=True):
        if f"{typed} ".startswith(spelt := re.sub("[:,] ?", " ", name) + " "):
            return names[name], typed[len(spelt) :]
    return None, typed


def _read_order(moves: Sequence[Move], typed: str, kinds: Sequence[str]) -> Move:
    if not (found := _ORDER.fullmatch(typed)):
        raise InputError(f"The chef gives an order. Type, for example, demand {kinds[0]} or ban {kinds[-1]}.")
    order = f"{'ban' if found[1] in ('ban', 'no') else 'demand'} {kind_meant(found[2], kinds)}"
    if given := [move for move in moves if move.order == order]:
        return given[0]
    raise InputError(f"The ingredients are {listing(kinds)}.")


def _read_rival(moves: Sequence[Move], typed: str, card: SaladCard) -> Move:
    seat = int(found[1]) if (found := _RIVAL.fullmatch(typed)) else None
    if aimed := [move for move in moves if move.rival == seat or (not typed and len(moves) == 1)]:
        return aimed[0]
    seats = listing(sorted(move.rival or 0 for move in moves), "or")
    raise InputError(f"On which seat: {seats}? Type it after the card, as in {card.id} {moves[0].rival}.")


def _obstacle(position: Position, card: SaladCard) -> str:
    view, state = position.view(), position.state
    verb, _, ordered = (view.order or "").partition(" ")
    labels = position.config.setup["label"][0, state.just_drawn[: state.drawn]]
    if view.seat in view.skipped:
        return "you lose this turn"
    if state.mid_turn and card not in [position.config.deck.catalogue[label] for label in labels]:
        return "only a card that you have just drawn may follow a draw"
    if card.is_special and len(view.hand) == 1 and not view.rules.special_finish:
        return "a special cannot be your last card"
    if view.salted:
        return "the salad is salted, so " + ("mix it or play salt" if view.rules.salt_chain else "you must mix it")
    if verb and (verb == "demand") != bool(card.amount(ordered)):
        return f"the chef {verb}s {ordered}"
    needed = what_beats(view, position.config.deck.kinds)
    return f"to beat the salad it needs {needed}" if needed else "nothing can beat the salad"
