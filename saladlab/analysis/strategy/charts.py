"""A guide's charts."""

import math
from collections.abc import Mapping, Sequence

from saladlab.analysis.entries import Entry, by_players, grouped
from saladlab.analysis.strategy import tips
from saladlab.analysis.strategy.dilemmas import Choice, Dilemmas
from saladlab.analysis.strategy.experiment import Experiment
from saladlab.analysis.strategy.habits import HabitCost, Habits
from saladlab.analysis.strategy.pairs import Openings, Overlap, Pair
from saladlab.analysis.strategy.results import Guide
from saladlab.analysis.strategy.timing import Gifts, Phase, Timing
from saladlab.analysis.wording import plots
from saladlab.bots.experiments.records import PHASES
from saladlab.errors import InputError
from saladlab.stats.intervals import Estimate
from saladlab.words import player_counts

TOGETHER_AXIS = "Together, beyond each alone"
MOST_PATTERNS = 24  # of more, only the best and the worst are drawn
MOST_PAIRS = 12
LINE_SHARE = 0.7  # of a line's height, over which its dots are spread
AXIS_INCHES, LINE_INCHES, DOT_INCHES = 1.0, 0.16, 0.07
PHASE_LOOKS = (plots.Look(plots.SKY, "o", 4), plots.Look(plots.PINK, "s", 4), plots.Look(plots.RED, "D", 4))

Values = Mapping[str, Estimate]  # by the label of a line


def _dots(
    guide: Guide,
    name: str,
    finding: str,
    entries: Sequence[Entry],
    series: Sequence[tuple[str, plots.Look, Values]],
    axis: str,
    key: str,
) -> plots.Dots:
    """A dot chart with a line for each label, on which the series stand side by side."""
    labels = list(dict.fromkeys(label for _, _, values in series for label in values))
    marks = []
    for index, (series_name, look, values) in enumerate(series):
        shift = LINE_SHARE * ((index + 0.5) / len(series) - 0.5)
        places = [labels.index(label) + shift for label in values]
        marks.append(plots.Series(list(values.values()), series_name, look, places))
    return plots.Dots(
        name=name,
        finding=tips.capitalised(finding),
        key=key,
        entries=entries,
        height=AXIS_INCHES + len(labels) * (LINE_INCHES + DOT_INCHES * len(series)),
        labels=labels,
        series=marks,
        axis_label=f"{axis} ({tips.unit(guide.game)})",
        scale=1 if guide.game.valuing.by_margin else plots.PERCENT,
    )


def _by_count(players: int, values: Values) -> tuple[str, plots.Look, Values]:
    return player_counts([players]), plots.players_look(players), values


def _key(guide: Guide, experiment: type[Experiment]) -> str:
    games = guide.games[experiment.subject]
    return f"Whiskers are 95% ranges that hold all together, from {games:,} games at each player count."


def _phases_key(guide: Guide) -> str:
    when = {row.phase: row.when for row in guide.rows(Phase)}
    return " ".join(f"{phase.capitalize()}: {words}." for phase, words in when.items())


def _extremes(ordered: Sequence[str], most: int) -> list[str]:
    return list(ordered) if len(ordered) <= most else [*ordered[: most // 2], *ordered[-(most // 2) :]]


def timing_plot(guide: Guide, most_patterns: int = MOST_PATTERNS) -> plots.Plot:
    """What each pattern is worth in each phase, in a guide for one player count."""
    totals = {
        pattern: sum(row.value.value for row in own if not math.isnan(row.value.value))
        for pattern, own in grouped(guide.rows(Timing), lambda row: row.pattern).items()
    }
    shown = _extremes(sorted(totals, key=lambda pattern: -totals[pattern]), most_patterns)
    values = {(row.pattern, row.phase): row.value for row in guide.rows(Timing)}
    series = [
        (phase.capitalize(), look, {pattern: values[pattern, phase] for pattern in shown})
        for phase, look in zip(PHASES, PHASE_LOOKS, strict=True)
    ]
    tip = tips.timing_tip(guide) or "no pattern shows as better than the average card"
    finding = f"With {player_counts(guide.counts)}, {tip}"
    key = f"{guide.game.experimenter.legend} {_phases_key(guide)} {_key(guide, Gifts)}"
    name = f"timing-{guide.counts[0]}"
    return _dots(guide, name, finding, guide.rows(Timing), series, "Worth against the average card", key)


def holding_plot(guide: Guide) -> plots.Plot:
    if not guide.rows(Choice):
        raise InputError("this guide has no special cards to play or hold.")
    series = [
        _by_count(players, {f"{row.special}, {row.phase}": row.play_now for row in own})
        for players, own in by_players(guide.rows(Choice)).items()
    ]
    finding = tips.specials_tip(guide) or "No rule for the specials shows at every table size"
    key = f"{_phases_key(guide)} {_key(guide, Dilemmas)}"
    return _dots(guide, "holding", finding, guide.rows(Choice), series, "Gain from playing it now", key)


def overlaps_plot(guide: Guide) -> plots.Plot:
    series = [
        _by_count(players, {f"They {row.meaning}": row.synergy for row in own})
        for players, own in by_players(guide.rows(Overlap)).items()
    ]
    finding = tips.pairs_tip(guide) or "No way for two cards to overlap shows a clear effect"
    return _dots(guide, "overlaps", finding, guide.rows(Overlap), series, TOGETHER_AXIS, _key(guide, Openings))


def _clear_pairs(guide: Guide) -> list[Pair]:
    return sorted((row for row in guide.rows(Pair) if row.finding in tips.TOGETHER), key=lambda row: -row.synergy.value)


def pairs_plot(guide: Guide) -> plots.Plot:
    """For one player count: the pairs that help or clash most."""
    rows = {f"{tips.quoted(row.example)} and {tips.quoted(row.other_example)}": row for row in _clear_pairs(guide)}
    if not rows:
        raise InputError(f"no pair was shown to help or clash with {player_counts(guide.counts)}. Try more games.")
    shown = {label: rows[label] for label in _extremes(list(rows), MOST_PAIRS)}
    largest = max(shown, key=lambda label: abs(shown[label].synergy.value))
    finding = f"With {player_counts(guide.counts)}, {largest} are {tips.TOGETHER[shown[largest].finding]}"
    series = [("", plots.players_look(guide.counts[0]), {label: row.synergy for label, row in shown.items()})]
    key = f"Each line stands for all pairs like it. {_key(guide, Openings)}"
    return _dots(guide, f"pairs-{guide.counts[0]}", finding, list(shown.values()), series, TOGETHER_AXIS, key)


def habits_plot(guide: Guide) -> plots.Plot:
    series = [
        _by_count(players, {row.habit: row.cost for row in own})
        for players, own in by_players(guide.rows(HabitCost)).items()
    ]
    finding = tips.costly_habit_tip(guide) or "No habit shows a clear cost throughout"
    return _dots(guide, "habits", finding, guide.rows(HabitCost), series, "Cost against free play", _key(guide, Habits))


def all_plots(guide: Guide) -> list[plots.Plot]:
    parts = [guide.at(players) for players in guide.counts]
    found = [timing_plot(part) for part in parts]
    if guide.rows(Choice):
        found.append(holding_plot(guide))
    if guide.rows(Overlap):
        found.append(overlaps_plot(guide))
    found += [pairs_plot(part) for part in parts if _clear_pairs(part)]
    return [*found, habits_plot(guide)]
