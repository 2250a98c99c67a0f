"""Ranking the confirmed remedies, and setting them out as a menu and a scenario."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from string import ascii_uppercase

from saladlab.analysis.entries import grouped
from saladlab.analysis.fix.goal_objective import CheapestForGoals
from saladlab.analysis.fix.measure import Findings
from saladlab.analysis.fix.objective import CheapestRemedy, menu_slot
from saladlab.analysis.fix.results import BotGap, Burden, GoalFigure, Menu, Offer, PresentRules, SideEffect
from saladlab.analysis.fix.trade_off import goal_figure
from saladlab.analysis.metrics import SHARED_WINS, Metric, mean_standing, price_of, quick_metrics
from saladlab.analysis.search.results import CandidateResult, seats_before_after
from saladlab.analysis.search.rule_changes import (
    PRESENT_RULES,
    Candidate,
    Outline,
    as_typed,
    in_words,
    outline_of,
    with_candidates,
)
from saladlab.analysis.search.scoreboard import Scoreboard
from saladlab.stats.paired import difference_of
from saladlab.stats.worst_case import likely_gap

EVERY_COUNT_DISCOUNT = 0.25  # off the penalty: enough to break a near tie, and no more
PRICE_WORTH_TELLING = 0.25
LETTERS = [first + last for first, last in product(["", *ascii_uppercase], ascii_uppercase)]


def _further_metrics(fresh: Scoreboard, result: CandidateResult) -> dict[str, float]:
    quick = quick_metrics(fresh.scenario.game)
    return {metric.name: metric.value(result.tally) for metric in fresh.metrics if metric not in quick}


@dataclass(frozen=True)
class MenuMaker:
    """Remedies with the same outline at several player counts are one remedy, with one letter."""

    search: Scoreboard
    findings: Sequence[Findings]
    asked: Sequence[Metric] = ()  # to be told with the price

    def menu(self) -> Menu:
        scenario, fresh = self.search.scenario, self.findings[0].fresh.board
        offers = [
            self._offer(found.fresh, remedy, rank)
            for found in self.findings
            for rank, remedy in enumerate(self._ranked[found.fresh.players] or [PRESENT_RULES], 1)
        ]
        variants = {}
        for letter in self._letters.values():
            own = [offer for offer in offers if offer.option == letter]
            changed = with_candidates(scenario, {offer.players: offer.candidate for offer in own})
            variants[own[0].name] = replace(changed, name=own[0].name)
        with_variants = replace(with_candidates(scenario, {}), variants=variants)
        present = list(map(self._present, self.findings))
        trade_offs = [found.trade_off for found in self.findings if found.trade_off]
        return Menu(with_variants, present, offers, fresh.margin, fresh.scenario.seed, trade_offs)

    @cached_property
    def _counts_served(self) -> Counter[Outline]:
        """At how many player counts each outline seems to work."""
        working = [set(map(outline_of, filter(found.fresh.seems_to_work, found.remedies))) for found in self.findings]
        return Counter(outline for outlines in working for outline in outlines)

    def _serves_every_count(self, remedy: Candidate) -> bool:
        return bool(remedy) and self._counts_served[outline_of(remedy)] == sum(each.searched for each in self.findings)

    def _lines(self, found: Findings) -> list[Candidate]:
        """The best remedy for each slot and outline: those shown to work, then those that seem to, or else the rest."""
        fresh = found.fresh

        def order(remedy: Candidate) -> tuple[bool, bool, float]:
            if not fresh.seems_to_work(remedy):
                return True, True, fresh.miss(remedy)
            discount = EVERY_COUNT_DISCOUNT * self._serves_every_count(remedy)
            return not fresh.is_shown_to_work(remedy), False, fresh.menu_penalty(remedy) - discount

        remedies = list(filter(fresh.seems_to_work, found.remedies)) or found.remedies
        by_slot = [alike[0] for alike in grouped(sorted(remedies, key=order), menu_slot).values()]
        return [alike[0] for alike in grouped(by_slot, outline_of).values()]

    @cached_property
    def _ranked(self) -> dict[int, list[Candidate]]:
        return {found.fresh.players: self._lines(found) for found in self.findings}

    @cached_property
    def _letters(self) -> dict[Outline, str]:
        """Each outline's letter, in the order of its best rank."""
        lines = [(rank, outline_of(each)) for remedies in self._ranked.values() for rank, each in enumerate(remedies)]
        lines.sort(key=lambda line: (line[0], -self._counts_served[line[1]]))
        return dict(zip(dict.fromkeys(outline for _, outline in lines), LETTERS, strict=False))

    def _by_bot(self, fresh: CheapestRemedy, remedy: Candidate) -> list[BotGap]:
        result = fresh.result(remedy)
        return [
            BotGap(
                players=fresh.players,
                option=self._letters.get(outline_of(remedy), ""),
                rules=as_typed(remedy),
                bot=bot,
                gap=seats.gap,
                verdict=seats.verdict,
                grade=seats.grade,
                noise_floor=seats.noise_floor,
                games=job.done,
            )
            for bot, job, seats in zip(result.bots, result.jobs, result.by_bot, strict=True)
        ]

    def _offer(self, fresh: CheapestRemedy, remedy: Candidate, rank: int) -> Offer:
        before, after = fresh.result(PRESENT_RULES), fresh.result(remedy)
        by_bot, standing = self._by_bot(fresh, remedy), mean_standing(self.search.scenario.game)
        looks_fair = after.verdict == "undecided" and likely_gap(after.by_bot) <= after.margin
        readings = fresh.readings(remedy) if isinstance(fresh, CheapestForGoals) else []
        goals = [goal_figure(reading, fresh.players, by_bot[0].option) for reading in readings]
        return Offer(
            players=fresh.players,
            rank=rank,
            option=by_bot[0].option,
            remedy=" and ".join(dict.fromkeys(change.kind for change in remedy)) or "no change",
            rules=by_bot[0].rules,
            words=in_words(remedy),
            gap=after.gap,
            verdict=after.verdict,
            grade=after.grade,
            conclusion=after.conclusion,
            worst_bot=after.worst_bot,
            noise_floor=max(each.noise_floor for each in by_bot),
            burden=Burden(
                length_ratio=after.mean_turns / before.mean_turns,
                shared_wins=SHARED_WINS.value(after.tally),
                score_change=standing.value(after.tally) - standing.value(before.tally),
                memory=sum(change.memory for change in remedy),
            ),
            price=fresh.price(remedy),
            unfinished=after.unfinished,
            every_count=self._serves_every_count(remedy),
            promising=after.verdict == "fair" or looks_fair,
            metrics=_further_metrics(fresh.board, after),
            goals_met=all(goal.met for goal in goals) if goals else None,
            goals=goals,
            side_effects=self._side_effects(fresh.board, before, after, goals),
            seems_to_work=bool(remedy or goals) and fresh.seems_to_work(remedy),
            candidate=remedy,
            by_bot=by_bot,
            seats=seats_before_after(before, after),
        )

    def _side_effects(
        self, fresh: Scoreboard, before: CandidateResult, after: CandidateResult, goals: Sequence[GoalFigure]
    ) -> list[SideEffect]:
        """Those worth telling, of the metrics that have no goal and no words of their own in the price."""
        told = {goal.metric for goal in goals} | {metric.name for metric in quick_metrics(fresh.scenario.game)}
        effects = []
        for metric in (each for each in fresh.metrics if each.name not in told):
            old, new = (metric.estimate(result.tally) for result in (before, after))
            is_dear = price_of(metric, old.value, new.value) >= PRICE_WORTH_TELLING
            if metric in self.asked or (is_dear and difference_of(new, old).excludes_zero):
                effects.append(SideEffect(metric.info, old.value, new.value))
        return effects

    def _present(self, found: Findings) -> PresentRules:
        players, result = found.fresh.players, found.fresh.result(PRESENT_RULES)
        return PresentRules(
            players=players,
            gap=result.gap,
            verdict=result.verdict,
            grade=result.grade,
            conclusion=result.conclusion,
            worst_bot=result.worst_bot,
            mean_turns=result.mean_turns,
            shared_wins=SHARED_WINS.value(result.tally),
            unfinished=result.unfinished,
            metrics=_further_metrics(found.fresh.board, result),
            searched=found.searched,
            candidates=sum(map(bool, self.search.candidates(players))),
            search_games=self.search.games_played(players),
            problem="" if found.remedies else self.search.why_none_played(players),
            by_bot=self._by_bot(found.fresh, PRESENT_RULES),
        )
