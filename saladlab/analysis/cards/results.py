"""What each card, pattern and family is worth, by player count and on average."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from saladlab.analysis.cards.groups import CardGroup, groups_of, uneven_in
from saladlab.analysis.cards.measure import group_effects, membership, value_effects, ways_played, win_effects
from saladlab.analysis.cards.specials import Hands, hands_by_specials
from saladlab.analysis.cards.usage import ratios
from saladlab.analysis.entries import NO_COLUMN, Entry, Row, grouped
from saladlab.analysis.measures.robustness import Check, Consensus
from saladlab.engine.deck import Card
from saladlab.engine.game import Game
from saladlab.games.card_choice import new_cards
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.effects import Effects, averaged, flags_together
from saladlab.stats.intervals import Estimate

STRONG, WEAK = "strong", "weak"
MOST_NAMED = 3  # of the strongest patterns, and of the weakest
MIXED = "mixed"  # how cards were played, where that differs between them or between player counts


@dataclass(frozen=True, kw_only=True)
class Worth(Entry):
    """The value of a card, a pattern or a family, at one player count or averaged over them."""

    range_prefixes = {"value": ""}

    players: int | None = None
    card: str | None = None
    family: str
    text: str | None = None
    card_name: str | None = field(default=None, metadata=NO_COLUMN)
    wording: str | None = None
    value: Estimate
    flag: str
    win_change: Estimate
    deals: int
    played: str
    pick_rate: float | None = None
    points: float | None = None
    win_when_held: float | None = None
    check_value: Estimate | None = None
    check: str | None = None
    conclusion: str | None = None
    pattern: str | None = None
    own_value: Estimate | None = None  # from a card's own deals, without its twins'
    cards: int | None = None
    example: str | None = None
    name: str = field(metadata=NO_COLUMN)
    valued: tuple[str, ...] = field(metadata=NO_COLUMN)  # the ids of the cards that `value` is measured on

    def as_row(self) -> Row:
        return super().as_row() | ({} if self.card_name is None else {"name": self.card_name})


ValuedGroup = tuple[CardGroup, Worth]


@dataclass(frozen=True, kw_only=True)
class Reversal(Entry):
    """A pattern that is strong at one player count and weak at another."""

    pattern: str
    example: str
    strong_players: int
    strong_value: Estimate
    weak_players: int
    weak_value: Estimate
    name: str = field(metadata=NO_COLUMN)


@dataclass(frozen=True)
class CardChecks:
    """Second opinions on the flagged cards. A pool is a set of cards whose values are averaged."""

    games: dict[str, dict[int, int]] = field(default_factory=dict)  # by second bot and player count
    pools: list[Check] = field(default_factory=list)
    together: list[Check] = field(default_factory=list)  # of all the strong cards, and of all the weak ones
    consensus: list[Consensus] = field(default_factory=list)  # on each pool, the strongest first
    best: list[Consensus] = field(default_factory=list)  # of those, the patterns that an answer names as strongest
    worst: list[Consensus] = field(default_factory=list)  # and as weakest, the weakest first
    expert: str | None = None
    first_bots: str = ""

    @property
    def bots(self) -> list[str]:
        return list(self.games)

    def on(self, worth: Worth) -> Consensus | None:
        return next((found for found in self.consensus if found.finding == worth.name), None)


@dataclass(frozen=True)
class Worths:
    """The values of all cards, all patterns or all families: by player count, and averaged over the counts."""

    by_count: list[Worth]
    overall: list[Worth]

    def at(self, players: int) -> list[Worth]:
        return [worth for worth in self.by_count if worth.players == players]

    def of(self, ids: Collection[str]) -> "Worths":
        """The rows that are about any of these cards."""

        def kept(worths: Sequence[Worth]) -> list[Worth]:
            return [
                worth for worth in worths if any(card in ids for card in ([worth.card] if worth.card else worth.valued))
            ]

        return Worths(kept(self.by_count), kept(self.overall))


@dataclass(frozen=True)
class CardValues:
    """All that `cards` found."""

    game: Game
    games: dict[int, int]  # by player count
    groups: list[CardGroup]
    cards: Worths
    patterns: Worths  # in the order of `groups`
    families: Worths
    specials: list[Hands]
    uneven_kinds: list[str]
    ordinary_card: str  # what every card is held against: 'card', or 'vegetable card' where there are specials
    new: frozenset[str]  # the ids of the cards that the built-in deck lacks
    checks: CardChecks = field(default_factory=CardChecks)
    only: Sequence[str] = ()  # the names of the cards that are shown, if not all
    scenario: Scenario | None = None  # for the command that an answer ends with

    def showing(self, ids: Collection[str], only: Sequence[str]) -> "CardValues":
        """Just these cards, with the values that they have in the whole deck."""
        groups = [group.showing(ids) for group in self.groups if any(card in ids for card in group.ids)]
        return replace(
            self,
            groups=groups,
            cards=self.cards.of(ids),
            patterns=self.patterns.of(ids),
            families=self.families.of(ids),
            specials=self.specials if any(group.special for group in groups) else [],
            only=only,
        )

    def extremes(self, flag: str, specials: bool = False) -> list[ValuedGroup]:
        """The few ordinary groups, or specials, that are furthest from the average on this side."""
        lines = [line for line in self.valued_groups if line[1].flag == flag and line[0].special == specials]
        return sorted(lines, key=lambda line: -abs(line[1].value.value))[:MOST_NAMED]

    @property
    def valued_groups(self) -> list[ValuedGroup]:
        """Each group with its value, averaged over the player counts."""
        return list(zip(self.groups, self.patterns.overall, strict=True))

    def across_counts(self, group: CardGroup) -> list[Worth]:
        return [worth for worth in self.patterns.by_count if worth.valued == group.ids]

    @property
    def reversals(self) -> list[Reversal]:
        """The widest first."""
        found = [reversal for group in self.groups if (reversal := _reversal(group, self.across_counts(group)))]
        return sorted(found, key=lambda each: each.weak_value.value - each.strong_value.value)


def _reversal(group: CardGroup, worths: Sequence[Worth]) -> Reversal | None:
    strong, weak = flagged(worths, STRONG), flagged(worths, WEAK)
    if not (strong and weak):
        return None
    return Reversal(
        pattern=group.pattern.name,
        example=group.ids[0],
        strong_players=strong[0].players or 0,
        strong_value=strong[0].value,
        weak_players=weak[0].players or 0,
        weak_value=weak[0].value,
        name=group.name,
    )


def flagged(worths: Sequence[Worth], flag: str) -> list[Worth]:
    """Furthest from the average first."""
    return sorted((worth for worth in worths if worth.flag == flag), key=lambda worth: -abs(worth.value.value))


def card_values(experiments: Sequence[Job], ordinary: Sequence[Job]) -> CardValues:
    """`experiments` value the cards, and `ordinary` games describe them. Each has a job for each player count."""
    match, groups = experiments[0].match, groups_of(experiments)
    group_of = {card.id: number for number, group in enumerate(groups) for card in group.cards}
    cards = [card for card in match.deck.catalogue if card.id in group_of]
    families = [tuple(card.id for card in family) for family in grouped(cards, lambda card: card.family).values()]
    pooled = _measured(experiments, ordinary, [*(group.ids for group in groups), *families])
    singles = _measured(experiments, ordinary, [(card.id,) for card in cards])

    def of_cards(own: Sequence[Worth], shared: Sequence[Worth]) -> list[Worth]:
        return [
            _of_card(card, single, shared[group_of[card.id]], groups[group_of[card.id]])
            for card, single in zip(cards, own, strict=True)
        ]

    return CardValues(
        match.game,
        {job.match.players: job.done for job in experiments},
        groups,
        cards=_worths([of_cards(own, shared) for own, shared in zip(singles, pooled, strict=True)]),
        patterns=_worths([list(map(_of_group, worths, groups)) for worths in pooled]),
        families=_worths([worths[len(groups) :] for worths in pooled]),
        specials=[hands for job in experiments for hands in hands_by_specials(job)],
        uneven_kinds=sorted(uneven_in(experiments)),
        ordinary_card=_ordinary_card(cards),
        new=frozenset(card.id for card in new_cards(match.game, match.deck)),
    )


def _ordinary_card(cards: Sequence[Card]) -> str:
    ordinary = next(card for card in cards if not card.is_special)
    return f"{ordinary.family} card" if any(card.is_special for card in cards) else "card"


def _worths(samples: Sequence[list[Worth]]) -> Worths:
    *counts, overall = samples
    return Worths([worth for worths in counts for worth in worths], overall)


def _of_group(worth: Worth, group: CardGroup) -> Worth:
    first = group.cards[0]
    named = replace(worth, pattern=group.pattern.name, text=group.text, cards=len(group.ids), name=group.name)
    return replace(named, example=first.id, card_name=first.name, wording=first.wording)


def _of_card(card: Card, own: Worth, shared: Worth, group: CardGroup) -> Worth:
    named = replace(
        own,
        card=card.id,
        text=card.text,
        card_name=card.name,
        wording=card.wording,
        name=str(card),
        pattern=group.pattern.name,
        own_value=own.value,
    )
    return replace(named, value=shared.value, flag=shared.flag, win_change=shared.win_change, valued=shared.valued)


def with_average(by_count: Sequence[Effects]) -> list[Effects]:
    return [*by_count, averaged(by_count)]


def _one_way(ways: set[str]) -> str:
    return MIXED if len(ways) > 1 else min(ways)


def _measured(
    experiments: Sequence[Job], ordinary: Sequence[Job], groups: Sequence[Collection[str]]
) -> list[list[Worth]]:
    """These groups of card ids at each player count, and last on average. All their flags are one family of tests."""
    match = experiments[0].match
    family_of = {card.id: card.family for card in match.deck.catalogue}
    members = membership(match.deck, groups)
    values = with_average(group_effects(experiments, groups, value_effects))
    wins = with_average(group_effects(experiments, groups, win_effects))
    flags = flags_together(values, match.game.valuing.least)
    counts = [*(job.match.players for job in experiments), None]
    described = [*([job.tally] for job in ordinary), [job.tally for job in ordinary]]
    ways = [ways_played(job) for job in experiments]
    played = [*([own] for own in ways), ways]
    samples = []
    for sample, tallies in enumerate(described):
        pick_rates = ratios(tallies, members, "picks", "chances")
        held_points = ratios(tallies, members, "held_points", "held")
        held_wins = ratios(tallies, members, "held_wins", "held")
        worths = [
            Worth(
                players=counts[sample],
                family=family_of[ids[0]],
                value=values[sample].estimate(group),
                flag=flags[sample][group],
                win_change=wins[sample].estimate(group),
                deals=int(values[sample].deals[group]),
                played=_one_way({own[card] for own in played[sample] for card in ids}),
                pick_rate=pick_rates[group],
                points=held_points[group],
                win_when_held=held_wins[group],
                name=family_of[ids[0]],
                valued=ids,
            )
            for group, ids in enumerate(map(tuple, groups))
        ]
        samples.append(worths)
    return samples
