"""What a remedy asks of the table, in words."""

from collections.abc import Sequence

from saladlab.analysis.fix.results import Offer
from saladlab.analysis.metrics import LEAST_SHARE, MEAN_LENGTH
from saladlab.analysis.search.summary import rules_to_remember
from saladlab.analysis.wording.metric_words import length_change, moves
from saladlab.analysis.wording.speech import in_100, sentence, where, whole
from saladlab.engine.game import Standing

SCORE_WORTH_TELLING = 1.5


def price_phrases(offers: Sequence[Offer], standing: Standing) -> list[str]:
    """Clauses on the length, on whatever else changes enough to tell, and on what there is to remember."""
    burdens = [offer.burden for offer in offers]
    has_goal = {goal.metric for goal in offers[0].goals}
    lengths = [] if MEAN_LENGTH.name in has_goal else [burden.length_ratio for burden in burdens]
    phrases = [f"games are {length_change(lengths)}"] if lengths else []
    if (shared := max(burden.shared_wins for burden in burdens)) >= LEAST_SHARE:
        phrases.append(f"{'up to ' if len(burdens) > 1 else ''}{in_100(shared)} end in a shared win")
    change = max((burden.score_change for burden in burdens), key=abs)
    if abs(change) >= SCORE_WORTH_TELLING:
        amount = f"{'up to ' if len(burdens) > 1 else ''}{whole(abs(change))}"
        phrases.append(f"the average player ends with {amount} {'more' if change > 0 else 'fewer'} {standing.unit}")
    return [*phrases, f"players have {rules_to_remember([burden.memory for burden in burdens])}"]


def price_sentences(offers: Sequence[Offer], standing: Standing) -> str:
    """Two clauses to a sentence, so that none has too many figures."""
    phrases = price_phrases(offers, standing)
    pairs = [", and ".join(phrases[start : start + 2]) for start in range(0, len(phrases), 2)]
    return " ".join(map(sentence, [*pairs, *side_effect_phrases(offers)]))


def side_effect_phrases(offers: Sequence[Offer]) -> list[str]:
    """On the metrics of play, each with the fewest players at which it is worth telling."""
    phrases: dict[str, str] = {}
    for offer in offers:
        counts = where([offer.players], (each.players for each in offers))
        for effect in offer.side_effects:
            phrases.setdefault(effect.metric.name, f"it {moves(effect.metric, effect.before, effect.after)}{counts}")
    return list(phrases.values())
