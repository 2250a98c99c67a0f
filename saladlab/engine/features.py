"""The optional parts of a game. A game lists those that it has in `Game.features`."""

from enum import Enum


class Feature(Enum):
    """Each has the words for it in a refusal, the attribute of `Game` that supplies it, and what to try instead."""

    DECK = ("deck of cards", "read_deck")
    CARD_VALUES = ("measure of a card's value", "valuing")
    CARD_EDITS = ("card edits for the tuner to try", "card_dials")
    CARD_TEXTS = ("card texts to explain", "explain_cards", "`deck export` shows how its cards were read.")
    RULE_FILES = ("support for rule files", "apply_rule_files")
    RECORDS = ("reader of games recorded at a table", "read_record", "Give a run folder, or a file from `play --save`.")
    END_SCORES = ("scores for end positions", "score_position")
    ADVICE = ("expert to give advice", "coach")
    EXPERIMENTS = ("experiments for a guide", "experimenter")
    PLANS = ("plans for its bots to follow", "planbook")
    PICTURES = ("pictures of its cards and table", "artist")
    BOARD = ("list of the cards on its table", "board_reader")

    def __init__(self, words: str, attribute: str, alternative: str = "") -> None:
        self.words = words
        self.attribute = attribute
        self.alternative = alternative
