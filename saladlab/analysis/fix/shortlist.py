"""From the searches to a short list for each player count, frozen before any fresh game is played."""

from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.fix.panel import AS_IT_IS, SURELY, Counts, Panel, Remedy
from saladlab.analysis.fix.search import Search
from saladlab.analysis.search.rule_changes import Dial
from saladlab.runs.progress import listener
from saladlab.words import counted, player_counts

MOST_KINDS = 5  # on one count's menu
FEWEST_LINES = 3  # a shorter menu is filled with remedies that go at least halfway
MOST_OWN = 10  # remedies for one count only, over all the counts
AUDITION_PLACES, COMMON_PLACES = 8, 4


@dataclass(frozen=True)
class Shortlist:
    panel: Panel
    counts: Counts
    effort: float

    def remedies(self, dials: Sequence[Dial]) -> dict[int, list[Remedy]]:
        """For each count, those that serve every count come first."""
        common, own = self._finalists(dials)
        for players in self.counts:
            search = Search(self.panel, (players,), self.effort)
            close = self._close(own[players], players)
            heard = self.panel.distinct([*common, *close], (players,))[:AUDITION_PLACES]
            search.audition(heard)
            own[players] = [remedy for remedy in own[players] if remedy in heard or remedy not in close]
        common = self._one_of_each_kind([], self._hopeful_for_all(common), self.counts)
        return {players: self._for_count(common, own[players], players) for players in self.counts}

    def _finalists(self, dials: Sequence[Dial]) -> tuple[list[Remedy], dict[int, list[Remedy]]]:
        tweaks = [tweak for dial in dials for tweak in dial.tweaks(self.counts)]
        own = {}
        for players in self.counts:
            listener.get().note(f"Trying {counted(len(dials), 'rule')}, alone and in pairs, with {players} players.")
            own[players] = Search(self.panel, (players,), self.effort).finalists(dials, tweaks)
        if len(self.counts) == 1:
            return [], own
        listener.get().note(f"Looking for one remedy for {player_counts(self.counts)}.")
        common = Search(self.panel, self.counts, self.effort).finalists(dials, tweaks)
        return self._hopeful_for_all(common)[:COMMON_PLACES], own

    def _hopeful_for_all(self, remedies: Sequence[Remedy]) -> list[Remedy]:
        return [remedy for remedy in remedies if self.panel.is_hopeful(remedy, self.counts)]

    def _close(self, remedies: Sequence[Remedy], players: int) -> list[Remedy]:
        return [remedy for remedy in remedies if self.panel.is_close(remedy, (players,))]

    def _one_of_each_kind(self, taken: Sequence[Remedy], remedies: Sequence[Remedy], counts: Counts) -> list[Remedy]:
        """The best of each kind that is not taken. Where a second rule only lowers the price, the first follows."""
        panel = self.panel
        kinds = {remedy[0].kind for remedy in taken}
        chosen = []
        playable = [remedy for remedy in remedies if panel.is_playable(remedy, counts)]
        for remedy in sorted(playable, key=lambda remedy: panel.outlook(remedy, counts)):
            if remedy[0].kind in kinds or len(kinds) == MOST_KINDS:
                continue
            kinds.add(remedy[0].kind)
            chosen.append(remedy)
            plain = remedy[:1]
            if panel.is_hopeful(plain, counts) and panel.mean_price(plain, counts) > panel.mean_price(remedy, counts):
                chosen.append(plain)
        return chosen

    def _for_count(self, common: Sequence[Remedy], own: Sequence[Remedy], players: int) -> list[Remedy]:
        panel, counts = self.panel, (players,)
        room = max(MOST_OWN // len(self.counts), 1)
        chosen = [*common, *self._one_of_each_kind(common, self._close(own, players), counts)[:room]]
        rest = self._one_of_each_kind(chosen, own, counts)
        before = panel.gap(AS_IT_IS, counts)
        halfway = [remedy for remedy in rest if panel.gap(remedy, counts) < before / 2]
        chosen += halfway[: max(FEWEST_LINES - len(chosen), 0)]
        bar = before - SURELY * panel.luck(AS_IT_IS, counts)
        helpful = [remedy for remedy in rest if panel.gap(remedy, counts) < bar]
        return panel.distinct(chosen or helpful[:1], counts)
