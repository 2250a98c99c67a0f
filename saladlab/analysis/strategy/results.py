"""All that a guide's experiments found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from saladlab.analysis.entries import Entry, grouped
from saladlab.analysis.strategy.dilemmas import Choice
from saladlab.analysis.strategy.habits import HabitCost, Habits
from saladlab.analysis.strategy.measure import Trial
from saladlab.analysis.strategy.pairs import Overlap, Pair, Partner
from saladlab.analysis.strategy.timing import Gifts, Phase, Timing, Trend
from saladlab.engine.game import Game
from saladlab.errors import InputError
from saladlab.words import player_counts

Sort = TypeVar("Sort", bound=Entry)


@dataclass(frozen=True)
class Guide:
    game: Game
    counts: tuple[int, ...]
    entries: Sequence[Entry]
    games: Mapping[str, int]  # the most at any count, by the subject of each experiment
    bots: str
    habit_bots: str
    several_rounds: bool

    @classmethod
    def of(cls, trials: Sequence[Trial], several_rounds: bool) -> Self:
        by_subject = grouped(trials, lambda trial: trial.experiment.subject)
        gifts, habits = ([trial.job for trial in by_subject[kind.subject]] for kind in (Gifts, Habits))
        return cls(
            game=gifts[0].match.game,
            counts=tuple(job.match.players for job in gifts),
            entries=_with_choices([entry for trial in trials for entry in trial.entries()]),
            games={subject: max(trial.job.done for trial in own) for subject, own in by_subject.items()},
            bots=", ".join(gifts[0].match.labels["bot"]),
            habit_bots=", ".join(habits[0].match.labels["bot"]),
            several_rounds=several_rounds,
        )

    def at(self, players: int | None) -> Self:
        """The part for one player count, or for the first."""
        players = self.counts[0] if players is None else players
        if players not in self.counts:
            raise InputError(f"this guide is for {player_counts(self.counts)}, not {players}.")
        own = [entry for entry in self.entries if vars(entry)["players"] == players]
        return replace(self, counts=(players,), entries=own)

    def _all(self, sort: type[Sort]) -> list[Sort]:
        return [entry for entry in self.entries if isinstance(entry, sort)]

    @property
    def timing(self) -> list[Timing]:
        return self._all(Timing)

    @property
    def trends(self) -> list[Trend]:
        return self._all(Trend)

    @property
    def phases(self) -> list[Phase]:
        return self._all(Phase)

    @property
    def choices(self) -> list[Choice]:
        return self._all(Choice)

    @property
    def pairs(self) -> list[Pair]:
        return self._all(Pair)

    @property
    def partners(self) -> list[Partner]:
        return self._all(Partner)

    @property
    def overlaps(self) -> list[Overlap]:
        return self._all(Overlap)

    @property
    def habits(self) -> list[HabitCost]:
        return self._all(HabitCost)


def _with_choices(entries: Sequence[Entry]) -> list[Entry]:
    """A special's row of `timing` also says whether to play it or hold it then."""
    choices = {(each.players, each.special, each.phase): each for each in entries if isinstance(each, Choice)}

    def completed(entry: Entry) -> Entry:
        if isinstance(entry, Timing) and (choice := choices.get((entry.players, entry.family, entry.phase))):
            return replace(entry, play_now=choice.play_now, advice=choice.advice)
        return entry

    return [completed(entry) for entry in entries]
