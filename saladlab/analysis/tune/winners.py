"""The smallest fix and the fairest at one player count, as fresh games bear them out."""

from dataclasses import dataclass, field

from saladlab.analysis.budget import new_job
from saladlab.analysis.measures.lengths import LENGTH, quantile
from saladlab.analysis.measures.wins import WINS, fairness, seat_half_width
from saladlab.analysis.search.results import Effect, Fix, seat_changes
from saladlab.analysis.search.rule_changes import changes_in_words
from saladlab.analysis.search.trials import Changes, unfinished_share, with_changes
from saladlab.analysis.tune.race import Race, Values, shortfall
from saladlab.analysis.tune.smallest import Descent
from saladlab.engine.options import show_value
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario

MOST_TRIES = 2  # of the smallest on fresh games, before the fairest: each is a chance for a false "fair"
VISIBLE = 0.001  # the least difference in gap that shows in print


@dataclass(frozen=True)
class Confirmed:
    changes: Changes
    job: Job
    fix: Fix


@dataclass(frozen=True)
class Winners:
    smallest: Confirmed
    fairest: Confirmed


def winners_of(race: Race, fresh: Scenario, margin: float) -> Winners:
    """The smallest is often only just fair, so the next larger steps in if fresh games do not show it."""
    confirmation = _Confirmation(race, fresh, margin)
    fairest = race.fairest()
    tries = [*Descent(race, margin).smallest(fairest)[:MOST_TRIES], fairest]
    if tries[0] == race.present and confirmation.of(race.present).fix.effect.gap.value <= margin:
        tries = [race.present]  # too few games to be sure is no reason to change a rule
    smallest = next((values for values in tries if confirmation.of(values).fix.effect.reached), tries[0])
    least, most = confirmation.of(smallest), confirmation.of(fairest)
    is_fairer = most.fix.effect.gap.value + VISIBLE <= least.fix.effect.gap.value
    return Winners(least, most if is_fairer else least)


@dataclass
class _Confirmation:
    race: Race
    fresh: Scenario
    margin: float
    jobs: dict[Changes, Job] = field(default_factory=dict)

    def _played(self, changes: Changes) -> Job:
        """Never fewer games for a fix that makes them longer."""
        race = self.race
        if changes not in self.jobs:
            match = with_changes(self.fresh, {race.players: changes}).match(race.players)
            self.jobs[changes] = new_job(self.fresh, [match], [WINS, LENGTH], race.games, seat_half_width)
            race.trials.lab.run([self.jobs[changes]])
        return self.jobs[changes]

    def of(self, values: Values) -> Confirmed:
        changes = self.race.changes(values)
        after = self._played(changes)
        return Confirmed(changes, after, _fix(self.race, changes, self._played(()), after, self.margin))


def _fix(race: Race, changes: Changes, before: Job, after: Job, margin: float) -> Fix:
    trials = race.trials
    old, new = fairness(before.tally, margin), fairness(after.tally, margin)
    effect = Effect(
        gap=new.gap,
        verdict=new.verdict,
        gap_before=old.gap,
        median=quantile(after.tally, 0.5).value,
        median_before=quantile(before.tally, 0.5).value,
        unfinished=unfinished_share(after.tally),
        reached=new.verdict == "fair" and not shortfall(after.tally, race.window),
        games=after.done,
        candidates=len(trials.tallies),
        search_games=trials.games(trials.tallies),
        changed=bool(changes),
        words=changes_in_words(trials.scenario, changes, race.players),
        problem="" if changes else trials.why_none_played(race.players),
    )
    settings = {name: show_value(value) for name, value in changes or [(race.axes[0].name, race.present[0])]}
    return Fix(race.players, settings, effect, seat_changes(race.players, old.shares, new.shares))
