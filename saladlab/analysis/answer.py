"""What every question returns: sentences first, then tables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from saladlab.runs.lab import Job
from saladlab.scenario.model import STAND_IN_NOTICE, Scenario
from saladlab.words import counted, player_counts

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]


@dataclass(eq=False, repr=False)
class Answer(Mapping[str, "pd.DataFrame"]):
    """A mapping from table name to DataFrame. A table is an attribute too: `answer.verdicts`."""

    question: str
    scenario: Scenario
    rows: dict[str, list[Row]]
    findings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    games: dict[int, int] = field(default_factory=dict)  # by player count
    command: str = ""
    others: Sequence[Scenario] = ()  # what `scenario` was compared with, or tuned into
    details: dict[str, Any] = field(default_factory=dict)  # what the charts need besides the tables
    highlights: list[str] = field(default_factory=list)  # what leads a report, if more than the first finding
    _frames: dict[str, pd.DataFrame] = field(default_factory=dict, init=False)

    def __getitem__(self, name: str) -> pd.DataFrame:
        import pandas as pd  # slow to import, and printing an answer does not need it

        if name not in self._frames:
            self._frames[name] = pd.DataFrame(self.rows[name])
        return self._frames[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in vars(self).get("rows", ()):
            raise AttributeError(name)
        return self[name]

    def __repr__(self) -> str:
        return "\n".join([*self.findings, *self.notes, f"Tables: {', '.join(self)}"])

    @property
    def sample(self) -> str:
        """How many games stand behind the answer, in words."""
        sizes = sorted(set(self.games.values()))
        if not sizes:
            return ""
        games = counted(sizes[0], "game")
        if len(sizes) > 1:
            alike = sizes[-1] < 1.01 * sizes[0]
            games = f"about {float(f'{sizes[0]:.3g}'):,.0f} games" if alike else f"{sizes[0]:,} to {sizes[-1]:,} games"
        return f"{games} {'each ' if len(self.games) > 1 else ''}with {player_counts(self.games)}"

    @property
    def basis(self) -> str:
        scenario = self.scenario
        parts = [self.sample, f"bots {self.bot_names}", f"rules {scenario.describe_rules()}"]
        parts += [f"deck {scenario.describe_deck()}", f"seed {scenario.seed}"]
        return f"{scenario.game.title}: {'; '.join(filter(None, parts))}."

    @property
    def bot_names(self) -> str:
        return self.details.get("bots") or self.scenario.describe_bots()

    @property
    def stand_in(self) -> bool:
        return any(scenario.deck.stand_in for scenario in (self.scenario, *self.others))


def new_answer(
    question: str,
    scenario: Scenario,
    jobs: Sequence[Job],
    rows: dict[str, list[Row]],
    options: Sequence[str] = (),
    others: Sequence[Scenario] = (),
) -> Answer:
    """An answer that already carries what any reader must know about its settings."""
    games: dict[int, int] = {}
    for job in jobs:
        games[job.match.players] = max(job.done, games.get(job.match.players, 0))
    answer = Answer(question, scenario, rows, games=games, command=scenario.command(question, options), others=others)
    notes = [note for job in jobs for match in job.matches for note in match.game.notes(match)]
    notes += [remark for each in (scenario, *others) for remark in each.deck.remarks]
    if scenario.run and not any(scenario.run.holds(job.match, ()) for job in jobs):
        notes.append("These games are not in the stored run, so they were played afresh from its settings.")
    answer.notes = list(dict.fromkeys([*notes, *[STAND_IN_NOTICE] * answer.stand_in]))
    return answer


def grouped(rows: Sequence[Row], column: str = "players") -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups


def points(share: float, signed: bool = False) -> str:
    """A difference between shares, in percentage points."""
    return f"{100 * share:{'+' if signed else ''}.1f} pp"
