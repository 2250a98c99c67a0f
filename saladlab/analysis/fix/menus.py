"""Ranking the confirmed remedies, and setting them out as a menu and a scenario."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from string import ascii_uppercase

import numpy as np

from saladlab.analysis.fix.panel import AS_IT_IS, Counts, Panel, Remedy, changes_of, names_of
from saladlab.analysis.fix.results import BotGap, Menu, Offer, Present, mean_turns, shared_wins
from saladlab.analysis.search.results import seat_changes
from saladlab.analysis.search.rule_changes import sentence
from saladlab.analysis.search.trials import Trials, as_typed, unfinished_share, with_changes
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import verdict_on
from saladlab.stats.worst_case import worst_gap

PRICE_OF_DOUBT = 1  # what it counts against a remedy that it is not shown to be fair
NO_CHANGE = "no change"


def words_of(remedy: Remedy) -> str:
    return sentence(tweak.words for tweak in remedy)


def kind_of(remedy: Remedy) -> str:
    return " and ".join(dict.fromkeys(tweak.kind for tweak in remedy)) or NO_CHANGE


@dataclass(frozen=True)
class MenuMaker:
    panel: Panel  # with the fresh games
    search: Trials
    shortlists: Mapping[int, Sequence[Remedy]]  # for the counts that need a remedy

    def menu(self) -> Menu:
        scenario = self.search.scenario
        offers = [
            self._offer(remedy, players, rank)
            for players in scenario.player_counts
            for rank, remedy in enumerate(self._ranked.get(players) or [AS_IT_IS], 1)
        ]
        return Menu(
            self._with_variants(scenario, offers),
            [self._present(players) for players in scenario.player_counts],
            offers,
            [names_of(bots) for bots in self.panel.tables],
            self.panel.margin,
            self.panel.trials.scenario.seed,
        )

    def _verdict(self, remedy: Remedy, players: int) -> str:
        return verdict_on(worst_gap(self.panel.by_bot(remedy, players)), self.panel.margin)

    def _is_promising(self, remedy: Remedy, players: int) -> bool:
        verdict = self._verdict(remedy, players)
        return verdict == "fair" or (verdict == "undecided" and self.panel.gap(remedy, (players,)) <= self.panel.margin)

    @cached_property
    def _by_words(self) -> dict[str, dict[int, Remedy]]:
        found: dict[str, dict[int, Remedy]] = {}
        for players, remedies in self.shortlists.items():
            for remedy in remedies:
                if self.panel.is_playable(remedy, (players,)):
                    found.setdefault(words_of(remedy), {})[players] = remedy
        return found

    def _serves(self, remedy: Remedy) -> Counts:
        """The counts at which a remedy in these words is promising."""
        alike = self._by_words.get(words_of(remedy), {})
        return tuple(players for players, own in alike.items() if self._is_promising(own, players))

    def _score(self, remedy: Remedy, players: int) -> float:
        score = self.panel.merit(self.panel.gap(remedy, (players,)), self.panel.price(remedy, players).price).score
        return score if self._verdict(remedy, players) == "fair" else score + PRICE_OF_DOUBT

    def _order(self, remedy: Remedy, players: int) -> tuple[bool, bool, bool, float]:
        """Promising ones first, of those the ones for every count, and then by price and gap."""
        serves_all = len(self._serves(remedy)) == len(self.shortlists)
        alike = self._by_words[words_of(remedy)] if serves_all else {players: remedy}
        score = np.mean([self._score(own, count) for count, own in alike.items()])
        is_unfair = self._verdict(remedy, players) == "unfair"
        return not self._is_promising(remedy, players), is_unfair, not serves_all, float(score)

    @cached_property
    def _ranked(self) -> dict[int, list[Remedy]]:
        ranked = {}
        for players in self.shortlists:
            remedies = [alike[players] for alike in self._by_words.values() if players in alike]
            ranked[players] = sorted(remedies, key=partial(self._order, players=players))
        return ranked

    @cached_property
    def _letters(self) -> dict[str, str]:
        """In the order of their best rank."""
        lines = [(rank, remedy) for remedies in self._ranked.values() for rank, remedy in enumerate(remedies)]
        lines.sort(key=lambda line: (line[0], -len(self._serves(line[1]))))
        return dict(zip(dict.fromkeys(words_of(remedy) for _, remedy in lines), ascii_uppercase, strict=False))

    def _by_bot(self, remedy: Remedy, players: int) -> list[BotGap]:
        return [
            BotGap(
                players=players,
                option=self._letters.get(words_of(remedy), ""),
                rules=as_typed(changes_of(remedy, players)),
                bot=names_of(bots),
                gap=found.gap,
                verdict=found.verdict,
                noise_floor=found.noise_floor,
                games=self.panel.trials.games([self.panel.trial(remedy, players, bots)]),
            )
            for bots, found in zip(self.panel.tables, self.panel.by_bot(remedy, players), strict=True)
        ]

    def _offer(self, remedy: Remedy, players: int, rank: int) -> Offer:
        panel, by_bot = self.panel, self._by_bot(remedy, players)
        before, after = (panel.by_bot(each, players)[0].shares for each in (AS_IT_IS, remedy))
        return Offer(
            players=players,
            rank=rank,
            option=by_bot[0].option,
            remedy=kind_of(remedy),
            rules=by_bot[0].rules,
            words=words_of(remedy),
            gap=worst_gap(panel.by_bot(remedy, players)),
            verdict=self._verdict(remedy, players),
            worst_bot=_worst(by_bot).bot,
            noise_floor=max(each.noise_floor for each in by_bot),
            cost=panel.price(remedy, players),
            unfinished=unfinished_share(panel.tally(remedy, players)),
            every_count=bool(remedy) and len(self._serves(remedy)) == len(self.shortlists),
            promising=self._is_promising(remedy, players),
            by_bot=by_bot,
            seats=seat_changes(players, before, after),
        )

    def _present(self, players: int) -> Present:
        tally, by_bot = self.panel.tally(AS_IT_IS, players), self._by_bot(AS_IT_IS, players)
        played = [trial for trial in self.search.tallies if trial.players == players]
        return Present(
            players=players,
            gap=worst_gap(self.panel.by_bot(AS_IT_IS, players)),
            verdict=self._verdict(AS_IT_IS, players),
            worst_bot=_worst(by_bot).bot,
            mean_turns=mean_turns(tally),
            shared_wins=shared_wins(tally),
            unfinished=unfinished_share(tally),
            searched=players in self.shortlists,
            candidates=len({trial.changes for trial in played if trial.changes}),
            search_games=self.search.games(played),
            problem="" if self._ranked.get(players) else self.search.why_none_played(players),
            by_bot=by_bot,
        )

    def _with_variants(self, scenario: Scenario, offers: Sequence[Offer]) -> Scenario:
        variants = {}
        for offer in sorted((offer for offer in offers if offer.rules), key=lambda offer: offer.option):
            changes = {players: changes_of(remedy, players) for players, remedy in self._by_words[offer.words].items()}
            variants[offer.name] = replace(with_changes(scenario, changes), name=offer.name)
        return replace(with_changes(scenario, {}), variants=variants)


def _worst(by_bot: Sequence[BotGap]) -> BotGap:
    return max(by_bot, key=lambda each: each.gap.value)
