"""How each of Greek Salad's house rules is offered as a remedy, and said at the table."""

from saladlab.engine.levers import ROUNDS, Lever

DRAWING = "drawing"
MATCHING = "what fits"
SPECIALS = "special cards"
SPECIALS_TRIED = (0, 2, 4, 8, 12)

HAND_SIZE = Lever("hand sizes", "deal {}", "card")
DRAW = Lever(
    DRAWING,
    {
        "forced": "draw only when you cannot play",
        "free": "you may draw instead of playing, unless you are salted",
        "until-playable": "if you cannot play, draw until you hold a card that you could",
    },
)
DRAW_COUNT = Lever(DRAWING, "take {} whenever you draw", "card")
PLAY_AFTER_DRAW = Lever(
    DRAWING, {True: "you may at once play a card that you have just drawn", False: "drawing ends your turn"}
)
RESHUFFLE = Lever(
    DRAWING,
    {
        "both": "when the draw pile runs out, shuffle both played piles into a new one",
        "vegetables": "when the draw pile runs out, shuffle only the vegetables into a new one",
        "none": "when the draw pile runs out, play on without it",
    },
)
STEP = Lever(
    MATCHING,
    "more or fewer means by at least {}",
    values=(1, 2, 3),
    also={"an equal amount counts as both more and fewer": lambda _players: 0},
)
NEW_INGREDIENTS = Lever(
    MATCHING,
    {
        True: "an ingredient that the top card lacks counts as 0 there",
        False: "only ingredients on the top card count",
    },
)
SALT = Lever(SPECIALS, "play with {}", "salt card", SPECIALS_TRIED)
BOWL = Lever(SPECIALS, "play with {}", "bowl card", SPECIALS_TRIED)
CHEF = Lever(SPECIALS, "play with {}", "chef card", SPECIALS_TRIED)
SALT_CHAIN = Lever(SPECIALS, {True: "salt may be answered with salt", False: "salt cannot be answered with salt"})
SALT_PENALTY = Lever(SPECIALS, "whoever mixes the salad draws {}", "card")
SALT_STACKS = Lever(
    SPECIALS,
    {
        True: "whoever mixes draws the penalty once for each salt played in a row",
        False: "whoever mixes draws the penalty only once",
    },
)
CHEF_LASTS = Lever(
    SPECIALS,
    {
        "until-special": "a chef's order lasts until the next special card",
        "one-card": "a chef's order ends with the next vegetable",
        "one-round": "a chef's order ends after its giver's next turn",
    },
)
CHEF_STRICT = Lever(
    SPECIALS,
    {
        True: "more or fewer must hold on the ingredient that the chef demands, if the top card shows it",
        False: "under a chef's order, more or fewer may hold on any ingredient",
    },
)
SPECIAL_FINISH = Lever(
    SPECIALS, {True: "you may go out on a special card", False: "your last card must be a vegetable"}
)
EQUAL_TURNS = Lever(
    "equal turns",
    {
        True: "when someone goes out, play on until everyone has had as many turns",
        False: "the first to go out wins at once",
    },
)
TIE_BREAK = Lever(
    "tie-break",
    {
        "shared": "if several go out, they share the win",
        "biggest-card": "if several go out, the one whose last card has the most ingredients wins",
    },
)
ROUNDS_WON_BY = Lever(
    ROUNDS.kind,
    {
        "most-wins": "whoever wins the most rounds wins the game",
        "fewest-cards": "whoever is left with the fewest cards over all rounds wins",
    },
)
MAX_TURNS = Lever("", "stop a deal after {}", "turn")
