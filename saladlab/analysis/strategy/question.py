"""How should one play?"""

from typing import Unpack

from saladlab.analysis.answer import Answer, Brief, Question
from saladlab.analysis.strategy import charts, tips
from saladlab.analysis.strategy import words as sentences
from saladlab.analysis.strategy.measure import plan_experiments, with_usual_players
from saladlab.analysis.strategy.results import Guide
from saladlab.analysis.strategy.tables import all_tables
from saladlab.analysis.strategy.timing import Gifts
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings

BRIEF_PATTERNS = 8


def strategy(source: Source, **settings: Unpack[Settings]) -> Answer:
    """A guide to these rules and this deck, from experiments, for 2 and 4 players unless the settings say otherwise.

    Tables: `timing`, `pairs` and `habits`; `trends`, `phases`, `overlaps` and `partners` sum them up, and Greek
    Salad has `specials`. `games` is how many are forked for `timing`; the other experiments scale with it.
    """
    scenario = with_usual_players(open_source(source, **settings))
    kinds = plan_experiments(scenario)
    with Lab(settings) as lab:
        for kind in kinds:
            lab.run([each.job for each in kind])
    planned = [each for kind in kinds for each in kind]
    guide = Guide.of(planned, several_rounds=any(match.rules.rounds > 1 for match in scenario.matches()))
    bots = guide.bots if guide.bots == guide.habit_bots else f"{guide.bots} ({guide.habit_bots} for habits)"
    jobs = [each.job for each in planned if isinstance(each.experiment, Gifts)]
    return QUESTION.answer(guide, scenario, jobs, details={"bots": bots})


def _brief(guide: Guide) -> Brief:
    found = [f"{tips.capitalised(tip)}." for tip in tips.tips(guide)] or [sentences.headline(guide)]
    return Brief(
        answer=found[0],
        charts=[charts.timing_plot(guide.at(guide.counts[-1]), BRIEF_PATTERNS)],
        certainty=sentences.CERTAINTY,
        details=found[1:],
    )


QUESTION = Question("strategy", "How should one play?", sentences.words, all_tables, charts.all_plots, brief=_brief)
