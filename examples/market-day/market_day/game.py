"""What Market Day declares to saladlab, and how it is set up and shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import Field

from saladlab import plugin
from saladlab.plugin import CardDial, Config, Feature, InputError, Record

from . import hooks
from .cards.deck import LAYOUT, MOST_POINTS, Produce, ProduceDeck, deck_from_sheet
from .greedy import Greedy
from .records import MOST_VEGETABLES, SETUP, STATE

plugin.implement(
    STATE,
    hooks.deal,
    hooks.legal_moves,
    hooks.make_move,
    hooks.pass_turn,
    hooks.standing,
    hooks.resample_hidden,
    hooks.log_before,
)


class HouseRules(plugin.Rules):
    picks: int = Field(6, ge=2, le=8, description="Cards that each player takes.")
    stall: int = Field(3, ge=2, le=4, description="Cards on offer.")
    seat_bonus: tuple[int, ...] = plugin.by_seat((), 0, 20, range(5), "Points that each seat starts with.")


@dataclass
class View(plugin.MoverView):
    stall: list[Produce]
    baskets: list[dict[str, int]]
    scores: list[int]

    def __str__(self) -> str:
        lines = [f"Stall: {', '.join(card.text for card in self.stall)}"]
        for seat, (basket, score) in enumerate(zip(self.baskets, self.scores, strict=True), 1):
            held = ", ".join(f"{count} {vegetable}" for vegetable, count in basket.items() if count)
            lines.append(f"Seat {seat}: {held}; score {score}")
        return "\n".join(lines)


class MarketDay(plugin.SheetGame):
    name = "market-day"
    title = "Market Day"
    features = frozenset({Feature.DECK, Feature.CARD_VALUES, Feature.CARD_EDITS})
    player_counts = range(2, 5)
    records = plugin.Records(STATE)
    rules = HouseRules
    evaluators = {"greedy": Greedy()}
    folder = Path(__file__).parent
    layout = LAYOUT
    valuing = plugin.CardValuing(
        by_margin=True,
        least=0.5,
        meaning="A card's value is how much being dealt it changes its owner's final margin, against the average card.",
    )

    def deck_from_sheet(self, sheet: plugin.Sheet, name: str) -> ProduceDeck:
        return deck_from_sheet(sheet, name)

    def build_setup(self, config: Config) -> np.ndarray:
        """Compiled code checks no bounds, so settings that would overrun an array are refused here."""
        rules, deck, players = config.rules, config.deck, config.players
        turns = players * rules.picks
        setups = plugin.new_setup(config, SETUP, most_turns=turns, most_card_rows=players + turns)
        setup = setups[0]
        if setup.cards < (needed := rules.stall + players + turns):
            raise InputError(f"these rules need {needed} cards, and the deck has {setup.cards}.")
        if len(deck.kinds) > MOST_VEGETABLES:
            raise InputError(f"the deck has {len(deck.kinds)} vegetables; the limit is {MOST_VEGETABLES}.")
        setup.stall = rules.stall
        setup.seat_bonus[:players] = rules.seat_values("seat_bonus", players)
        for place, code in enumerate(setup.label[: setup.cards]):
            setup.vegetable[place] = deck.kinds.index(deck.cards[code].vegetable)
            setup.points[place] = deck.cards[code].points
        return setups

    def view(self, config: Config, state: Record) -> View:
        setup, deck = config.setup[0], config.deck
        stall = [deck.cards[code] for code in setup.label[state.pile[: setup.stall]]]
        baskets = [dict(zip(deck.kinds, row, strict=False)) for row in state.baskets[: config.players].tolist()]
        return View(stall, baskets, state.scores[: config.players].tolist())

    def describe_move(self, config: Config, state: Record, move: int) -> str:
        return f"take card {move + 1}, {self.view(config, state).stall[move].text}"

    def describe_end(self, config: Config, state: Record) -> list[str]:
        return self.describe_table(config, state)[1:]

    def card_dials(self, twins: Sequence[Produce], configs: Sequence[Config]) -> list[CardDial]:
        steps = [step for step in (-2, -1, 1, 2) if 0 <= twins[0].points + step <= MOST_POINTS]
        settings = {step: tuple(card.shifted(step) for card in twins) for step in steps}
        return [CardDial(settings, stride=1, rising=True)]


GAME = MarketDay()
