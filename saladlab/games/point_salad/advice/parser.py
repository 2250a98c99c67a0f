"""Parsing a position file's table: market, piles and holdings. `consistency` checks them against the deck."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from saladlab.engine.game import Config
from saladlab.errors import InputError, located, nearest, pick
from saladlab.games.decks import singular
from saladlab.games.fields import card_name, is_blank, named_fields, places_by, read_list, read_number
from saladlab.games.point_salad.cards.conditions import Clause, Condition
from saladlab.games.point_salad.cards.in_play import cards_in_play, kinds_in_play, real_kinds
from saladlab.games.point_salad.cards.lookup import NO_ID, card_by_id_or_text
from saladlab.games.point_salad.rules.forms import Form
from saladlab.limits import MAX_CARDS
from saladlab.words import counted, fold, shorten

PLAYER_KEYS = ("vegetables", "cards", "wilds", "unnamed", "round_scores")
PILE_EXAMPLE = '{ top = "2/carrot", size = 5 }'


@dataclass
class ParsedCard:
    """A point card as typed. Several physical cards may match; `card` is set once one of them is chosen."""

    name: str
    matches: list[int]
    by_id: bool
    card: int = -1


@dataclass(frozen=True)
class ParsedPile:
    top: ParsedCard | None
    size: int


@dataclass(frozen=True)
class ParsedHolding:
    vegetables: Counter[int]  # by kind
    wilds: Counter[int]  # by the kind that they were named
    unnamed: int
    cards: list[ParsedCard]
    round_scores: Any


def condition_key(condition: Condition) -> Counter[Any]:
    """A key that is equal for conditions that differ only in the order of their terms."""

    def of_clause(clause: Clause) -> Any:
        counts = [(count.of, tuple(sorted(count.kinds)), count.seat, count.family) for count in clause.counts]
        limits = clause.cap, clause.guard and of_clause(clause.guard)
        if clause.form == Form.PER_VEGETABLE:
            return limits, tuple(sorted(zip(counts, clause.numbers, strict=True)))
        in_order = sorted(counts) if clause.form == Form.SET else counts
        return limits, clause.form, clause.amount, clause.numbers, tuple(in_order)

    return Counter(map(of_clause, condition.clauses))


class PositionParser:
    def __init__(self, config: Config, fields: Mapping[str, Any]) -> None:
        self.rules = config.rules
        self.deck = config.deck
        self.cards = cards_in_play(config.rules, config.deck)
        self.kinds = kinds_in_play(config.rules, config.deck)
        self._by_id = places_by(fold(card.id) for card in self.cards)
        self._by_text = places_by(card.text for card in self.cards)
        self.market = self._read_market(fields["market"])  # kinds, by column and row
        self.piles = self._read_piles(fields["piles"])
        self.holdings = [self._read_holding(seat, table) for seat, table in enumerate(fields["players"])]
        self.seen = self._read_cards("seen", fields.get("seen", []))

    @property
    def tops(self) -> list[ParsedCard]:
        return [pile.top for pile in self.piles if pile.top]

    @property
    def face_up(self) -> list[ParsedCard]:
        return [*self.tops, *(card for holding in self.holdings for card in holding.cards)]

    def _read_card(self, typed: object) -> ParsedCard:
        name = card_name(typed)
        if matches := self._by_id.get(fold(name)):
            return ParsedCard(name, matches, by_id=True)
        if matches := self._by_text.get(name):
            return ParsedCard(name, matches, by_id=False)
        found = card_by_id_or_text(name, self.deck.cards, self.deck.kinds)
        wanted = condition_key(found.condition)
        matches = [index for index, card in enumerate(self.cards) if condition_key(card.condition) == wanted]
        if matches and fold(found.id) != fold(name):
            return ParsedCard(name, matches, by_id=False)
        if found.id != NO_ID:
            raise InputError(f"'{shorten(name)}' is not in play: the rules ban it.")
        guess = nearest(found.text, [card.text for card in self.cards], cutoff=0.8)
        hint = f" Did you mean '{guess}'?" if guess else ""
        raise InputError(
            f"no card in the deck reads '{shorten(name)}'.{hint} To add one, rewrite a card under [cards]."
        )

    def _read_cards(self, name: str, typed: object) -> list[ParsedCard]:
        entries = read_list(name, typed, '["2/carrot", "most onion = 10"]')
        with located(name):
            return [self._read_card(entry) for entry in entries if not is_blank(entry)]

    def _read_kind(self, typed: object, names: tuple[str, ...]) -> int:
        return self.kinds.index(pick("vegetable", singular(str(typed), names), names))

    def _by_pile(self, name: str, typed: object, example: str, noun: str) -> list[Any]:
        entries = read_list(name, typed, example)
        if len(entries) != self.rules.piles:
            raise InputError(
                f"{name} has {counted(len(entries), noun)}, but the rules have {self.rules.piles}. "
                f"Give every {noun}, as in {name} = {example}."
            )
        return entries

    def _read_market(self, typed: object) -> list[list[int | None]]:
        rows, market = self.rules.market_rows, []
        columns = self._by_pile("market", typed, '[["carrot", "onion"], ["tomato", ""], ...]', "column")
        for number, column in enumerate(columns, 1):
            with located(f"market, column {number}"):
                names = column if isinstance(column, list | tuple) else [column]
                if len(names) > rows:
                    raise InputError(f"it has {len(names)} slots, but the rules have {rows}.")
                kinds = [None if is_blank(name) else self._read_kind(name, self.kinds) for name in names]
            market.append(kinds + [None] * (rows - len(kinds)))
        return market

    def _read_piles(self, typed: object) -> list[ParsedPile]:
        piles = []
        for number, pile in enumerate(self._by_pile("piles", typed, f"[{PILE_EXAMPLE}, {{ size = 0 }}, ...]", "pile")):
            with located(f"pile {number + 1}"):
                piles.append(self._read_pile(pile))
        return piles

    def _read_pile(self, typed: object) -> ParsedPile:
        fields = {} if is_blank(typed) else named_fields(typed, ("top", "size"), PILE_EXAMPLE)
        top = None if is_blank(fields.get("top")) else self._read_card(fields["top"])
        if top and "size" not in fields:
            raise InputError(f"give its size, counting the top card, as in {PILE_EXAMPLE}.")
        size = read_number("size", fields.get("size", 0), 0, MAX_CARDS)
        if top and not size:
            raise InputError("it has a top card but a size of 0. The size counts the top card.")
        if size and not top:
            raise InputError(f"it has {counted(size, 'card')}, so one is on top. Give it, as in {PILE_EXAMPLE}.")
        return ParsedPile(top, size)

    def _read_counts(self, name: str, typed: object) -> Counter[int]:
        """Vegetables by kind, typed as a table of numbers or as a list with a name for each card."""
        if not isinstance(typed, Mapping | list):
            raise InputError(f"{name} takes a table, as in {name} = {{ carrot = 3, onion = 1 }}.")
        counts: Counter[int] = Counter()
        for word, count in typed.items() if isinstance(typed, Mapping) else ((word, 1) for word in typed):
            if singular(str(word), self.kinds) in self.kinds[len(self._real_kinds) :]:
                raise InputError(
                    f"{word} is wild. Give it by what it was named, as in wilds = {{ {self.kinds[0]} = 1 }}."
                )
            kind = self._read_kind(word, self._real_kinds)
            if kind in counts and isinstance(typed, Mapping):
                raise InputError(f"{self.kinds[kind]} is given twice.")
            counts[kind] += read_number(self.kinds[kind], count, 0, MAX_CARDS)
        return counts

    @property
    def _real_kinds(self) -> tuple[str, ...]:
        return real_kinds(self.rules, self.deck)

    def _read_holding(self, seat: int, typed: object) -> ParsedHolding:
        with located(f"seat {seat + 1}"):
            fields = named_fields(typed, PLAYER_KEYS, "[[players]]")
            holding = ParsedHolding(
                vegetables=self._read_counts("vegetables", fields.get("vegetables", {})),
                wilds=self._read_counts("wilds", fields.get("wilds", {})),
                unnamed=read_number("unnamed", fields.get("unnamed", 0), 0, MAX_CARDS),
                cards=self._read_cards("cards", fields.get("cards", [])),
                round_scores=fields.get("round_scores", []),
            )
            if (holding.wilds.total() or holding.unnamed) and self.rules.wild is None:
                raise InputError("it has wild cards, but no kind is wild. Set wild under [rules].")
        return holding
