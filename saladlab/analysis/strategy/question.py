"""How should one play?"""

from dataclasses import replace
from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.strategy.charts import all_plots
from saladlab.analysis.strategy.examples import example_diagrams, with_examples
from saladlab.analysis.strategy.measure import plan_experiments, with_usual_players
from saladlab.analysis.strategy.results import Guide
from saladlab.analysis.strategy.rules_of_thumb import rules_of_thumb
from saladlab.analysis.strategy.summary import guide_summary
from saladlab.analysis.strategy.tables import all_tables
from saladlab.analysis.strategy.timing import Gifts
from saladlab.analysis.strategy.words import words
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings


def strategy(source: Source, **settings: Unpack[Settings]) -> Answer:
    """A guide to these rules and this deck, from experiments, for 2 and 4 players unless the settings say otherwise.

    Tables: `timing`, `pairs` and `habits`; `rules_of_thumb`, `trends`, `phases`, `overlaps` and `partners` sum them up,
    and Greek Salad has `specials`. `games` is how many are forked for `timing`; the rest scale with it.
    """
    scenario = with_usual_players(open_source(source, **settings))
    kinds = plan_experiments(scenario)
    planned = [each for kind in kinds for each in kind]
    with Lab(settings) as lab:
        for kind in kinds:
            lab.run([each.job for each in kind])
        guide = Guide.of(scenario, planned)
        rules = with_examples(rules_of_thumb(guide), [each.experiment for each in planned])
    guide = replace(guide, rules=rules)
    bots = guide.bots if guide.bots == guide.habit_bots else f"{guide.bots} ({guide.habit_bots} for habits)"
    jobs = [each.job for each in planned if isinstance(each.experiment, Gifts)]
    return QUESTION.answer(guide, scenario, jobs, details={"bots": bots})


QUESTION = Question(
    "strategy", "How should one play?", words, all_tables, all_plots, summary=guide_summary, diagrams=example_diagrams
)
