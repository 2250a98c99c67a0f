"""A guide's tables."""

from saladlab.analysis.strategy.dilemmas import Choice
from saladlab.analysis.strategy.habits import HabitCost
from saladlab.analysis.strategy.pairs import Overlap, Pair, Partner
from saladlab.analysis.strategy.results import Guide
from saladlab.analysis.strategy.timing import Phase, Timing, Trend
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import PLAYERS, Column, Table
from saladlab.bots.experiments.records import PHASES

PATTERN, FINDING, OVERLAP, PHASE = Column("pattern"), Column("finding"), Column("overlap"), Column("phase")


def _timing_tables(guide: Guide) -> list[Table]:
    style = tables.value_style(guide.game)
    timing = [PLAYERS, PATTERN, PHASE, Column("value", style, with_range=True), FINDING, Column("advice")]
    trends = [PLAYERS, PATTERN, *(Column(phase, style) for phase in PHASES), Column("finding", heading="Trend")]
    phases = [PLAYERS, PHASE, Column("when"), Column("average_card", style, with_range=True)]
    found = [
        Table("timing", guide.rows(Timing), "Each pattern in each phase", timing, rank=1, in_terminal=False),
        Table("trends", guide.rows(Trend), "What getting a card is worth, against the average card", trends),
        Table("phases", guide.rows(Phase), "The average card, against getting none", phases, rank=1, in_terminal=False),
    ]
    if guide.rows(Choice):
        specials = [PLAYERS, Column("special"), PHASE, Column("play_now", style, with_range=True), Column("advice")]
        found.append(Table("specials", guide.rows(Choice), "Playing a special instead of a vegetable", specials))
    return found


def _pair_tables(guide: Guide) -> list[Table]:
    result = [Column("synergy", tables.value_style(guide.game), "Together", with_range=True), FINDING]
    pairs = [PLAYERS, PATTERN, Column("other"), OVERLAP, *result]
    overlaps = [PLAYERS, Column("meaning", heading="Two cards that"), *result]
    partners = [PLAYERS, PATTERN, OVERLAP, *result]
    return [
        Table(
            "pairs",
            guide.rows(Pair),
            "Each pair of patterns",
            pairs,
            rank=1,
            in_terminal=False,
            largest_first="synergy",
        ),
        Table("overlaps", guide.rows(Overlap), "What two cards add together, beyond each alone", overlaps),
        Table("partners", guide.rows(Partner), "Each pattern with any other card", partners, rank=1, in_terminal=False),
    ]


def all_tables(guide: Guide) -> list[Table]:
    cost = Column("cost", tables.value_style(guide.game), with_range=True)
    columns = [PLAYERS, Column("habit"), cost, FINDING]
    habits = Table("habits", guide.rows(HabitCost), "What each habit costs", columns)
    worth = Column("worth", tables.value_style(guide.game), with_range=True)
    rules = Table("rules_of_thumb", guide.rule_rows, "Rules of thumb", [Column("rank"), Column("rule"), PLAYERS, worth])
    return [rules, *_timing_tables(guide), *_pair_tables(guide), habits]
