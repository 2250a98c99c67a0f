"""How a question is declared, and the `Answer` that it gives: sentences first, then tables."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from saladlab.analysis.entries import Row, rows_of
from saladlab.analysis.wording.diagrams import Diagram, Playback
from saladlab.analysis.wording.phrases import sample_text
from saladlab.analysis.wording.plots import Plot
from saladlab.analysis.wording.summary import Line as Line
from saladlab.analysis.wording.summary import Point, Summary, closing_lines, in_order, opening_lines
from saladlab.analysis.wording.table_rules import played_lines
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.features import Feature
from saladlab.notebook import RENDERERS
from saladlab.runs.lab import Job
from saladlab.runs.stored_rules import edits_since_run
from saladlab.scenario.model import STAND_IN_NOTICE, Scenario

if TYPE_CHECKING:
    import pandas as pd

Numbers = TypeVar("Numbers")


@dataclass(frozen=True)
class Words:
    """Everything that a question found, with its ranges. The `Summary` chooses from it."""

    findings: Sequence[str]
    legend: Sequence[str] = ()  # how to read the figures; stands before the notes on the settings
    cautions: Sequence[str] = ()  # stand after those notes
    transcript: Sequence[Line] = ()  # printed before the findings


@dataclass(frozen=True)
class File:
    """Something that an answer leaves in its folder, besides the page."""

    name: str
    label: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Brief:
    """The main parts of the default answer, as plain texts."""

    answer: str
    charts: Sequence[Plot] = ()  # the one or two that prove it
    price: str = ""
    certainty: str = ""
    details: Sequence[str] = ()  # a few short lines more
    question: str = ""  # if not the question's title


def _nothing(_numbers: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Question(Generic[Numbers]):
    """How a question's numbers are shown. The API, the terminal and the page read nothing else."""

    name: str  # of its command, and of its section of a page
    title: str
    words: Callable[[Numbers], Words]
    tables: Callable[[Numbers], Iterable[Table]]
    charts: Callable[[Numbers], Iterable[Plot]] = _nothing
    files: Callable[[Numbers], Iterable[File]] = _nothing
    summary: Callable[[Numbers], Summary] | None = None  # without one, the terminal prints every finding and table
    diagrams: Callable[[Numbers], Iterable[Diagram]] = _nothing  # positions, for its page
    playback: Callable[[Numbers], Playback | None] | None = None  # a game to step through there

    def answer(
        self,
        numbers: Numbers,
        scenario: Scenario,
        jobs: Sequence[Job] = (),
        *,
        options: Sequence[str] = (),
        others: Sequence[Scenario] = (),
        games: Mapping[int, int] | None = None,
        command: str | None = None,
        details: Mapping[str, Any] | None = None,
    ) -> Answer:
        """The numbers in words and tables, with what any reader must know about the games behind them.

        `options` are the question's own, as typed. Unless given, `games` and `command` follow from the jobs.
        """
        words = self.words(numbers)
        settings_notes = _settings_notes([scenario, *others], jobs) if jobs else []
        if command is None:
            command = scenario.command(self.name, options) if jobs else ""
        return Answer(
            self.name,
            scenario,
            {table.name: rows_of(table.entries) for table in self.tables(numbers)},
            findings=list(words.findings),
            notes=[*words.legend, *settings_notes, *words.cautions],
            games=dict(games or games_played(jobs)),
            command=command,
            others=others,
            details=dict(details or {}),
            transcript=words.transcript,
            numbers=numbers,
            declaration=self,
            legend=words.legend,
        )


def games_played(jobs: Sequence[Job]) -> dict[int, int]:
    """The most that any job played, by player count."""
    games: dict[int, int] = {}
    for job in jobs:
        games[job.match.players] = max(job.done, games.get(job.match.players, 0))
    return games


def _settings_notes(scenarios: Sequence[Scenario], jobs: Sequence[Job]) -> list[str]:
    notes = [note for job in jobs for match in job.matches for note in match.game.notes(match)]
    notes += [remark for scenario in scenarios for remark in scenario.deck.remarks]
    run = scenarios[0].run
    if notices := [job.notice for job in jobs if job.notice]:
        notes += notices
    elif run and not any(read.folder == run.folder for job in jobs for read, _ in job.stored_matches()):
        notes.append("These figures are not from the stored games: today's bots played afresh from the run's settings.")
    notes += [warning for scenario in scenarios for warning in edits_since_run(scenario)]
    return list(dict.fromkeys([*notes, *stand_in_notes(*scenarios)]))


def stand_in_notes(*scenarios: Scenario) -> list[str]:
    return [STAND_IN_NOTICE] if any(scenario.deck.stand_in for scenario in scenarios) else []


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
    details: dict[str, Any] = field(default_factory=dict)  # the question's own settings, such as the margin
    highlights: list[str] = field(default_factory=list)  # the default answer's points, if there is one
    transcript: Sequence[Line] = ()
    numbers: Any = None  # the typed results that the rest was made from
    declaration: Question[Any] | None = None  # None for an answer put together by hand
    legend: Sequence[str] = ()  # those of the notes that say how to read the figures
    parts: Sequence[Answer] = ()  # of a report: the answers that it is made of
    _frames: dict[str, pd.DataFrame] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        if self.has_summary:
            self.highlights = [point.text for point in in_order(self._own_summary().points)]

    def __getitem__(self, name: str) -> pd.DataFrame:
        rows = self.rows[name]
        import pandas as pd  # slow to import, and printing an answer does not need it

        if name not in self._frames:
            self._frames[name] = pd.DataFrame(rows)
        return self._frames[name]

    def __contains__(self, name: object) -> bool:
        return name in self.rows

    def __iter__(self) -> Iterator[str]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in vars(self).get("rows", ()):
            raise AttributeError(f"this answer has no table or attribute '{name}'", name=name, obj=self)
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.rows]

    def __eq__(self, other: object) -> bool:
        """Answers are equal when their question, findings and tables are."""
        if not isinstance(other, Answer):
            return NotImplemented
        return self._content() == other._content()

    def _content(self) -> str:
        """As text, in which an unknown figure (NaN) equals another."""
        return json.dumps([self.question, self.findings, self.rows], sort_keys=True, default=str)

    def __repr__(self) -> str:
        lines = [*self.findings, *self.notes]
        if self.has_summary:
            summary = self.in_short()
            lines = ["  " * line.indented + line.text for line in (*opening_lines(summary), *closing_lines(summary))]
        return "\n".join([*lines, f"Tables: {', '.join(self)}"])

    def _repr_html_(self) -> str:
        """Notebooks call this."""
        return RENDERERS["answer"](self)

    @property
    def title(self) -> str:
        return self.declaration.title if self.declaration else self.question.capitalize()

    def layouts(self) -> list[Table]:
        """How each table is shown to a person."""
        if self.declaration:
            return list(self.declaration.tables(self.numbers))
        return [
            Table(name, [], name.capitalize(), [Column(column) for column in rows[0]])
            for name, rows in self.rows.items()
            if rows
        ]

    def plots(self) -> list[Plot]:
        return list(self.declaration.charts(self.numbers)) if self.declaration else []

    def diagrams(self) -> list[Diagram]:
        has_pictures = Feature.PICTURES in self.scenario.game.features
        return list(self.declaration.diagrams(self.numbers)) if self.declaration and has_pictures else []

    def playback(self) -> Playback | None:
        has_pictures = Feature.PICTURES in self.scenario.game.features
        make = self.declaration.playback if self.declaration and has_pictures else None
        return make(self.numbers) if make else None

    def brief(self) -> Brief:
        short = self.in_short()
        return Brief(
            answer=" ".join(point.text for point in short.points),
            charts=short.charts or (),
            price=short.price,
            certainty=short.certainty,
            details=[*short.items, *(point.text for point in short.background)],
            question=short.question,
        )

    @property
    def has_summary(self) -> bool:
        return bool(self.declaration and self.declaration.summary)

    def in_short(self) -> Summary:
        """The default answer, with which game was played and whatever its reader must be warned of."""
        summary = self._own_summary()
        usual_bots = [self.bot_names, self.details.get("check_bots", "")] if self.games else []
        bots = [bot for bot in usual_bots if bot] if summary.bots is None else summary.bots
        return replace(
            summary,
            points=in_order(summary.points),
            bots=bots,
            played=summary.played or played_lines(self.scenario, list(self.games), bots),
            warnings=[note for note in self.notes if note not in (*self.legend, STAND_IN_NOTICE)],
            charts=self.plots()[:1] if summary.charts is None else summary.charts,
            question=summary.question or self.title,
        )

    def _own_summary(self) -> Summary:
        if self.declaration and self.declaration.summary:
            return self.declaration.summary(self.numbers)
        return Summary(points=[Point(text) for text in self.highlights or self.findings[:1]])

    def files(self) -> list[File]:
        return list(self.declaration.files(self.numbers)) if self.declaration else []

    @property
    def sample(self) -> str:
        """How many games stand behind the answer, in words."""
        return sample_text(self.games)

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
        return bool(stand_in_notes(self.scenario, *self.others))
