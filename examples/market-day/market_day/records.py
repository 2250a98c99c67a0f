"""All that compiled code sees. A card is its place in the setup's arrays."""

from saladlab.plugin import MAX_CARDS, MAX_PLAYERS, SETUP_FIELDS, STATE_FIELDS, record

MOST_VEGETABLES = 8

# What changes in a game. `pile` holds the stall, then the cards dealt or taken so far, then those still face down.
STATE = record(
    **STATE_FIELDS,
    pile=("i2", MAX_CARDS),
    face_down="i8",  # where those begin
    scores=("i4", MAX_PLAYERS),
    baskets=("i2", MAX_PLAYERS, MOST_VEGETABLES),  # how many of each vegetable each seat holds
)
# What does not: the house rules and the deck.
SETUP = record(
    **SETUP_FIELDS,
    stall="i8",
    seat_bonus=("i4", MAX_PLAYERS),
    vegetable=("i2", MAX_CARDS),
    points=("i2", MAX_CARDS),
)
