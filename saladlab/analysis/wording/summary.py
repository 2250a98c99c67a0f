"""The default answer: the few sentences that the terminal, the brief, the page and summary.md all open with.

To write one, give the `Question` a `summary` that returns a `Summary`, phrased with `speech` and `table_rules`:

1. Answer in words (`Point.claim`), then prove it with one or two figures (`support`): three sentences at most.
2. A sentence has at most 30 words and four figures, rounded to what is known, and none of the statistician's terms.
3. Give the size, not the state of a test. Give one figure for one thing, and a span where skill changes it.
4. Quote the rule or the cards under test in `tested`. The game, its house rules, deck and bots are added for you.
5. A broken rule leads, then changed cards (`Priority`). Leave out what has nothing to say.
6. Say how sure we are once (`certainty`), and end with what to do (`next_step`, and `next_command` if there is one).
7. All else goes in `Words` and the tables, which `--details` and the folded parts of the page show. Of the notes,
   only `Words.legend` is folded: a caution stands above the answer, so it too must be plain.
8. Add the command to `COMMANDS` in tests/test_plain_answers.py, which holds it to these rules.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from saladlab.analysis.wording.plots import Plot

MOST_CHARTS = 2


class Priority(IntEnum):
    """The order in which points are told."""

    BROKEN_RULE = 0
    CHANGED_CARDS = 1
    USUAL = 2
    ASIDE = 3  # worth saying when its question is asked alone, and left out of a report's opening


@dataclass(frozen=True)
class Point:
    """A finding in words, and the sentences that prove or qualify it. Empty ones are passed over."""

    claim: str
    support: Sequence[str] = ()
    priority: Priority = Priority.USUAL

    @property
    def sentences(self) -> list[str]:
        return [sentence for sentence in (self.claim, *self.support) if sentence]

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


@dataclass(frozen=True, kw_only=True)
class Summary:
    """What a designer can read aloud and act on. Every text is whole sentences."""

    points: Sequence[Point]
    tested: Sequence[str] = ()  # what is held against what: the rules or cards, spelled out
    items: Sequence[str] = ()  # a numbered list after the points, such as remedies or rules of thumb
    table: str = ""  # the name of a table that is itself the answer, and so is not folded
    price: str = ""  # what else a change does
    certainty: str = ""
    next_step: str = ""  # a recommendation; or, before a command, its purpose: "To even out the seats"
    next_command: str = ""
    charts: Sequence[Plot] | None = None  # the brief's one or two, if not the question's first
    question: str = ""  # the brief's heading, if not the question's title
    bots: Sequence[str] | None = None  # all who played, if not the scenario's bots and those that checked them
    background: Sequence[Point] = ()  # told after the rest, under the heading below
    background_heading: str = "Also"
    baseline: Sequence[Point] = ()  # of a report on a change: the game without it
    played: Sequence[str] = ()  # which game was played, and by whom; filled in unless given
    warnings: Sequence[str] = ()  # filled in from the answer's notes

    @property
    def next_line(self) -> str:
        return ": ".join(
            filter(None, [self.next_step.rstrip(".") if self.next_command else self.next_step, self.next_command])
        )

    @property
    def asides(self) -> list[tuple[str, Sequence[Point]]]:
        """What is told after the answer and its price, each part with its heading."""
        parts = [(self.background_heading, self.background), ("Without the change", self.baseline)]
        return [(heading, points) for heading, points in parts if points]

    @property
    def closing(self) -> list[tuple[str, str]]:
        """What follows the answer and comes before the next step, each part with its heading."""
        parts = [("The price", self.price), ("How sure we are", self.certainty)]
        return [(heading, text) for heading, text in parts if text]


@dataclass(frozen=True)
class Line:
    """A line of an answer as plain text."""

    text: str
    quiet: bool = False
    strong: bool = False
    indented: bool = False


def in_order(points: Iterable[Point]) -> list[Point]:
    return sorted((point for point in points if point.sentences), key=lambda point: point.priority)


def joined(summaries: Sequence[Summary], background: Sequence[Summary] = ()) -> Summary:
    """Several answers on one game as one. The answer with the most pressing point gives the rest of the parts."""
    by_priority = sorted(summaries, key=lambda each: min((p.priority for p in each.points), default=Priority.ASIDE))
    first, every = by_priority[0], [*by_priority, *background]
    is_pressing = bool(background) or any(point.priority < Priority.USUAL for point in first.points)
    steps = [first] if is_pressing and first.next_line else [each for each in every if each.next_line]
    onward = min(steps, key=lambda each: not each.next_command, default=first)
    return replace(
        first,
        points=_main_points(summaries) or first.points,
        baseline=_main_points(background),
        next_step=onward.next_step,
        next_command=onward.next_command,
        charts=_charts(by_priority),
        warnings=list(dict.fromkeys(warning for each in every for warning in each.warnings)),
    )


def _charts(summaries: Sequence[Summary]) -> Sequence[Plot]:
    """The leading answer's first, and then that of the next one that gives something to act on."""
    first, *others = summaries
    if not others:
        return first.charts or ()
    others.sort(key=lambda each: not each.next_command)
    return [chart for each in (first, *others) for chart in (each.charts or ())[:1]][:MOST_CHARTS]


def _main_points(summaries: Sequence[Summary]) -> list[Point]:
    return in_order(point for each in summaries for point in each.points if point.priority < Priority.ASIDE)


def opening_lines(summary: Summary) -> Iterator[Line]:
    """Down to the end of the answer itself."""
    yield from map(Line, [*summary.played, *summary.tested, *summary.warnings])
    yield Line("")
    yield from _point_lines(summary.points)
    for number, item in enumerate(summary.items, 1):
        yield Line(f"{number}. {item}", indented=True)


def closing_lines(summary: Summary) -> Iterator[Line]:
    if summary.closing:
        yield Line("")
    yield from (Line(f"{heading}: {text}") for heading, text in summary.closing)
    for heading, points in summary.asides:
        yield from (Line(""), Line(f"{heading}:"))
        yield from (Line(point.text, indented=True) for point in points)
    if summary.next_line:
        yield from (Line(""), Line(summary.next_line))


def _point_lines(points: Sequence[Point]) -> Iterator[Line]:
    for point in points:
        claim, *support = point.sentences
        yield Line(claim, strong=point.priority < Priority.ASIDE)
        yield from (Line(sentence, indented=True) for sentence in support)
