"""Filling in the expert's features for the position that a move would leave."""

from saladlab.bots.learned.network import BATCH, MOST_ROWS, NETWORK, add_position
from saladlab.bots.records import BOT
from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.jit import Record, compiled, inlined, record
from saladlab.engine.pointers import array_at, copy_record, record_at
from saladlab.games.greek_salad.bots.features import CARD, MOST_CARDS, RIVAL, SMALL_HAND, SPECIAL_KINDS, TABLE
from saladlab.games.greek_salad.bots.greedy import plays_card
from saladlab.games.greek_salad.rules.flow import kind_played
from saladlab.games.greek_salad.rules.state import (
    BOWL,
    CHEF,
    DRAW,
    MIX,
    NO_ORDER,
    SALT,
    WORD_BITS,
    WORDS,
    Action,
    ChefLasts,
)

ROWS = BATCH * MOST_ROWS
MIND = record(
    network="i8",
    notebook="i8",
    planner=BOT,
    nudge="f8",
    blank_table=TABLE,
    blank_rival=RIVAL,
    # Sets of cards.
    unseen=("i8", WORDS),
    unseen_vegetables=("i8", WORDS),
    kept=("i8", WORDS),
    replies=("i8", WORDS),
    salad=("i8", WORDS),
    covered=("i8", 2, WORDS),  # the tops that a vegetable kept fits on, in this direction and turned
    covered_twice=("i8", WORDS),
    # After the move.
    top="i8",
    fewer="i8",
    order="i8",
)


@compiled
def size_of(setup: Record, cards: Record) -> int:
    count = 0
    for word in range(setup.words):
        count += bit_count(cards[word])
    return count


@compiled
def fitting(setup: Record, cards: Record, top: int, fewer: int, order: int) -> int:
    """How many of the cards can be played on this top."""
    count = 0
    for word in range(setup.words):
        count += bit_count(cards[word] & setup.playable[word, fewer, order, top])
    return count


@compiled
def tops_for(setup: Record, tops: Record, card: int, fewer: int) -> int:
    """How many of the tops this card can be played on."""
    count = 0
    for word in range(setup.words):
        count += bit_count(tops[word] & setup.sits_on[fewer, word, card])
    return count


@inlined
def fits(setup: Record, card: int, top: int, fewer: int, order: int) -> bool:
    return setup.playable[setup.word[card], fewer, order, top] & setup.bit[card] != 0


@compiled
def note_unseen(state: Record, setup: Record, mind: Record) -> None:
    for word in range(setup.words):
        mind.unseen[word] = ~(state.hand[state.seat, word] | state.in_salad[word])
        mind.unseen_vegetables[word] = mind.unseen[word] & setup.of_kind[Action.VEGETABLE.value, word]
    for place in range(state.special_size):
        card = state.specials[place]
        mind.unseen[setup.word[card]] &= ~setup.bit[card]


@inlined
def order_lapses(state: Record, setup: Record, move: int) -> bool:
    if setup.chef_lasts == ChefLasts.ONE_CARD:
        return move < SALT
    return setup.chef_lasts == ChefLasts.ONE_ROUND and state.turn >= state.order_ends


@inlined
def note_move(state: Record, setup: Record, mind: Record, move: int) -> None:
    mind.top = move if move < SALT else state.top
    mind.fewer = state.fewer ^ (move == BOWL)
    mind.order = state.order
    if move >= CHEF:
        mind.order = move - CHEF
    elif move in (SALT, BOWL) or order_lapses(state, setup, move):
        mind.order = NO_ORDER
    for word in range(setup.words):
        top = setup.bit[mind.top] if setup.word[mind.top] == word else 0
        mind.kept[word] = state.hand[state.seat, word] & setup.of_kind[Action.VEGETABLE.value, word] & ~top
        mind.salad[word] = state.in_salad[word] | top
        mind.replies[word] = mind.unseen_vegetables[word] & setup.playable[word, mind.fewer, mind.order, mind.top]


@inlined
def note_cover(setup: Record, mind: Record) -> None:
    for top_word in range(setup.words):
        once = 0
        twice = 0
        turned = 0
        for word in range(setup.words):
            cards = mind.kept[word]
            while cards:
                card = word * WORD_BITS + lowest_bit(cards)
                cards &= cards - 1
                tops = setup.sits_on[mind.fewer, top_word, card]
                twice |= once & tops
                once |= tops
                turned |= setup.sits_on[1 - mind.fewer, top_word, card]
        mind.covered[0, top_word] = once & mind.unseen_vegetables[top_word]
        mind.covered[1, top_word] = turned & mind.unseen_vegetables[top_word]
        mind.covered_twice[top_word] = twice & mind.unseen_vegetables[top_word]


@inlined
def spread(part: int, whole: int) -> float:
    """A share, from -2 for none to 2 for all."""
    return 4 * part / whole - 2 if whole else 0.0


@compiled
def describe_card(setup: Record, mind: Record, card: int, row: Record) -> None:
    fewer = mind.fewer
    unseen = size_of(setup, mind.unseen_vegetables)
    replies = size_of(setup, mind.replies)
    others = size_of(setup, mind.kept)
    tops = tops_for(setup, mind.unseen_vegetables, card, fewer)
    obeys = mind.order == NO_ORDER or setup.obeys[mind.order, setup.word[card]] & setup.bit[card] != 0
    row.fits = fits(setup, card, mind.top, fewer, mind.order)
    row.fits_turned = fits(setup, card, mind.top, 1 - fewer, NO_ORDER)
    row.fits_freely = fits(setup, card, mind.top, fewer, NO_ORDER)
    row.obeys = 0.0 if obeys else -2.0
    row.ease = spread(tops, unseen)
    row.ease_turned = spread(tops_for(setup, mind.unseen_vegetables, card, 1 - fewer), unseen)
    row.on_reply = spread(tops_for(setup, mind.replies, card, fewer) if obeys else 0, replies)
    row.on_reply_turned = spread(tops_for(setup, mind.replies, card, 1 - fewer), replies)
    row.on_salad = spread(tops_for(setup, mind.salad, card, fewer), size_of(setup, mind.salad))
    row.blocks = spread(fitting(setup, mind.unseen_vegetables, card, fewer, NO_ORDER), unseen)
    row.blocks_turned = spread(fitting(setup, mind.unseen_vegetables, card, 1 - fewer, NO_ORDER), unseen)
    row.leads_to = 2 * fitting(setup, mind.kept, card, fewer, NO_ORDER) / others
    row.follows = 2 * tops_for(setup, mind.kept, card, fewer) / others
    row.sole_cover = 4 * (tops - tops_for(setup, mind.covered_twice, card, fewer)) / max(unseen, 1)


@inlined
def describe_cards(setup: Record, mind: Record, network: Record, position: int) -> None:
    rows = array_at(network.item_code.inputs, CARD, ROWS)
    row = network.items.first[position]
    for word in range(setup.words):
        cards = mind.kept[word]
        while cards and row < network.items.first[position + 1]:
            describe_card(setup, mind, word * WORD_BITS + lowest_bit(cards), rows[row])
            cards &= cards - 1
            row += 1


@compiled
def chance_of_stuck(setup: Record, mind: Record, cards: int) -> float:
    """That a hand of so many unseen cards has no reply."""
    misses = 1 - size_of(setup, mind.replies) / (size_of(setup, mind.unseen_vegetables) + 1)
    stuck = 1.0
    for _ in range(min(cards, 8)):
        stuck *= misses
    return 3 * stuck


@inlined
def describe_rivals(state: Record, setup: Record, mind: Record, network: Record, position: int) -> None:
    rows = array_at(network.other.inputs, RIVAL, ROWS)
    for distance in range(1, setup.players):
        row = rows[network.others.first[position] + distance - 1]
        copy_record(row, mind.blank_rival)
        cards = int(state.hand_size[(state.seat + distance) % setup.players])
        row.cards = min(cards, 12) / 3
        row.threat = 3 / max(cards, 0.5)
        row.stuck = chance_of_stuck(setup, mind, cards)
        row.distance = 2 * distance / setup.players
        row.is_next = distance == 1
        row.is_last = distance == setup.players - 1
        row.later_in_lap = setup.equal_turns and state.lap_turn + distance < setup.players
        if 0 < cards <= SMALL_HAND:
            row.small_hand[cards - 1] = 1.0


@inlined
def describe_specials(state: Record, setup: Record, mind: Record, table: Record, move: int) -> int:
    """Returns how many are kept."""
    kept = 0
    for kind in range(1, SPECIAL_KINDS + 1):
        held = -1 if plays_card(move) and kind_played(move) == kind else 0
        unseen = 0
        for word in range(setup.words):
            held += bit_count(state.hand[state.seat, word] & setup.of_kind[kind, word])
            unseen += bit_count(mind.unseen[word] & setup.of_kind[kind, word])
        table.specials[kind - 1] = min(held, 4)
        table.any_special[kind - 1] = held > 0
        table.unseen_specials[kind - 1] = 10 * unseen / (size_of(setup, mind.unseen_vegetables) + 10)
        kept += held
    return kept


@inlined
def describe_hand(state: Record, setup: Record, mind: Record, table: Record, move: int) -> None:
    vegetables = size_of(setup, mind.kept)
    cards = vegetables + describe_specials(state, setup, mind, table, move)
    unseen = size_of(setup, mind.unseen_vegetables)
    playable = fitting(setup, mind.kept, mind.top, mind.fewer, mind.order)
    answered = 0
    for word in range(setup.words):
        answered += bit_count(mind.covered[0, word] & mind.replies[word])
    table.cards = min(cards, 15) / 2 - 2
    table.vegetables = min(vegetables, 15) / 2 - 2
    table.stranded = vegetables == 0 and cards > 0 and not setup.special_finish
    table.fitting = min(playable, 4) / 2
    table.any_fit = playable > 0
    table.cover = spread(size_of(setup, mind.covered[0]), unseen)
    table.cover_turned = spread(size_of(setup, mind.covered[1]), unseen)
    table.on_reply = spread(answered, size_of(setup, mind.replies))
    if cards < SMALL_HAND:
        table.small_hand[cards] = 1.0
    if vegetables < SMALL_HAND:
        table.few_vegetables[vegetables] = 1.0


@inlined
def describe_table(state: Record, setup: Record, mind: Record, table: Record, move: int) -> None:
    unseen = size_of(setup, mind.unseen_vegetables)
    next_hand = int(state.hand_size[(state.seat + 1) % setup.players])
    table.draws = move == DRAW
    table.mixes = move == MIX
    table.salts = move == SALT
    table.fewer = mind.fewer
    table.demand = mind.order != NO_ORDER and mind.order & 1 == 0
    table.ban = mind.order != NO_ORDER and mind.order & 1 == 1
    table.replies = spread(size_of(setup, mind.replies), unseen)
    table.replies_turned = spread(fitting(setup, mind.unseen_vegetables, mind.top, 1 - mind.fewer, NO_ORDER), unseen)
    table.next_stuck = chance_of_stuck(setup, mind, next_hand)
    table.draw_pile = min(state.draw_size, 20) / 20
    table.salad = 2 / size_of(setup, mind.salad)
    table.even_table = setup.players & 1 == 0
    table.players[min(setup.players, 6) - 2] = 1.0
    if 0 < next_hand <= SMALL_HAND:
        table.next_hand[next_hand - 1] = 1.0


@compiled
def describe(state: Record, setup: Record, mind: Record, move: int) -> None:
    """Add to the network's batch the position that a move would leave."""
    network = record_at(mind.network, NETWORK)
    note_move(state, setup, mind, move)
    note_cover(setup, mind)
    position = add_position(network, min(size_of(setup, mind.kept), MOST_CARDS), setup.players - 1)
    table = array_at(network.table.inputs, TABLE, BATCH)[position]
    copy_record(table, mind.blank_table)
    describe_table(state, setup, mind, table, move)
    describe_hand(state, setup, mind, table, move)
    describe_cards(setup, mind, network, position)
    describe_rivals(state, setup, mind, network, position)
