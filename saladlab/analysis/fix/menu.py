"""Ranking the confirmed remedies, and setting them out as a menu and a scenario."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from statistics import fmean
from string import ascii_uppercase

from saladlab.analysis.fix.objective import CheapestRemedy
from saladlab.analysis.fix.results import BotGap, Burden, Menu, Offer, PresentRules
from saladlab.analysis.metrics import SHARED_WINS, mean_standing
from saladlab.analysis.search.results import names_of, seats_before_after
from saladlab.analysis.search.rule_changes import PRESENT_RULES, Candidate, as_typed, in_words, with_candidates
from saladlab.analysis.search.scoreboard import Scoreboard

DOUBT_PENALTY = 1  # what it counts against a remedy that it is not shown to be fair


@dataclass(frozen=True)
class MenuMaker:
    """Remedies that have the same words at several player counts share one letter."""

    search: Scoreboard
    fresh: Scoreboard
    shortlists: Mapping[int, Sequence[Candidate]]  # for the counts that need a remedy

    def menu(self) -> Menu:
        scenario = self.search.scenario
        offers = [
            self._offer(remedy, players, rank)
            for players in scenario.player_counts
            for rank, remedy in enumerate(self._ranked.get(players) or [PRESENT_RULES], 1)
        ]
        variants = {
            offer.name: replace(with_candidates(scenario, self._by_words[offer.words]), name=offer.name)
            for offer in sorted(offers, key=lambda offer: offer.option)
            if offer.rules
        }
        present = [self._present(players) for players in scenario.player_counts]
        with_variants = replace(with_candidates(scenario, {}), variants=variants)
        return Menu(with_variants, present, offers, self.fresh.margin, self.fresh.scenario.seed)

    def _objective(self, players: int) -> CheapestRemedy:
        return CheapestRemedy(self.fresh, (players,))

    @cached_property
    def _by_words(self) -> dict[str, dict[int, Candidate]]:
        """The playable remedies, by their words and then by player count."""
        by_words: dict[str, dict[int, Candidate]] = {}
        for players, remedies in self.shortlists.items():
            for remedy in filter(self._objective(players).is_playable, remedies):
                by_words.setdefault(in_words(remedy), {})[players] = remedy
        return by_words

    def _is_likely_fair(self, remedy: Candidate, players: int) -> bool:
        verdict = self.fresh.result(remedy, players).verdict
        return verdict == "fair" or (verdict != "unfair" and self._objective(players).gap(remedy) <= self.fresh.margin)

    def _counts_served(self, remedy: Candidate) -> int:
        """At how many player counts a remedy with these words is likely to be fair."""
        return sum(
            self._is_likely_fair(own, players) for players, own in self._by_words.get(in_words(remedy), {}).items()
        )

    def _penalty(self, remedy: Candidate, players: int) -> float:
        objective = self._objective(players)
        penalty = objective.rank_key_of(objective.gap(remedy), objective.price(remedy)).penalty
        return penalty if self.fresh.result(remedy, players).verdict == "fair" else penalty + DOUBT_PENALTY

    def _order(self, remedy: Candidate, players: int) -> tuple[bool, bool, bool, float]:
        """Promising ones first, of those the ones for every count, and then by price and gap."""
        serves_all = self._counts_served(remedy) == len(self.shortlists)
        by_count = self._by_words[in_words(remedy)] if serves_all else {players: remedy}
        penalty = fmean(self._penalty(own, count) for count, own in by_count.items())
        is_unfair = self.fresh.result(remedy, players).verdict == "unfair"
        return not self._is_likely_fair(remedy, players), is_unfair, not serves_all, penalty

    @cached_property
    def _ranked(self) -> dict[int, list[Candidate]]:
        ranked = {}
        for players in self.shortlists:
            remedies = [own[players] for own in self._by_words.values() if players in own]
            ranked[players] = sorted(remedies, key=partial(self._order, players=players))
        return ranked

    @cached_property
    def _letters(self) -> dict[str, str]:
        """Each remedy's letter, by its words, in the order of its best rank."""
        lines = [(rank, remedy) for remedies in self._ranked.values() for rank, remedy in enumerate(remedies)]
        lines.sort(key=lambda line: (line[0], -self._counts_served(line[1])))
        return dict(zip(dict.fromkeys(in_words(remedy) for _, remedy in lines), ascii_uppercase, strict=False))

    def _by_bot(self, remedy: Candidate, players: int) -> list[BotGap]:
        result = self.fresh.result(remedy, players)
        return [
            BotGap(
                players=players,
                option=self._letters.get(in_words(remedy), ""),
                rules=as_typed(remedy, players),
                bot=names_of(bots),
                gap=seats.gap,
                verdict=seats.verdict,
                noise_floor=seats.noise_floor,
                games=int(tally["games"]),
            )
            for (bots, tally), seats in zip(result.tallies.items(), result.by_bot, strict=True)
        ]

    def _offer(self, remedy: Candidate, players: int, rank: int) -> Offer:
        before, after = self.fresh.result(PRESENT_RULES, players), self.fresh.result(remedy, players)
        by_bot, standing = self._by_bot(remedy, players), mean_standing(self.fresh.scenario.game)
        return Offer(
            players=players,
            rank=rank,
            option=by_bot[0].option,
            remedy=" and ".join(dict.fromkeys(change.kind for change in remedy)) or "no change",
            rules=by_bot[0].rules,
            words=in_words(remedy),
            gap=after.gap,
            verdict=after.verdict,
            worst_bot=after.worst_bot,
            noise_floor=max(each.noise_floor for each in by_bot),
            burden=Burden(
                length_ratio=after.mean_turns / before.mean_turns,
                shared_wins=SHARED_WINS.value(after.tally),
                score_change=standing.value(after.tally) - standing.value(before.tally),
                memory=sum(change.memory for change in remedy),
            ),
            price=self._objective(players).price(remedy),
            unfinished=after.unfinished,
            every_count=bool(remedy) and self._counts_served(remedy) == len(self.shortlists),
            promising=self._is_likely_fair(remedy, players),
            by_bot=by_bot,
            seats=seats_before_after(before, after),
        )

    def _present(self, players: int) -> PresentRules:
        result = self.fresh.result(PRESENT_RULES, players)
        return PresentRules(
            players=players,
            gap=result.gap,
            verdict=result.verdict,
            worst_bot=result.worst_bot,
            mean_turns=result.mean_turns,
            shared_wins=SHARED_WINS.value(result.tally),
            unfinished=result.unfinished,
            searched=players in self.shortlists,
            candidates=sum(map(bool, self.search.candidates(players))),
            search_games=self.search.games_played(players),
            problem="" if self._ranked.get(players) else self.search.why_none_played(players),
            by_bot=self._by_bot(PRESENT_RULES, players),
        )
