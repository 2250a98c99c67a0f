"""Greek Salad's side of the game contract."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from saladlab.engine.columns import unplayed_rounds
from saladlab.engine.deck import CardDial
from saladlab.engine.features import Feature
from saladlab.engine.game import CardValuing, Columns, Config, Records, Standing
from saladlab.engine.hooks import implement
from saladlab.engine.jit import Record
from saladlab.engine.rounds import total_result
from saladlab.games.decks import SheetGame
from saladlab.games.greek_salad.advice.coach import GreekSaladCoach
from saladlab.games.greek_salad.bots import reward
from saladlab.games.greek_salad.bots.evaluators import EVALUATORS
from saladlab.games.greek_salad.cards.deck import LAYOUT, GreekSaladDeck, SaladCard, deck_from_sheet
from saladlab.games.greek_salad.cards.edits import amount_dials, copies_dials, effect_dials
from saladlab.games.greek_salad.experiments.experimenter import GreekSaladExperimenter
from saladlab.games.greek_salad.io import log, view
from saladlab.games.greek_salad.io.artist import GreekSaladArtist
from saladlab.games.greek_salad.io.board import GreekSaladBoardReader
from saladlab.games.greek_salad.io.rule_view import rule_view
from saladlab.games.greek_salad.io.terminal import GreekSaladTerminal
from saladlab.games.greek_salad.plans.planbook import GreekSaladPlanbook
from saladlab.games.greek_salad.rules import flow, moves, redeal
from saladlab.games.greek_salad.rules.options import PRESETS, GreekSaladRules
from saladlab.games.greek_salad.rules.state import NO_ORDER, ROWS, STATE, Action
from saladlab.games.greek_salad.setup import build_setup, cards_in_play, fit_table
from saladlab.rule_files.program import install
from saladlab.sheets.reader import Sheet

implement(
    STATE,
    flow.deal, flow.make_move, flow.pass_turn, flow.standing,
    moves.legal_moves, moves.count_moves, moves.random_move,
    redeal.resample_hidden,
    reward.past_horizon, reward.reward,
    log.log_before, log.log_after, log.log_end,
)  # fmt: skip


class GreekSalad(SheetGame):
    name = "greek-salad"
    title = "Greek Salad"
    features = frozenset(Feature) - {
        Feature.CARD_TEXTS,
        Feature.RECORDS,
        Feature.END_SCORES,
    }
    rules = GreekSaladRules
    presets = PRESETS
    records = Records(STATE, ROWS)
    standing = Standing("cards_left", "cards left", "cards", sign=-1)
    stalled_rounds_column = "unfinished_rounds"
    valuing = CardValuing(
        by_margin=False,
        least=0.01,
        meaning="Hands are dealt at random. A card's value is how much one copy in the opening hand changes "
        "its owner's chance to win, against the average vegetable card.",
    )
    folder = Path(__file__).parent
    layout = LAYOUT
    evaluators = EVALUATORS
    bot_ladder = ("greedy", "planner")
    coach = GreekSaladCoach()
    experimenter = GreekSaladExperimenter()
    board_reader = GreekSaladBoardReader()
    planbook = GreekSaladPlanbook()
    terminal = GreekSaladTerminal()
    artist = GreekSaladArtist()

    def deck_from_sheet(self, sheet: Sheet, name: str) -> GreekSaladDeck:
        """A deck is still the stand-in while most of its vegetable cards are the stand-in's."""
        deck = deck_from_sheet(sheet, name)
        if sheet.name == str(self.built_in_deck_file):
            return replace(deck, stand_in=True)
        invented = {card.amounts for card in self.built_in_deck.cards}
        copied = [card.amounts in invented for card in deck.cards if card.amounts]
        return replace(deck, stand_in=2 * sum(copied) > len(copied))

    def deck_with_sheet(self, deck: GreekSaladDeck, sheet: Sheet) -> GreekSaladDeck:
        return deck_from_sheet(sheet, deck.name, deck)

    def deck_warnings(self, deck: GreekSaladDeck, rules: GreekSaladRules) -> list[str]:
        cards = cards_in_play(rules, deck)
        vegetables = [card for card in cards if card.kind == "vegetable"]
        directions = 2 if any(card.kind == "bowl" for card in cards) else 1
        fits = np.logical_or.reduce(fit_table(rules, deck, vegetables)[:directions, NO_ORDER])
        np.fill_diagonal(fits, False)
        warnings = [f"No card shows {name}." for name in deck.kinds if not any(card.amount(name) for card in cards)]
        for index, card in enumerate(vegetables):
            if not fits[:, index].any():
                warnings.append(f"{card} can never be played: it fits on no other card.")
            elif not fits[index].any():
                warnings.append(f"Nothing can be played on {card}.")
        return list(dict.fromkeys(warnings))

    def card_dials(self, twins: Sequence[SaladCard], configs: Sequence[Config]) -> list[CardDial]:
        """A house rule that says how many of a special there are overrides the deck, which leaves nothing to edit."""
        if not twins[0].is_special:
            return amount_dials(twins, configs[0].deck)
        if twins[0].effects:
            return [*copies_dials(twins), *effect_dials(twins)]
        is_overridden = any(getattr(config.rules, twins[0].kind) is not None for config in configs)
        return [] if is_overridden else copies_dials(twins)

    def build_setup(self, config: Config) -> np.ndarray:
        return build_setup(config.rules, config.deck, config.players)

    def apply_rule_files(self, config: Config, setups: np.ndarray) -> None:
        install(config, setups, rule_view(config))

    def notes(self, config: Config) -> list[str]:
        rules, notes = config.rules, []
        if rules.tie_break != "shared" and not rules.equal_turns:
            notes.append("tie_break changes nothing without equal_turns, since only one player can go out.")
        if rules.salt_stacks and not (rules.salt_penalty and rules.salt_chain):
            notes.append("salt_stacks changes nothing without both a salt_penalty and salt_chain.")
        return notes

    def typical_turns(self, config: Config) -> float:
        """Wide steps make most cards unplayable, and games then run towards the cap."""
        setup = config.setup[0]
        stuck = (0.45 / max(float(setup.usual_ease), 0.02)) ** 2
        return config.rules.rounds * min(config.rules.max_turns, (8 + float(setup.hand_size.sum())) * max(stuck, 1))

    def labels(self, deck: GreekSaladDeck) -> dict[str, Sequence[str]]:
        orders = view.order_names(deck)
        actions = [action for action in Action if deck.own_specials or action not in (Action.SPECIAL, Action.SKIPPED)]
        return {
            "action": [action.name.lower() for action in actions],
            "start_card": deck.ids,
            "top": deck.ids,
            "order": orders,
            "order_in_force": orders,
            "direction": view.DIRECTIONS,
        }

    def unused_columns(self, rules: Sequence[GreekSaladRules]) -> set[str]:
        rounds = max(each.rounds for each in rules)
        unused = unplayed_rounds(ROWS["seats"], rounds)
        return unused if rounds > 1 else unused | {"round", "unfinished_rounds"}

    def card_uses(self, turns: Columns, cards: Columns, size: int) -> tuple[np.ndarray, np.ndarray]:
        """Plays, out of the times that the card came to a hand."""
        played = turns["card"][(turns["action"] < Action.DRAW) | (turns["action"] == Action.SPECIAL)]
        return np.bincount(played, minlength=size), np.bincount(cards["card"], minlength=size)

    def view(self, config: Config, state: Record) -> view.View:
        return view.view(config, state)

    def describe_move(self, config: Config, state: Record, move: int) -> object:
        return view.describe_move(config, state, move)

    def describe_table(self, config: Config, state: Record) -> list[str]:
        seen = view.view(config, state)
        opening = seen.rounds() if state.round_turn == 0 else []
        return [*opening, seen.table(), view.describe_hand(config, state, state.seat)]

    def describe_effect(self, config: Config, state: Record) -> list[str]:
        return view.describe_draw(config, state)

    def describe_end(self, config: Config, state: Record) -> list[str]:
        hands = [view.describe_hand(config, state, seat) for seat in range(config.players)]
        return [*hands, *view.view(config, state).rounds()]

    def recorded_standings(self, config: Config, state: Record) -> list[int]:
        earlier = int(state.round_index)
        return [total_result(state, seat, earlier) + int(state.hand_size[seat]) for seat in range(config.players)]


GAME = GreekSalad()
