"""A guide's charts."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from saladlab.analysis.entries import Entry, by_players, grouped
from saladlab.analysis.strategy import titles
from saladlab.analysis.strategy.dilemmas import Choice, Dilemmas
from saladlab.analysis.strategy.experiment import Experiment
from saladlab.analysis.strategy.habits import HabitCost, Habits
from saladlab.analysis.strategy.pairs import Openings, Overlap, Pair
from saladlab.analysis.strategy.results import Guide
from saladlab.analysis.strategy.timing import Gifts, Phase, Timing
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.speech import capital, quoted, table_sizes
from saladlab.bots.experiments.records import PHASES
from saladlab.engine.card_names import cards_label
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
    labels: Sequence[str] = (),
) -> plots.Dots:
    """A dot chart with a line for each label, on which the series stand side by side."""
    labels = list(labels or dict.fromkeys(label for _, _, values in series for label in values))
    marks = []
    for index, (series_name, look, values) in enumerate(series):
        shift = LINE_SHARE * ((index + 0.5) / len(series) - 0.5)
        places = [labels.index(label) + shift for label in values]
        marks.append(plots.Series(list(values.values()), series_name, look, places))
    return plots.Dots(
        name=name,
        finding=capital(finding),
        key=key,
        entries=entries,
        height=AXIS_INCHES + len(labels) * (LINE_INCHES + DOT_INCHES * len(series)),
        labels=labels,
        series=marks,
        axis_label=f"{axis} ({titles.unit(guide.game)})",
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


def rules_plot(guide: Guide) -> plots.Plot:
    rows = guide.rule_rows
    labels = [f"{rank}. {rule.advice}" for rank, rule in enumerate(guide.rules, 1)]
    series = [
        _by_count(players, {labels[row.rank - 1]: row.worth for row in own})
        for players, own in sorted(by_players(rows).items())
    ]
    finding = f"The most valuable rule: {guide.rules[0].advice[0].lower()}{guide.rules[0].advice[1:]}"
    key = "A dot is missing where the rule was not shown to hold. Whiskers are 95% ranges that hold all together."
    return _dots(guide, "rules-of-thumb", finding, rows, series, "What the rule is worth", key, labels)


def timing_plot(guide: Guide) -> plots.Plot:
    """What each pattern is worth in each phase, in a guide for one player count."""
    totals = {
        pattern: sum(row.value.value for row in own if not math.isnan(row.value.value))
        for pattern, own in grouped(guide.rows(Timing), lambda row: row.pattern).items()
    }
    shown = _extremes(sorted(totals, key=lambda pattern: -totals[pattern]), MOST_PATTERNS)
    values = {(row.pattern, row.phase): row.value for row in guide.rows(Timing)}
    series = [
        (phase.capitalize(), look, {cards_label(guide.cards_of(each)): values[each, phase] for each in shown})
        for phase, look in zip(PHASES, PHASE_LOOKS, strict=True)
    ]
    finding = titles.timing_title(guide)
    key = f"{_phases_key(guide)} {_key(guide, Gifts)}"
    name = f"timing-{guide.counts[0]}"
    return _dots(guide, name, finding, guide.rows(Timing), series, "Worth against the average card", key)


def holding_plot(guide: Guide) -> plots.Plot:
    if not guide.rows(Choice):
        raise InputError("this guide has no special cards to play or hold.")
    series = [
        _by_count(players, {f"{row.special}, {row.phase}": row.play_now for row in own})
        for players, own in by_players(guide.rows(Choice)).items()
    ]
    finding = titles.specials_title(guide)
    key = f"{_phases_key(guide)} {_key(guide, Dilemmas)}"
    return _dots(guide, "holding", finding, guide.rows(Choice), series, "Gain from playing it now", key)


def overlaps_plot(guide: Guide) -> plots.Plot:
    series = [
        _by_count(players, {f"They {row.meaning}": row.synergy for row in own})
        for players, own in by_players(guide.rows(Overlap)).items()
    ]
    finding = titles.overlaps_title(guide)
    return _dots(guide, "overlaps", finding, guide.rows(Overlap), series, TOGETHER_AXIS, _key(guide, Openings))


def _clear_pairs(guide: Guide) -> list[Pair]:
    return sorted(
        (row for row in guide.rows(Pair) if row.finding in titles.TOGETHER), key=lambda row: -row.synergy.value
    )


def pairs_plot(guide: Guide) -> plots.Plot:
    """For one player count: the pairs that help or clash most."""
    rows = {f"{quoted(row.example)} and {quoted(row.other_example)}": row for row in _clear_pairs(guide)}
    if not rows:
        raise InputError(f"no pair was shown to help or clash with {player_counts(guide.counts)}. Try more games.")
    shown = {label: rows[label] for label in _extremes(list(rows), MOST_PAIRS)}
    largest = max(shown, key=lambda label: abs(shown[label].synergy.value))
    finding = f"With {table_sizes(guide.counts)}, {largest} are {titles.TOGETHER[shown[largest].finding]}"
    series = [("", plots.players_look(guide.counts[0]), {label: row.synergy for label, row in shown.items()})]
    key = f"Each line stands for all pairs like it. {_key(guide, Openings)}"
    return _dots(guide, f"pairs-{guide.counts[0]}", finding, list(shown.values()), series, TOGETHER_AXIS, key)


def habits_plot(guide: Guide) -> plots.Plot:
    series = [
        _by_count(players, {row.habit: row.cost for row in own})
        for players, own in by_players(guide.rows(HabitCost)).items()
    ]
    finding = titles.habits_title(guide)
    return _dots(guide, "habits", finding, guide.rows(HabitCost), series, "Cost against free play", _key(guide, Habits))


def all_plots(guide: Guide) -> list[plots.Plot]:
    """The rules of thumb lead. What cards are worth is folded away where nobody chooses them."""
    parts = [guide.at(players) for players in guide.counts]
    on_choices = [rules_plot(guide)] if guide.rules else []
    on_choices += [holding_plot(guide)] if guide.rows(Choice) else []
    on_cards = [timing_plot(part) for part in parts]
    on_cards += [overlaps_plot(guide)] if guide.rows(Overlap) else []
    on_cards += [pairs_plot(part) for part in parts if _clear_pairs(part)]
    if not guide.game.experimenter.cards_are_chosen:
        on_cards = [replace(plot, folded_under=f"Luck of the draw. {plot.finding}") for plot in on_cards]
    return [*on_choices, habits_plot(guide), *on_cards]
