"""How each of Point Salad's house rules is offered as a remedy, and said at the table."""

from saladlab.engine.levers import ROUNDS, Lever

MARKET = "market"
TAKING = "taking"
SCORING = "scoring"
HEAD_START = "head start"
POINT_CARDS = "point cards"
DECK_SIZES_TRIED = range(3, 19)  # cards of each vegetable

FLIP = Lever(
    POINT_CARDS,
    {
        "off": "point cards may not be flipped",
        "once": "once a turn you may flip one of your point cards to its vegetable",
        "any": "on your turn you may flip any of your point cards to their vegetables",
    },
)
HAND_LIMIT = Lever(
    POINT_CARDS,
    "take no more point cards once you hold {}",
    values=(3, 4, 5, 6),
    also={"hold as many point cards as you like": lambda _players: None},
)
TIE_BREAK = Lever(
    "tie-break",
    {
        "last-mover": "a tie goes to whoever moved last",
        "later-seat": "a tie goes to the player who started later",
        "most-vegetables": "a tie goes to whoever has the most vegetables",
        "shared": "tied players share the win",
    },
)
EMPTY_PILE = Lever(
    MARKET,
    {
        "split": "when a pile runs out, split the largest to replace it",
        "bottom": "when a pile runs out, refill its column from the bottom of the largest",
        "stay": "when a pile runs out, leave it empty",
    },
)
PILES = Lever(MARKET, "split the deck into {}", "pile")
MARKET_ROWS = Lever(MARKET, "lay out {} below each pile", "vegetable")
TAKE = Lever(TAKING, "when you take from the market, take {}", "vegetable")
TAKE_FEWER = Lever(
    TAKING,
    {True: "you may take fewer vegetables, but at least one", False: "always take the full number of vegetables"},
)
FIRST_TAKE = Lever(
    TAKING,
    "on the very first turn, only {} may be taken",
    "vegetable",
    values=(1, 2),
    also={"the first turn is like any other": lambda _players: None},
)
TURN_ORDER = Lever(
    "turn order",
    {
        "clockwise": "take turns clockwise throughout",
        "snake": "take turns there and back, so that the player at each end goes twice in a row",
        "rotating": "each time everyone has had a turn, the start moves one seat on",
    },
    memory=2,  # the rule, and all game long who is next
)
EQUAL_TURNS = Lever(
    "equal turns",
    {
        True: "stop as soon as everyone has had equal turns and too few cards are left for a full turn each",
        False: "play until the last card is taken",
    },
)
MAJORITY_TIES = Lever(
    SCORING,
    {
        "score": "a most or fewest card scores on a tie",
        "nobody": "a most or fewest card scores nothing on a tie",
        "split": "on a tie, divide a most or fewest card's points by the players tied, rounding down",
    },
)
ZERO_IS_EVEN = Lever(
    SCORING, {True: "none of a vegetable scores as even", False: "none of a vegetable is neither even nor odd"}
)
SEAT_BONUS = Lever("bonus points", "give {}", "bonus point")
STARTING_CARDS = Lever(HEAD_START, "start by dealing {}", "point card")
STARTING_VEGETABLES = Lever(HEAD_START, "at set-up, deal {}", "vegetable")
ROUNDS_WON_BY = Lever(
    ROUNDS.kind,
    {
        "total": "the most points over all rounds wins",
        "most-wins": "whoever wins the most rounds wins the game",
    },
)


def deck_size(per_player: int) -> Lever:
    return Lever(
        "deck size",
        "use {} of each vegetable",
        "card",
        values=DECK_SIZES_TRIED,
        also={f"keep {per_player} cards of each vegetable for each player": lambda _players: None},
    )


WILD = Lever("", "play {} as wild: whoever takes one names the vegetable that it becomes")
BAN = Lever("", "leave these cards out: {}")
