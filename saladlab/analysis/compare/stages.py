"""Playing a comparison until its seats are graded and its changes are decided."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from saladlab.analysis.budget import affordable, is_size_open, new_job
from saladlab.analysis.compare.measure import count_comparisons, differences, pair_measure, share_half_width
from saladlab.analysis.compare.results import Comparison, VariantKey, ranked, variant_of
from saladlab.analysis.measures.wins import first_stages
from saladlab.analysis.metric_choice import MetricChoice
from saladlab.analysis.metrics import SHARED_WINS, seatings_for
from saladlab.analysis.stages import STAGED_MICROSECONDS, in_stages, most_work, play_until_settled
from saladlab.runs.lab import Job, Lab
from saladlab.scenario.model import Scenario


class ComparisonPlan:
    """A job for each variant and player count, which plays it and the baseline on the same deals."""

    def __init__(self, scenarios: Sequence[Scenario], margin: float, metrics: MetricChoice) -> None:
        baseline, *variants = scenarios
        baselines = baseline.matches()
        sides = [(variant, pair) for variant in variants for pair in zip(baselines, variant.matches(), strict=True)]
        pairs = [
            (variant, (*pair, *(seated for match in pair for seated in seatings_for(metrics.measured, match))))
            for variant, pair in sides
        ]
        default = affordable([match for _, pair in pairs for match in pair])
        self.by_variant = {
            (variant.name, pair[0].players): new_job(
                baseline, pair, [pair_measure(metrics)], default, partial(share_half_width, pair[0]), [variant]
            )
            for variant, pair in pairs
        }
        self.scenarios, self.margin, self.metrics = scenarios, margin, metrics
        self.verdicts = len(pairs) + len(baselines)
        self.shares_deals = all(variant.seed == baseline.seed for variant in variants)
        for job, first in zip(self.jobs, first_stages(self.jobs, margin, self.verdicts), strict=True):
            if is_size_open(baseline, job.match.players):
                in_stages(job, first)

    @property
    def jobs(self) -> list[Job]:
        return list(self.by_variant.values())

    @property
    def most_work(self) -> float:
        return most_work(self.jobs, STAGED_MICROSECONDS)

    def play(self, lab: Lab, unsettled: Callable[[Comparison], Iterable[VariantKey]] | None = None) -> Comparison:
        """`unsettled` says where more games are wanted, if not wherever they could change this comparison itself."""

        def unsettled_jobs() -> list[Job]:
            return [self.by_variant[key] for key in (unsettled or self._unsettled)(self._so_far())]

        play_until_settled(lab.run, self.jobs, unsettled_jobs, STAGED_MICROSECONDS)
        return self._so_far()

    def _so_far(self) -> Comparison:
        comparisons = count_comparisons(self.jobs, self.metrics)
        found = [
            variant_of(job, differences(name, job, comparisons, self.metrics), self.margin, self.verdicts)
            for (name, _), job in self.by_variant.items()
        ]
        # Shared wins are a price, and have their column among the variants.
        changes = [change for each in found for change in each.changes.values()]
        changes = [change for change in changes if change.metric != SHARED_WINS.name or change.is_asked]
        return Comparison(changes, ranked(found), self.shares_deals, self.scenarios)

    def _unsettled(self, comparison: Comparison) -> list[VariantKey]:
        """Grades before changes, and within each the fairest variant first, as the answer tells them."""
        ungraded, undecided = [], []
        for variant in (variant for own in comparison.ranking for variant in own):
            key = variant.name, variant.players
            growth = self.by_variant[key].growth
            if not (variant.after.is_settled(growth) and variant.before.is_settled(growth)):
                ungraded.append(key)
            elif any(change.is_within_reach(growth) for change in variant.changes.values()):
                undecided.append(key)
        return [*ungraded, *undecided]
