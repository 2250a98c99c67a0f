"""Second opinions on cards. They go by pattern, so that a slow bot's few games can check them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from saladlab.analysis.cards.measure import group_effects
from saladlab.analysis.cards.results import STRONG, WEAK, CardChecks, CardValues, Worth, Worths, with_average
from saladlab.analysis.measures.robustness import BotJobs, Check, expert_among, judge
from saladlab.analysis.metrics import SHARE
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.effects import averaged

Pools = Mapping[str, tuple[str, ...]]  # card ids, by a name for them


def with_pools_checked(
    values: CardValues, scenario: Scenario, experiments: Sequence[Job], opinions: Sequence[BotJobs]
) -> CardValues:
    """The cards' own tables take the first of the second bots."""
    jobs_by_bot = {second.describe_bots(): jobs for second, jobs in opinions}
    claims = {worth.name: worth.valued for worth in values.patterns.overall if worth.flag}
    checks = CardChecks(
        {bot: {job.match.players: job.done for job in jobs} for bot, jobs in jobs_by_bot.items()},
        pools=[check for bot, jobs in jobs_by_bot.items() for check in _check(claims, experiments, jobs, bot)],
        together=[
            check for bot, jobs in jobs_by_bot.items() for check in _check(_by_flag(values), experiments, jobs, bot)
        ],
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
    checks = [
        Check.of(name, bot, first.estimate(place), second.estimate(place), unit, game.valuing.least, len(pools))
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
            second = seconds[worth.players].estimate(pools.index(worth.valued))
            check = judge(worth.value, second, least, comparisons)[0] if worth.flag else ""
            marked.append(replace(worth, check_value=second, check=check))
        return marked

    return Worths(mark(worths.by_count), mark(worths.overall))
