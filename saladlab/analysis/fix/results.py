"""A menu of remedies, as typed results."""

from dataclasses import dataclass, field

from saladlab.analysis.entries import NO_COLUMN, Entry
from saladlab.analysis.search.results import SeatBeforeAfter
from saladlab.analysis.search.rule_changes import Candidate
from saladlab.analysis.search.summary import Recommendation, SeatAdvice
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Estimate


@dataclass(frozen=True, kw_only=True)
class Burden(Entry):
    """What a remedy asks of the table."""

    length_ratio: float
    shared_wins: float
    score_change: float  # in the game's own standing, for one player
    memory: int  # things to remember


@dataclass(frozen=True, kw_only=True)
class BotGap(Entry):
    players: int
    option: str
    rules: str
    bot: str
    gap: Estimate
    verdict: str
    grade: str
    noise_floor: float
    games: int


@dataclass(frozen=True, kw_only=True)
class PresentRules(Entry):
    """The game as it is, with one player count."""

    players: int
    gap: Estimate
    verdict: str
    grade: str
    conclusion: str | None = None  # whether the line-ups agree, if there are several
    worst_bot: str
    mean_turns: float
    shared_wins: float
    unfinished: float
    searched: bool
    candidates: int
    search_games: int
    problem: str  # why no candidate could compete, if none could
    by_bot: list[BotGap] = field(metadata=NO_COLUMN)


@dataclass(frozen=True, kw_only=True)
class Offer(Entry):
    """One line of a menu. Where there is nothing to offer, one line has no rules."""

    players: int
    rank: int
    option: str  # a letter, the same at every player count, though the remedy's numbers may differ
    remedy: str  # its kind
    rules: str
    words: str
    gap: Estimate
    verdict: str
    grade: str
    conclusion: str | None = None  # whether the line-ups agree, if there are several
    worst_bot: str
    noise_floor: float
    burden: Burden
    price: float  # the burden as one figure
    unfinished: float
    every_count: bool  # it seems to work at every count that needs a remedy
    promising: bool  # fair, or undecided and more likely fair than not
    seems_to_work: bool = field(metadata=NO_COLUMN)  # likely to be at least nearly even, and better than today
    candidate: Candidate = field(metadata=NO_COLUMN)
    by_bot: list[BotGap] = field(metadata=NO_COLUMN)
    seats: list[SeatBeforeAfter] = field(metadata=NO_COLUMN)

    @property
    def name(self) -> str:
        return f"{self.option} - {self.remedy}"


@dataclass(frozen=True)
class Menu:
    scenario: Scenario  # with a variant for each remedy
    present: list[PresentRules]
    offers: list[Offer]  # by player count, then rank
    margin: float
    fresh_seed: int

    @property
    def bots(self) -> list[str]:
        """The line-ups' names, first the one that searched."""
        return [each.bot for each in self.present[0].by_bot]

    @property
    def options(self) -> list[str]:
        """The remedies' letters, as the column `option` has them."""
        return sorted({offer.option for offer in self.offers if offer.rules}, key=lambda letter: (len(letter), letter))

    @property
    def remedies(self) -> list[list[Offer]]:
        """Each remedy's offers, from A on."""
        return [[offer for offer in self.offers if offer.option == letter] for letter in self.options]

    @property
    def first_choices(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.rank == 1]

    @property
    def advice(self) -> SeatAdvice:
        searched = {present.players for present in self.present if present.searched}
        recommendations = [
            Recommendation(
                players=offer.players,
                candidate=offer.candidate,
                works=offer.seems_to_work or offer.players not in searched,
                grade=offer.grade,
                gap=offer.gap,
                seats=offer.seats,
            )
            for offer in self.first_choices
        ]
        return SeatAdvice(self.scenario, recommendations)

    @property
    def first_choice_seats(self) -> list[SeatBeforeAfter]:
        return [seat for offer in self.first_choices for seat in offer.seats]
