"""Which of a search's finalists play fresh games, and for how long."""

from dataclasses import dataclass, field
from functools import partial

from saladlab.analysis.budget import USUAL_GAMES
from saladlab.analysis.fix.candidates import RemedySearch
from saladlab.analysis.fix.objective import CheapestRemedy, menu_slot
from saladlab.analysis.search.confirmation import Unsettled, confirm, games_asked, short_of_best_grade
from saladlab.analysis.search.rule_changes import Candidate
from saladlab.analysis.search.scoreboard import Scoreboard

MENU_LINES = 3  # remedies that seem to work, at one player count
# Nominal seconds of one core, at one player count. Stages stop as soon as they are settled.
LEAD_SECONDS = 24.0  # for the present rules, and for each remedy until one is shown to work; the rest get what is left
LEAST_SECONDS = 5  # for any remedy


def time_factor(fresh: Scoreboard) -> float:
    """How many times the usual time the fresh games get, which grows with the games asked for."""
    return max((games_asked(fresh.scenario) or 0) / USUAL_GAMES, 1)


@dataclass
class FreshTrials:
    """Fresh games decide only when the search may stop. What it proposes comes from its own games alone."""

    fresh: CheapestRemedy
    played: list[Candidate] = field(default_factory=list)
    spent: float = 0  # nominal seconds, before the time factor

    def of(self, search: RemedySearch) -> list[Candidate]:
        """Play the finalists, best first, until the menu is full. Returns those that could be played."""
        for shortlist in search.shortlists():
            for finalist in shortlist:
                if len(self.played) == self.fresh.most_confirmed:
                    break
                if self._has_first_choice:
                    self._try_for_menu(finalist)
                else:
                    self._try_for_first_choice(search.refined(finalist))
            if self._has_first_choice:
                break
        return self.played

    @property
    def _has_first_choice(self) -> bool:
        return any(map(self.fresh.is_shown_to_work, self.played))

    def _try_for_first_choice(self, rivals: list[Candidate]) -> None:
        """Rivals are one rule's numbers. One that starts badly waits for the rest, as a near miss takes longest."""
        if len(rivals) > 1:
            self._lead_with_one_of(rivals, partial(short_of_best_grade, is_patient=False))
            rivals = sorted(filter(self.fresh.is_playable, rivals), key=self.fresh.miss)
        self._lead_with_one_of(rivals)

    def _lead_with_one_of(self, rivals: list[Candidate], unsettled: Unsettled | None = None) -> None:
        for remedy in rivals:
            if not self._has_first_choice:
                seconds = LEAD_SECONDS if self.spent < MENU_LINES * LEAD_SECONDS else LEAST_SECONDS
                self._confirm(remedy, seconds, unsettled, open_ended=self.fresh.needs_every_line_up)

    def _try_for_menu(self, remedy: Candidate) -> None:
        filled = set(map(menu_slot, filter(self.fresh.seems_to_work, self.played)))
        if len(filled) < MENU_LINES and menu_slot(remedy) not in filled:
            self._confirm(remedy, max((LEAD_SECONDS - self.spent) / (MENU_LINES - len(filled)), LEAST_SECONDS))

    def _confirm(
        self, remedy: Candidate, seconds: float, unsettled: Unsettled | None = None, *, open_ended: bool = False
    ) -> None:
        fresh, factor = self.fresh, time_factor(self.fresh.board)
        spent = confirm(
            fresh.board,
            remedy,
            fresh.players,
            unsettled or (lambda _: fresh.unsettled(remedy)),
            seconds * factor,
            first_stage=fresh.first_stage,
            open_ended=open_ended,
        )
        self.spent += spent / factor
        if fresh.is_playable(remedy) and remedy not in self.played:
            self.played.append(remedy)
