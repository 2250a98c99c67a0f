"""Who wins with each handicap, as a chart."""

from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.handicap.results import Handicaps, TableHandicaps
from saladlab.analysis.handicap.words import headline
from saladlab.analysis.wording import plots, speech

LINE_HEIGHT = 0.5  # inches


@dataclass(frozen=True, kw_only=True)
class SplitBars(plots.Plot):
    """A bar of 100 games for each line, split among the players."""

    labels: Sequence[str]
    series: Sequence[plots.Series]  # one for each player
    chosen: int  # the line that stands out


def _chart(table: TableHandicaps, is_alone: bool) -> SplitBars:
    company = table.company
    steps = [step for step in table.steps if step.rules]
    lines = [table.without, *(offer for offer in (table.best, *table.alternatives) if offer.rules), *steps]
    series = [
        plots.Series(
            [line.balance.shares[company.levels[level]] for line in lines],
            f"{company.rank(level).capitalize()} player" if len(company.levels) > 1 else "Each player",
            plots.nth_look(level),
        )
        for level in sorted(company.listed_levels)
    ]
    where = "" if is_alone else f"with {speech.table_sizes([company.players])}, "
    return SplitBars(
        name="handicaps" if is_alone else f"handicaps-{company.players}",
        finding=speech.sentence(where + headline(table))[:-1],
        key="The dashed line is an even share for the weakest player, "
        "and the whisker how far off theirs may be (95% sure).",
        entries=lines,
        height=1.2 + LINE_HEIGHT * len(lines),
        labels=[f"Step {line.step}: {line.words[:-1].lower()}" if line.step else line.words[:-1] for line in lines],
        series=series,
        chosen=lines.index(table.best),
    )


def handicap_charts(found: Handicaps) -> list[plots.Plot]:
    return [_chart(table, len(found.tables) == 1) for table in found.tables]
