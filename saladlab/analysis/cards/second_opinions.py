"""Second opinions on cards. They go by pattern, so that a slow bot's few games can check them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from saladlab.analysis.cards.measure import group_effects
from saladlab.analysis.cards.results import STRONG, WEAK, CardChecks, CardValues, Worth, Worths, with_average
from saladlab.analysis.measures.robustness import BotJobs, Check, conclude, consensus_of, expert_among, judge
from saladlab.analysis.metrics import SHARE
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.conclusions import UNSETTLED
from saladlab.stats.effects import Effects, averaged
from saladlab.stats.intervals import Estimate, critical_z

Pools = Mapping[str, tuple[str, ...]]  # card ids, by a name for them


def with_pools_checked(
    values: CardValues, scenario: Scenario, experiments: Sequence[Job], opinions: Sequence[BotJobs]
) -> CardValues:
    """The cards' own tables take the first of the second bots."""
    jobs_by_bot = {second.describe_bots(): jobs for second, jobs in opinions}

    def checked(pools: Pools) -> list[Check]:
        return [check for bot, jobs in jobs_by_bot.items() for check in _check(pools, experiments, jobs, bot)]

    pools, together = checked(_claims(values)), checked(_by_flag(values))
    side_by_side = sorted([*pools, *together], key=lambda check: -check.first.value)
    consensus = {each.finding: each for each in consensus_of(side_by_side, scenario.describe_bots())}
    checks = CardChecks(
        {bot: {job.match.players: job.done for job in jobs} for bot, jobs in jobs_by_bot.items()},
        pools,
        together,
        consensus=list(consensus.values()),
        best=[consensus[worth.name] for _, worth in values.extremes(STRONG)],
        worst=[consensus[worth.name] for _, worth in values.extremes(WEAK)],
        expert=expert_among([second for second, _ in opinions], scenario),
        first_bots=scenario.describe_bots(),
    )
    first = next(iter(jobs_by_bot.values()))
    return replace(
        values,
        cards=_marked(values.cards, first),
        patterns=_marked(values.patterns, first),
        families=_marked(values.families, first),
        checks=checks,
    )


def leaves_named_cards_open(values: CardValues, again: Sequence[Job]) -> bool:
    """Whether a second bot's games so far leave the conclusion on any of the best or worst cards unsettled."""
    named = [worth for flag in (STRONG, WEAK) for _, worth in values.extremes(flag)]
    second = averaged(group_effects(again, [worth.valued for worth in named]))
    least, comparisons = values.game.valuing.least, len(_claims(values))
    return any(
        conclude(worth.value, _estimate(second, place, again), least, comparisons, _looks(again)) == UNSETTLED
        for place, worth in enumerate(named)
    )


def _claims(values: CardValues) -> Pools:
    return {worth.name: worth.valued for worth in values.patterns.overall if worth.flag}


def _looks(jobs: Sequence[Job]) -> int:
    return max(job.looks for job in jobs)


def _estimate(effects: Effects, place: int, jobs: Sequence[Job]) -> Estimate:
    """With a range that holds wherever these jobs have stopped."""
    return effects.estimate(place).stretched(critical_z(_looks(jobs)) / critical_z())


def _by_flag(values: CardValues) -> Pools:
    """All the ordinary cards that bear each flag, where those are of several patterns."""
    pools = {}
    for flag in (STRONG, WEAK):
        groups = [group for group, worth in values.valued_groups if worth.flag == flag and not group.special]
        if len(groups) > 1:
            ids = tuple(card for group in groups for card in group.ids)
            pools[f"the average of the {len(ids)} {flag} cards"] = ids
    return pools


def _check(pools: Pools, jobs: Sequence[Job], again: Sequence[Job], bot: str) -> list[Check]:
    """The strongest first."""
    first, second = (averaged(group_effects(each, list(pools.values()))) for each in (jobs, again))
    game = jobs[0].match.game
    unit = game.standing.unit if game.valuing.by_margin else SHARE
    least, looks = game.valuing.least, _looks(again)
    checks = [
        Check.of(name, bot, first.estimate(place), _estimate(second, place, again), unit, least, len(pools), looks)
        for place, name in enumerate(pools)
    ]
    return sorted(checks, key=lambda check: -check.first.value)


def _marked(worths: Worths, again: Sequence[Job]) -> Worths:
    """Only a flag is a claim, and twins make theirs once."""
    pools = list(dict.fromkeys(worth.valued for worth in worths.overall))
    counts = [*(job.match.players for job in again), None]
    seconds = dict(zip(counts, with_average(group_effects(again, pools)), strict=True))
    least = again[0].match.game.valuing.least

    def mark(rows: Sequence[Worth]) -> list[Worth]:
        comparisons = len({(worth.players, worth.valued) for worth in rows if worth.flag})
        marked = []
        for worth in rows:
            second = _estimate(seconds[worth.players], pools.index(worth.valued), again)
            figures = worth.value, second, least, comparisons, _looks(again)
            check, conclusion = (judge(*figures)[0], conclude(*figures)) if worth.flag else ("", "")
            marked.append(replace(worth, check_value=second, check=check, conclusion=conclusion))
        return marked

    return Worths(mark(worths.by_count), mark(worths.overall))
