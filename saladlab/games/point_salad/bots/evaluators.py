"""The bots that know this game."""

from saladlab.bots.evaluator import Evaluator
from saladlab.games.point_salad.bots.expert_bot import PointSaladExpert
from saladlab.games.point_salad.bots.greedy import rate_greedily
from saladlab.games.point_salad.bots.planner_bot import Casual, Planner


class Greedy(Evaluator):
    rate = staticmethod(rate_greedily)
    cost = 1.2


EVALUATORS = {"greedy": Greedy(), "casual": Casual(), "planner": Planner(), "expert": PointSaladExpert()}
