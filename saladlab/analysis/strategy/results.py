"""All that a guide's experiments found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from saladlab.analysis.entries import Entry, grouped
from saladlab.analysis.strategy.dilemmas import Choice
from saladlab.analysis.strategy.habits import Habits
from saladlab.analysis.strategy.measure import PlannedExperiment
from saladlab.analysis.strategy.timing import Gifts, Timing
from saladlab.engine.game import Game
from saladlab.errors import InputError
from saladlab.words import player_counts

Sort = TypeVar("Sort", bound=Entry)


@dataclass(frozen=True)
class Guide:
    """The entries of every experiment, at every player count."""

    game: Game
    counts: tuple[int, ...]
    entries: Sequence[Entry]
    games: Mapping[str, int]  # the most at any count, by the subject of each experiment
    bots: str
    habit_bots: str
    several_rounds: bool

    @classmethod
    def of(cls, planned: Sequence[PlannedExperiment], several_rounds: bool) -> Self:
        by_subject = grouped(planned, lambda each: each.experiment.subject)
        gifts, habits = ([each.job for each in by_subject[kind.subject]] for kind in (Gifts, Habits))
        return cls(
            game=gifts[0].match.game,
            counts=tuple(job.match.players for job in gifts),
            entries=_with_choices([entry for each in planned for entry in each.entries()]),
            games={subject: max(each.job.done for each in own) for subject, own in by_subject.items()},
            bots=", ".join(gifts[0].match.labels["bot"]),
            habit_bots=", ".join(habits[0].match.labels["bot"]),
            several_rounds=several_rounds,
        )

    def at(self, players: int | None) -> Self:
        """The part of the guide for one player count, by default its first."""
        players = self.counts[0] if players is None else players
        if players not in self.counts:
            raise InputError(f"this guide is for {player_counts(self.counts)}, not {players}.")
        own = [entry for entry in self.entries if vars(entry)["players"] == players]
        return replace(self, counts=(players,), entries=own)

    def rows(self, sort: type[Sort]) -> list[Sort]:
        return [entry for entry in self.entries if isinstance(entry, sort)]


def _with_choices(entries: Sequence[Entry]) -> list[Entry]:
    """A special's row of `timing` also says whether to play it or hold it then."""
    choices = {(each.players, each.special, each.phase): each for each in entries if isinstance(each, Choice)}

    def completed(entry: Entry) -> Entry:
        if isinstance(entry, Timing) and (choice := choices.get((entry.players, entry.family, entry.phase))):
            return replace(entry, play_now=choice.play_now, advice=choice.advice)
        return entry

    return [completed(entry) for entry in entries]
