"""Point Salad's side of the game contract."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from saladlab.engine.columns import unplayed_rounds
from saladlab.engine.contract import NULL
from saladlab.engine.deck import CardDial
from saladlab.engine.features import Feature
from saladlab.engine.game import CardExplained, CardValuing, Columns, Config, ReadRecord, Records, SeatScore, Standing
from saladlab.engine.hooks import implement
from saladlab.engine.jit import Record
from saladlab.engine.position import Position
from saladlab.games.decks import SheetGame
from saladlab.games.point_salad.advice.coach import PointSaladCoach
from saladlab.games.point_salad.bots import reward
from saladlab.games.point_salad.bots.evaluators import EVALUATORS
from saladlab.games.point_salad.cards.deck import PointCard, PointSaladDeck, deck_from_sheet
from saladlab.games.point_salad.cards.edits import outclasses, points_dials
from saladlab.games.point_salad.cards.in_play import cards_scoring_wild, scarcest, wild_kind
from saladlab.games.point_salad.cards.lint import deck_warnings
from saladlab.games.point_salad.cards.shapes import LAYOUT, grid_sheet
from saladlab.games.point_salad.experiments.experimenter import PointSaladExperimenter
from saladlab.games.point_salad.io import end_positions, examples, log, long_turns, recorded, view
from saladlab.games.point_salad.io.artist import PointSaladArtist
from saladlab.games.point_salad.io.board import PointSaladBoardReader
from saladlab.games.point_salad.io.derived import DERIVED_COLUMNS
from saladlab.games.point_salad.io.long_turns import NAMED_COLUMNS, has_long_turns
from saladlab.games.point_salad.io.rule_view import rule_view
from saladlab.games.point_salad.io.terminal import PointSaladTerminal
from saladlab.games.point_salad.plans.planbook import PointSaladPlanbook
from saladlab.games.point_salad.rules import flow, moves, redeal
from saladlab.games.point_salad.rules.options import CARDS_PER_PLAYER, PRESETS, PointSaladRules
from saladlab.games.point_salad.rules.state import OFFER_COLUMNS, ROWS, STATE, TAKEN_COLUMNS, Action
from saladlab.games.point_salad.setup import build_setup
from saladlab.rule_files.program import install
from saladlab.sheets.reader import Grid, Sheet
from saladlab.words import counted

implement(
    STATE,
    flow.deal, flow.make_move, flow.pass_turn,
    moves.legal_moves, moves.count_moves, moves.random_move,
    redeal.resample_hidden,
    reward.past_horizon, reward.reward,
    log.log_before, log.log_after, log.log_end, log.standing,
)  # fmt: skip


class PointSalad(SheetGame):
    name = "point-salad"
    title = "Point Salad"
    other_titles = (
        "274960",
        "Point Salad: Eevee Edition",
        "Punktesalat",
        "Salade 2 Points",
        "Ensalada de Puntos",
        "Salada de Pontos",
        "Sałatka punktowa",
        "ポイントサラダ",
        "포인트 샐러드",
    )
    features = frozenset(Feature)
    rules = PointSaladRules
    presets = PRESETS
    records = Records(STATE, ROWS)
    standing = Standing("score", "score", "points", sign=1)
    tie_column = "tied"
    card_points_column = "points"
    derived_columns = DERIVED_COLUMNS
    valuing = CardValuing(
        by_margin=True,
        least=1.5,
        meaning="Each seat starts with one more random point card. A card's value is how much it changes its "
        "owner's final margin over the rivals' mean, against the average card. It is the value at the opening.",
    )
    folder = Path(__file__).parent
    layout = LAYOUT
    evaluators = EVALUATORS
    bot_ladder = ("greedy", "planner")
    coach = PointSaladCoach()
    experimenter = PointSaladExperimenter()
    board_reader = PointSaladBoardReader()
    planbook = PointSaladPlanbook()
    terminal = PointSaladTerminal()
    artist = PointSaladArtist()

    def deck_from_sheet(self, sheet: Sheet, name: str) -> PointSaladDeck:
        return deck_from_sheet(sheet, name)

    def deck_with_sheet(self, deck: PointSaladDeck, sheet: Sheet) -> PointSaladDeck:
        return deck_from_sheet(sheet, deck.name, deck.cards)

    def sheet_of_other_shape(self, grid: Grid, name: str) -> Sheet | None:
        return grid_sheet(grid, name)

    def deck_warnings(self, deck: PointSaladDeck, rules: PointSaladRules) -> list[str]:
        return deck_warnings(deck, rules)

    def explain_cards(self, deck: PointSaladDeck, rules: PointSaladRules) -> list[CardExplained]:
        return examples.explain_cards(deck, rules)

    def wild_kinds(self, config: Config) -> set[str]:
        wild = wild_kind(config.rules, config.deck)
        return {wild} if wild else set()

    def card_dials(self, twins: Sequence[PointCard], configs: Sequence[Config]) -> list[CardDial]:
        return points_dials(twins)

    def overshadows(self, twins: Sequence[PointCard], others: Sequence[PointCard], deck: PointSaladDeck) -> bool:
        return outclasses(twins[0].condition, others[0].condition, len(deck.kinds))

    def build_setup(self, config: Config) -> np.ndarray:
        return build_setup(config.rules, config.deck, config.players)

    def apply_rule_files(self, config: Config, setups: np.ndarray) -> None:
        install(config, setups, rule_view(config))

    def notes(self, config: Config) -> list[str]:
        usual = CARDS_PER_PLAYER * config.players
        kind, available = scarcest(config.rules, config.deck)
        notes = []
        if not config.rules.cards_per_vegetable and available < usual:
            notes.append(
                f"With {config.players} players, {available} cards of each vegetable are kept instead of {usual}: "
                f"the deck has no more {kind} cards."
            )
        if cards := cards_scoring_wild(config.rules, config.deck):
            notes.append(
                f"Nobody ever holds {wild_kind(config.rules, config.deck)}, since it is wild, so it counts as 0 "
                f"in the condition of {counted(len(cards), 'card')}."
            )
        return notes

    def typical_turns(self, config: Config) -> float:
        return float(config.setup[0].most_turns) / (0.5 + 0.45 * config.rules.take)

    def labels(self, deck: PointSaladDeck) -> dict[str, Sequence[str]]:
        cards: dict[str, Sequence[str]] = dict.fromkeys((*TAKEN_COLUMNS, *OFFER_COLUMNS, "flip"), deck.ids)
        kinds = dict.fromkeys((*NAMED_COLUMNS, "named"), deck.kinds)
        return cards | kinds | {"action": [action.name.lower() for action in Action]}

    def unused_columns(self, rules: Sequence[PointSaladRules]) -> set[str]:
        piles = max(3, *(each.piles for each in rules))
        take = max(2, *(each.take for each in rules))
        named = max((each.take + np.max(each.starting_vegetables) for each in rules if each.wild), default=0)
        unused = {*OFFER_COLUMNS[piles:], *TAKEN_COLUMNS[take:], *NAMED_COLUMNS[named:]}
        flipping = [each for each in rules if each.flip != "off"]
        if not any(map(has_long_turns, flipping)):
            unused |= {"flip_turn", "flip_order"}
        if not any(each.wild for each in flipping):
            unused.add("named")
        return unused | unplayed_rounds(ROWS["seats"], max(each.rounds for each in rules))

    def valuing_rules(self, rules: PointSaladRules) -> PointSaladRules:
        dealt = rules.starting_cards
        more = dealt + 1 if isinstance(dealt, int) else tuple(count + 1 for count in dealt)
        return rules.model_copy(update={"starting_cards": more})

    def cards_seen(self, turns: Columns) -> np.ndarray:
        return np.where(turns["action"] == Action.POINT, turns["card"], NULL)

    def card_uses(self, turns: Columns, cards: Columns, size: int) -> tuple[np.ndarray, np.ndarray]:
        """Picks, out of the turns on which the card topped a pile."""
        offers = [np.bincount(turns[name] - NULL, minlength=size + 1)[1:] for name in OFFER_COLUMNS if name in turns]
        return np.bincount(turns["card"][turns["action"] == Action.POINT], minlength=size), np.sum(offers, axis=0)

    def view(self, config: Config, state: Record) -> view.View:
        return view.view(config, state)

    def describe_move(self, config: Config, state: Record, move: int) -> object:
        return view.describe_move(config, state, move)

    def describe_table(self, config: Config, state: Record) -> list[str]:
        seen = view.view(config, state)
        opening = []
        if state.round_turn == 0 and config.rules.rounds > 1:
            opening.append(f"Round {seen.round} is dealt. Scores: {', '.join(str(one.score) for one in seen.players)}")
        setup = config.setup[0]
        if state.round_turn == 0 and (setup.starting_cards.any() or setup.starting_vegetables.any()):
            opening += [line for player in seen.players for line in str(player).splitlines()]
        return [*opening, *seen.table(), str(seen.me).splitlines()[0]]

    def describe_end(self, config: Config, state: Record) -> list[str]:
        lines = [line for player in view.view(config, state).players for line in str(player).splitlines()]
        return [*lines, f"Tied on points: tie_break is {config.rules.tie_break}."] if state.tied else lines

    def logged_moves(self, opening: Position, tables: Mapping[str, Columns]) -> list[int]:
        if has_long_turns(opening.config.rules):
            return long_turns.logged_moves(opening, tables)
        return super().logged_moves(opening, tables)

    def reading_microseconds(self, config: Config) -> float:
        return long_turns.MICROSECONDS if has_long_turns(config.rules) else super().reading_microseconds(config)

    def read_record(self, config: Config, record: Mapping[str, Any], may_stop_early: bool) -> ReadRecord:
        return recorded.read_record(config, record, may_stop_early)

    def recorded_standings(self, config: Config, state: Record) -> list[int]:
        return [player.score for player in view.view(config, state).players]

    def score_position(
        self, rules: PointSaladRules, deck: PointSaladDeck, position: Mapping[str, Any]
    ) -> list[SeatScore]:
        return end_positions.score_position(rules, deck, position)


GAME = PointSalad()
