"""The bots that know this game."""

from saladlab.bots.evaluator import Evaluator
from saladlab.games.greek_salad.bots.expert_bot import GreekSaladExpert
from saladlab.games.greek_salad.bots.greedy import rate_greedily
from saladlab.games.greek_salad.bots.planner_bot import Casual, Planner


class Greedy(Evaluator):
    rate = staticmethod(rate_greedily)
    cost = 0.3


EVALUATORS = {"greedy": Greedy(), "casual": Casual(), "planner": Planner(), "expert": GreekSaladExpert()}
