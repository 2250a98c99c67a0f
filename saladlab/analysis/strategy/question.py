"""How should one play?"""

from typing import Unpack

from saladlab.analysis.answer import Answer, Brief, Question
from saladlab.analysis.strategy import charts, tips
from saladlab.analysis.strategy import words as sentences
from saladlab.analysis.strategy.measure import plan_trials, with_usual_players
from saladlab.analysis.strategy.results import Guide
from saladlab.analysis.strategy.timing import Gifts
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import PLAYERS, Column, Table
from saladlab.bots.experiments.records import PHASES
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings

BRIEF_PATTERNS = 8
PATTERN, FINDING, OVERLAP, PHASE = Column("pattern"), Column("finding"), Column("overlap"), Column("phase")


def strategy(source: Source, **settings: Unpack[Settings]) -> Answer:
    """A guide to these rules and this deck, from experiments, for 2 and 4 players unless the settings say otherwise.

    Tables: `timing`, `pairs` and `habits`; `trends`, `phases`, `overlaps` and `partners` sum them up, and Greek
    Salad has `specials`. `games` is how many are forked for `timing`; the other experiments scale with it.
    """
    scenario = with_usual_players(open_source(source, **settings))
    kinds = plan_trials(scenario)
    with Lab(settings) as lab:
        for kind in kinds:
            lab.run([trial.job for trial in kind])
    trials = [trial for kind in kinds for trial in kind]
    guide = Guide.of(trials, several_rounds=any(match.rules.rounds > 1 for match in scenario.matches()))
    bots = guide.bots if guide.bots == guide.habit_bots else f"{guide.bots} ({guide.habit_bots} for habits)"
    jobs = [trial.job for trial in trials if isinstance(trial.experiment, Gifts)]
    return QUESTION.answer(guide, scenario, jobs, details={"bots": bots})


def _timing_tables(guide: Guide) -> list[Table]:
    style = tables.value_style(guide.game)
    timing = [PLAYERS, PATTERN, PHASE, Column("value", style, with_range=True), FINDING, Column("advice")]
    trends = [PLAYERS, PATTERN, *(Column(phase, style) for phase in PHASES), Column("finding", heading="Trend")]
    phases = [PLAYERS, PHASE, Column("when"), Column("average_card", style, with_range=True)]
    found = [
        Table("timing", guide.timing, "Each pattern in each phase", timing, rank=1, in_terminal=False),
        Table("trends", guide.trends, "What getting a card is worth, against the average card", trends),
        Table("phases", guide.phases, "The average card, against getting none", phases, rank=1, in_terminal=False),
    ]
    if guide.choices:
        specials = [PLAYERS, Column("special"), PHASE, Column("play_now", style, with_range=True), Column("advice")]
        found.append(Table("specials", guide.choices, "Playing a special instead of a vegetable", specials))
    return found


def _pair_tables(guide: Guide) -> list[Table]:
    result = [Column("synergy", tables.value_style(guide.game), "Together", with_range=True), FINDING]
    pairs = [PLAYERS, PATTERN, Column("other"), OVERLAP, *result]
    overlaps = [PLAYERS, Column("meaning", heading="Two cards that"), *result]
    partners = [PLAYERS, PATTERN, OVERLAP, *result]
    return [
        Table("pairs", guide.pairs, "Each pair of patterns", pairs, rank=1, in_terminal=False, largest_first="synergy"),
        Table("overlaps", guide.overlaps, "What two cards add together, beyond each alone", overlaps),
        Table("partners", guide.partners, "Each pattern with any other card", partners, rank=1, in_terminal=False),
    ]


def _tables(guide: Guide) -> list[Table]:
    cost = Column("cost", tables.value_style(guide.game), with_range=True)
    habits = Table("habits", guide.habits, "What a rule of thumb costs", [PLAYERS, Column("habit"), cost, FINDING])
    return [*_timing_tables(guide), *_pair_tables(guide), habits]


def _brief(guide: Guide) -> Brief:
    found = [f"{tips.capitalised(tip)}." for tip in tips.tips(guide)] or [sentences.headline(guide)]
    return Brief(
        answer=found[0],
        charts=[charts.timing_plot(guide.at(guide.counts[-1]), BRIEF_PATTERNS)],
        certainty=sentences.CERTAINTY,
        details=found[1:],
    )


QUESTION = Question("strategy", "How should one play?", sentences.words, _tables, charts.all_plots, brief=_brief)
