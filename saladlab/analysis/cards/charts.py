"""Card values in charts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from saladlab.analysis.cards.groups import CardGroup
from saladlab.analysis.cards.phrases import level, said_to_be
from saladlab.analysis.cards.results import STRONG, WEAK, CardValues, Worth, flagged
from saladlab.analysis.cards.specials import MOST_SPECIALS
from saladlab.analysis.cards.summary import reversal_sentence, specials_claim, typical_hands
from saladlab.analysis.cards.words import (
    furthest_flagged,
    headline,
    ordinary_only,
    over_counts,
    specials_text,
)
from saladlab.analysis.entries import by_players
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.speech import sentence, table_sizes
from saladlab.analysis.wording.value_map import ValueMap
from saladlab.engine.card_names import cards_label, is_plural
from saladlab.errors import InputError
from saladlab.stats.intervals import Estimate
from saladlab.words import shorten

FLAG_LOOKS = {
    STRONG: ("Strong", plots.Look(plots.RED, "^")),
    "": ("Near the average", plots.Look(plots.GREY, "o")),
    WEAK: ("Weak", plots.Look(plots.BLUE, "v")),
}
FAMILIES_IN_WORDS = {"parity": "even or odd"}
EXTREMES = 12  # lines from each end, where more would not fit a slide
MOST_CARDS_UNFOLDED = 20  # a larger deck gets a chart of every card besides
DEEPEST_COLOUR = 3  # times the least value worth a flag, or more
SHARE_IN_SCALE = 0.9
DOT_OFFSET = 0.17  # of a line, so that before and after do not hide each other
LONGEST_LINE = 90  # letters


def lines_height(lines: int) -> float:
    """In inches."""
    if lines > plots.MOST_ROOMY_LINES:
        return 0.8 + 0.17 * lines
    return 0.8 + lines * (0.19 if lines > EXTREMES else 0.28)


def _strongest_first(worth: Worth) -> float:
    return -float(np.nan_to_num(worth.value.value))


def _pattern_lines(values: CardValues) -> tuple[list[tuple[CardGroup, Worth]], str]:
    """Strongest first, and a sentence on any that are left out."""
    lines = sorted(values.valued_groups, key=lambda line: _strongest_first(line[1]))
    if len(lines) <= 2 * EXTREMES:
        return lines, ""
    return lines[:EXTREMES] + lines[-EXTREMES:], f"The {EXTREMES} highest and {EXTREMES} lowest of {len(lines)}. "


def _values_plot(
    values: CardValues, name: str, finding: str, worths: Sequence[Worth], labels: Sequence[str], key: str = ""
) -> plots.Dots:
    series = []
    for flag, (label, look) in FLAG_LOOKS.items():
        if places := [index for index, worth in enumerate(worths) if worth.flag == flag]:
            figures = [worths[index].own_value or worths[index].value for index in places]
            series.append(plots.Series(figures, label, look, places))
    scale, unit = plots.value_axis(values.game)
    return plots.Dots(
        name=name,
        finding=finding,
        key=f"{key}Value at the opening, {over_counts(values)}. {plots.WHISKERS}.",
        entries=worths,
        height=lines_height(len(worths)),
        labels=labels,
        series=series,
        axis_label=f"Against the average {values.ordinary_card} ({unit})",
        scale=scale,
    )


def before_and_after_plot(
    values: CardValues, lines: Sequence[tuple[str, Estimate, Estimate]], **heading: Any
) -> plots.Dots:
    """Each line is a label and two values, which the label is given too. `heading` is for any `Plot`."""
    scale, unit = plots.value_axis(values.game)

    def figures(*estimates: Estimate) -> str:
        rounded = [round(scale * each.value) for each in estimates if np.isfinite(each.value)]
        return ", now ".join(f"{figure:+}" if figure else "0" for figure in rounded)

    _, before, after = zip(*lines, strict=True)
    places = np.arange(len(lines))
    series = [
        plots.Series(before, "Before", plots.Look(plots.GREY, "s", 4), list(places - DOT_OFFSET)),
        plots.Series(after, "After", plots.Look(plots.BLUE, "o", 5), list(places + DOT_OFFSET)),
    ]
    return plots.Dots(
        height=lines_height(len(lines)),
        labels=[f"{shorten(label, LONGEST_LINE)}  ({figures(old, new)})" for label, old, new in lines],
        series=[each for each in series if any(np.isfinite(value.value) for value in each.values)],
        axis_label=f"Against the average {values.ordinary_card} ({unit})",
        scale=scale,
        **heading,
    )


def _ends(values: CardValues) -> str:
    """The best and the worst of the cards that are shown."""
    lines = sorted(values.valued_groups, key=lambda line: _strongest_first(line[1]))
    if len(lines) == 1:
        return sentence(said_to_be(lines[0][0].shown, level(values, lines[0][1].value.value))).removesuffix(".")
    ends = [
        f"{group.in_words} {'come' if is_plural(group.shown) else 'comes'} {end}"
        for end, flag, (group, worth) in (("out best", STRONG, lines[0]), ("out worst", WEAK, lines[-1]))
        if worth.flag == flag
    ]
    if ends:
        return sentence(", and ".join(ends)).removesuffix(".")
    return f"{'None of these cards' if values.only else 'No card'} is clearly strong or weak"


def cards_plot(values: CardValues) -> plots.Plot:
    """The deck by pattern."""
    lines, key = _pattern_lines(values)
    labels = [cards_label(group.shown) for group, _ in lines]
    return _values_plot(values, "cards", _ends(values), [worth for _, worth in lines], labels, key)


def every_card_plot(values: CardValues) -> plots.Plot:
    worths = sorted(values.cards.overall, key=_strongest_first)
    key = "Each card from its own deals, marked as the cards like it are. "
    plot = _values_plot(values, "every-card", headline(values), worths, [worth.name for worth in worths], key)
    return replace(plot, folded_under="Chart of every card")


def families_plot(values: CardValues) -> plots.Plot:
    worths = sorted(values.families.overall, key=_strongest_first)
    ends = [
        f"the {flag}est family of cards is “{_family_in_words(worth)}”"
        for flag in (STRONG, WEAK)
        for worth in flagged(worths, flag)[:1]
    ]
    finding = ", and ".join(ends).capitalize() or "No family of cards is clearly strong or weak"
    return _values_plot(values, "families", finding, worths, list(map(_family_in_words, worths)))


def _family_in_words(worth: Worth) -> str:
    return FAMILIES_IN_WORDS.get(worth.family, worth.family)


def _counts_finding(values: CardValues) -> str:
    if reversal := reversal_sentence(values):
        return reversal.removesuffix(".")
    worst = furthest_flagged(values)
    if worst is None:
        return f"No {values.ordinary_card} is clearly strong or weak at any player count"
    group = next(group for group in values.groups if group.ids == worst.valued)
    words = f"{level(values, worst.value.value)} with {table_sizes([worst.players or 0])}"
    return sentence(said_to_be(group.shown, words)).removesuffix(".")


def _deepest(values: CardValues) -> float:
    """The value that takes the full colour. A few outliers, and specials, may lie beyond it."""
    distances = np.nan_to_num([abs(worth.value.value) for worth in ordinary_only(values, values.patterns.by_count)])
    usual = float(np.quantile(distances, SHARE_IN_SCALE)) if distances.size else 0
    return max(DEEPEST_COLOUR * values.game.valuing.least, usual)


def counts_plot(values: CardValues) -> plots.Plot:
    """Each pattern at each player count."""
    lines, key = _pattern_lines(values)
    cells = [values.across_counts(group) for group, _ in lines]
    scale, unit = plots.value_axis(values.game)
    return ValueMap(
        name="cards-by-players",
        finding=_counts_finding(values),
        key=f"{key}Value at the opening against the average {values.ordinary_card}, in {unit}. Red is above it and "
        f"blue below; bold is clearly strong or weak.",
        entries=[worth for line in cells for worth in line],
        height=lines_height(len(lines)),
        lines=[cards_label(group.shown) for group, _ in lines],
        players=list(values.games),
        values=[[scale * worth.value.value for worth in line] for line in cells],
        stressed=[[bool(worth.flag) for worth in line] for line in cells],
        deepest=scale * _deepest(values),
    )


def specials_plot(values: CardValues) -> plots.Plot:
    counts = by_players(values.specials)
    if not counts:
        raise InputError("no special card was dealt in these games, so there is no chart of specials.")
    return plots.Curves(
        name="specials",
        finding=specials_claim(typical_hands(values)),
        key="Each seat's own edge is taken out. Bands show how far off a figure may be (95% sure).",
        entries=values.specials,
        series=[
            plots.players_series(count, [each.win_share for each in own], [each.specials for each in own])
            for count, own in counts.items()
        ],
        x_label="Specials in the opening hand",
        y_label="Games won (%)",
        scale=plots.PERCENT,
        names=[specials_text(specials) for specials in range(MOST_SPECIALS + 1)],
        y_limits=(0, None),
    )


def main_plots(values: CardValues) -> list[plots.Plot]:
    """In the order of the default answer."""
    return [*([specials_plot(values)] if values.specials and not values.only else []), cards_plot(values)]


def card_plots(values: CardValues) -> Iterator[plots.Plot]:
    yield from main_plots(values)
    if len(values.games) > 1:
        yield counts_plot(values)
    if values.specials and values.only:
        yield specials_plot(values)
    yield replace(families_plot(values), folded_under="Chart of families")
    if len(values.cards.overall) > MOST_CARDS_UNFOLDED:
        yield every_card_plot(values)
