"""Encodes the afterstate of a move, the position that it would leave, as the network's inputs (see features.py)."""

from saladlab.bots.learned.network import BATCH, MOST_ROWS, NETWORK, add_position
from saladlab.bots.records import BOT
from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.jit import Record, compiled, inlined, record
from saladlab.engine.pointers import array_at, copy_record, record_at
from saladlab.games.greek_salad.bots.features import CARD, MOST_CARDS, RIVAL, SMALL_HAND, SPECIAL_KINDS, TABLE
from saladlab.games.greek_salad.bots.race import FORECAST
from saladlab.games.greek_salad.rules.codes import (
    kind_played,
    order_given,
    plays_own_special,
    plays_special,
    plays_vegetable,
)
from saladlab.games.greek_salad.rules.seats import next_seat, places_between, seat_at
from saladlab.games.greek_salad.rules.state import (
    BOWL,
    DRAW,
    FIRST_OWN,
    MIX,
    NO_ORDER,
    SALT,
    WORD_BITS,
    WORDS,
    Action,
    ChefLasts,
)

ROWS = BATCH * MOST_ROWS
WORKSPACE = record(
    network="i8",
    log="i8",
    planner=BOT,
    planner_weight="f8",
    forecast=FORECAST,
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
def find_unseen(state: Record, setup: Record, workspace: Record) -> None:
    for word in range(setup.words):
        workspace.unseen[word] = ~(state.hand[state.seat, word] | state.in_salad[word])
        workspace.unseen_vegetables[word] = workspace.unseen[word] & setup.of_kind[Action.VEGETABLE.value, word]
    for place in range(state.special_size):
        card = state.specials[place]
        workspace.unseen[setup.word[card]] &= ~setup.bit[card]


@inlined
def order_lapses(state: Record, setup: Record, move: int) -> bool:
    if setup.chef_lasts == ChefLasts.ONE_CARD:
        return plays_vegetable(move)
    return setup.chef_lasts == ChefLasts.ONE_ROUND and state.turn >= state.order_ends


@inlined
def find_afterstate(state: Record, setup: Record, workspace: Record, move: int) -> None:
    workspace.top = move if plays_vegetable(move) else state.top
    workspace.fewer = state.fewer ^ (move == BOWL)
    workspace.order = state.order
    if plays_special(move):
        workspace.order = order_given(move)
    elif order_lapses(state, setup, move):
        workspace.order = NO_ORDER
    for word in range(setup.words):
        top = setup.bit[workspace.top] if setup.word[workspace.top] == word else 0
        workspace.kept[word] = state.hand[state.seat, word] & setup.of_kind[Action.VEGETABLE.value, word] & ~top
        workspace.salad[word] = state.in_salad[word] | top
        playable = setup.playable[word, workspace.fewer, workspace.order, workspace.top]
        workspace.replies[word] = workspace.unseen_vegetables[word] & playable


@inlined
def find_cover(setup: Record, workspace: Record) -> None:
    for top_word in range(setup.words):
        once = 0
        twice = 0
        turned = 0
        for word in range(setup.words):
            cards = workspace.kept[word]
            while cards:
                card = word * WORD_BITS + lowest_bit(cards)
                cards &= cards - 1
                tops = setup.sits_on[workspace.fewer, top_word, card]
                twice |= once & tops
                once |= tops
                turned |= setup.sits_on[1 - workspace.fewer, top_word, card]
        workspace.covered[0, top_word] = once & workspace.unseen_vegetables[top_word]
        workspace.covered[1, top_word] = turned & workspace.unseen_vegetables[top_word]
        workspace.covered_twice[top_word] = twice & workspace.unseen_vegetables[top_word]


@inlined
def scaled_share(part: int, whole: int) -> float:
    """A share, from -2 for none to 2 for all."""
    return 4 * part / whole - 2 if whole else 0.0


@compiled
def encode_card(setup: Record, workspace: Record, card: int, row: Record) -> None:
    fewer = workspace.fewer
    unseen = size_of(setup, workspace.unseen_vegetables)
    replies = size_of(setup, workspace.replies)
    others = size_of(setup, workspace.kept)
    tops = tops_for(setup, workspace.unseen_vegetables, card, fewer)
    obeys = workspace.order == NO_ORDER or setup.obeys[workspace.order, setup.word[card]] & setup.bit[card] != 0
    row.fits = fits(setup, card, workspace.top, fewer, workspace.order)
    row.fits_turned = fits(setup, card, workspace.top, 1 - fewer, NO_ORDER)
    row.fits_freely = fits(setup, card, workspace.top, fewer, NO_ORDER)
    row.obeys = 0.0 if obeys else -2.0
    row.ease = scaled_share(tops, unseen)
    row.ease_turned = scaled_share(tops_for(setup, workspace.unseen_vegetables, card, 1 - fewer), unseen)
    row.on_reply = scaled_share(tops_for(setup, workspace.replies, card, fewer) if obeys else 0, replies)
    row.on_reply_turned = scaled_share(tops_for(setup, workspace.replies, card, 1 - fewer), replies)
    row.on_salad = scaled_share(tops_for(setup, workspace.salad, card, fewer), size_of(setup, workspace.salad))
    row.blocks = scaled_share(fitting(setup, workspace.unseen_vegetables, card, fewer, NO_ORDER), unseen)
    row.blocks_turned = scaled_share(fitting(setup, workspace.unseen_vegetables, card, 1 - fewer, NO_ORDER), unseen)
    row.leads_to = 2 * fitting(setup, workspace.kept, card, fewer, NO_ORDER) / others
    row.follows = 2 * tops_for(setup, workspace.kept, card, fewer) / others
    row.sole_cover = 4 * (tops - tops_for(setup, workspace.covered_twice, card, fewer)) / max(unseen, 1)


@inlined
def encode_cards(setup: Record, workspace: Record, network: Record, position: int) -> None:
    rows = array_at(network.item_code.inputs, CARD, ROWS)
    row = network.items.first[position]
    for word in range(setup.words):
        cards = workspace.kept[word]
        while cards and row < network.items.first[position + 1]:
            encode_card(setup, workspace, word * WORD_BITS + lowest_bit(cards), rows[row])
            cards &= cards - 1
            row += 1


@compiled
def chance_of_stuck(setup: Record, workspace: Record, cards: int) -> float:
    """The chance that a hand of so many unseen cards has no reply, times 3 as a feature."""
    misses = 1 - size_of(setup, workspace.replies) / (size_of(setup, workspace.unseen_vegetables) + 1)
    stuck = 1.0
    for _ in range(min(cards, 8)):
        stuck *= misses
    return 3 * stuck


@inlined
def place_in_lap(state: Record, setup: Record) -> int:
    return places_between(state, setup, state.first_seat, state.seat) if setup.own_specials else state.lap_turn


@inlined
def encode_rivals(state: Record, setup: Record, workspace: Record, network: Record, position: int) -> None:
    rows = array_at(network.other.inputs, RIVAL, ROWS)
    for distance in range(1, setup.players):
        row = rows[network.others.first[position] + distance - 1]
        copy_record(row, workspace.blank_rival)
        cards = int(state.hand_size[seat_at(state, setup, distance)])
        row.cards = min(cards, 12) / 3
        row.threat = 3 / max(cards, 0.5)
        row.stuck = chance_of_stuck(setup, workspace, cards)
        row.distance = 2 * distance / setup.players
        row.is_next = distance == 1
        row.is_last = distance == setup.players - 1
        row.later_in_lap = setup.equal_turns and place_in_lap(state, setup) + distance < setup.players
        if 0 < cards <= SMALL_HAND:
            row.small_hand[cards - 1] = 1.0


@compiled
def own_specials_held(state: Record, setup: Record) -> int:
    count = 0
    for kind in range(FIRST_OWN, FIRST_OWN + setup.own_specials):
        for word in range(setup.words):
            count += bit_count(state.hand[state.seat, word] & setup.of_kind[kind, word])
    return count


@inlined
def encode_specials(state: Record, setup: Record, workspace: Record, table: Record, move: int) -> int:
    """Encode the special cards held and unseen, and return how many are held after the move."""
    kept = 0
    for kind in range(1, SPECIAL_KINDS + 1):
        held = -1 if kind_played(move) == kind else 0
        if setup.own_specials and kind == Action.BOWL.value:  # the network knows no other, and this is the plainest
            held += own_specials_held(state, setup) - int(plays_own_special(move))
        unseen = 0
        for word in range(setup.words):
            held += bit_count(state.hand[state.seat, word] & setup.of_kind[kind, word])
            unseen += bit_count(workspace.unseen[word] & setup.of_kind[kind, word])
        table.specials[kind - 1] = min(held, 4)
        table.any_special[kind - 1] = held > 0
        table.unseen_specials[kind - 1] = 10 * unseen / (size_of(setup, workspace.unseen_vegetables) + 10)
        kept += held
    return kept


@inlined
def encode_hand(state: Record, setup: Record, workspace: Record, table: Record, move: int) -> None:
    vegetables = size_of(setup, workspace.kept)
    cards = vegetables + encode_specials(state, setup, workspace, table, move)
    unseen = size_of(setup, workspace.unseen_vegetables)
    playable = fitting(setup, workspace.kept, workspace.top, workspace.fewer, workspace.order)
    answered = 0
    for word in range(setup.words):
        answered += bit_count(workspace.covered[0, word] & workspace.replies[word])
    table.cards = min(cards, 15) / 2 - 2
    table.vegetables = min(vegetables, 15) / 2 - 2
    table.stranded = vegetables == 0 and cards > 0 and not setup.special_finish
    table.fitting = min(playable, 4) / 2
    table.any_fit = playable > 0
    table.cover = scaled_share(size_of(setup, workspace.covered[0]), unseen)
    table.cover_turned = scaled_share(size_of(setup, workspace.covered[1]), unseen)
    table.on_reply = scaled_share(answered, size_of(setup, workspace.replies))
    if cards < SMALL_HAND:
        table.small_hand[cards] = 1.0
    if vegetables < SMALL_HAND:
        table.few_vegetables[vegetables] = 1.0


@inlined
def encode_table(state: Record, setup: Record, workspace: Record, table: Record, move: int) -> None:
    unseen = size_of(setup, workspace.unseen_vegetables)
    next_hand = int(state.hand_size[next_seat(state, setup)])
    table.draws = move == DRAW
    table.mixes = move == MIX
    table.salts = move == SALT
    table.fewer = workspace.fewer
    table.demand = workspace.order != NO_ORDER and workspace.order & 1 == 0
    table.ban = workspace.order != NO_ORDER and workspace.order & 1 == 1
    table.replies = scaled_share(size_of(setup, workspace.replies), unseen)
    replies_turned = fitting(setup, workspace.unseen_vegetables, workspace.top, 1 - workspace.fewer, NO_ORDER)
    table.replies_turned = scaled_share(replies_turned, unseen)
    table.next_stuck = chance_of_stuck(setup, workspace, next_hand)
    table.draw_pile = min(state.draw_size, 20) / 20
    table.salad = 2 / size_of(setup, workspace.salad)
    table.even_table = setup.players & 1 == 0
    table.players[min(setup.players, 6) - 2] = 1.0
    if 0 < next_hand <= SMALL_HAND:
        table.next_hand[next_hand - 1] = 1.0


@compiled
def encode_afterstate(state: Record, setup: Record, workspace: Record, move: int) -> None:
    """Add to the network's batch the position that a move would leave."""
    network = record_at(workspace.network, NETWORK)
    find_afterstate(state, setup, workspace, move)
    find_cover(setup, workspace)
    position = add_position(network, min(size_of(setup, workspace.kept), MOST_CARDS), setup.players - 1)
    table = array_at(network.table.inputs, TABLE, BATCH)[position]
    copy_record(table, workspace.blank_table)
    encode_table(state, setup, workspace, table, move)
    encode_hand(state, setup, workspace, table, move)
    encode_cards(setup, workspace, network, position)
    encode_rivals(state, setup, workspace, network, position)
