"""Card values in charts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from saladlab.analysis.cards.groups import CardGroup
from saladlab.analysis.cards.results import STRONG, WEAK, CardValues, Worth, flagged
from saladlab.analysis.cards.specials import MOST_SPECIALS
from saladlab.analysis.cards.words import (
    furthest_flagged,
    headline,
    ordinary_card,
    ordinary_only,
    over_counts,
    reversal_text,
    specials_text,
)
from saladlab.analysis.entries import by_players
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.value_map import ValueMap
from saladlab.errors import InputError
from saladlab.words import listing, percent

FLAG_LOOKS = {
    STRONG: ("Strong", plots.Look(plots.RED, "^")),
    "": ("Not flagged", plots.Look(plots.GREY, "o")),
    WEAK: ("Weak", plots.Look(plots.BLUE, "v")),
}
FAMILIES_IN_WORDS = {"parity": "even or odd"}
EXTREMES = 12  # lines from each end, where more would not fit a slide
MOST_CARDS_UNFOLDED = 20  # a larger deck gets a chart of every card besides
DEEPEST_COLOUR = 3  # times the least value worth a flag, or more
SHARE_IN_SCALE = 0.9


def lines_height(lines: int) -> float:
    """In inches."""
    if lines > plots.MOST_ROOMY_LINES:
        return 0.8 + 0.17 * lines
    return 0.8 + lines * (0.19 if lines > EXTREMES else 0.28)


def letters_key(values: CardValues) -> str:
    has_letters = any(group.text != group.cards[0].text for group in values.groups)
    return " Letters stand for different kinds." if has_letters else ""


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
        key=f"{key}Value at the opening, {over_counts(values)}. Whiskers are 95% intervals.",
        entries=worths,
        height=lines_height(len(worths)),
        labels=labels,
        series=series,
        axis_label=f"Against the average {ordinary_card(values)} ({unit})",
        scale=scale,
    )


def cards_plot(values: CardValues) -> plots.Plot:
    """The deck by pattern."""
    lines, key = _pattern_lines(values)
    labels = [group.label for group, _ in lines]
    finding = headline(values)
    if strong := [group.text for group, worth in lines if group.special and worth.flag == STRONG]:
        finding += f"; a hand does better with {listing(strong, 'or')}"
    plot = _values_plot(values, "cards", finding, [worth for _, worth in lines], labels, key)
    return replace(plot, key=plot.key + letters_key(values))


def every_card_plot(values: CardValues) -> plots.Plot:
    worths = sorted(values.cards.overall, key=_strongest_first)
    key = "Each card from its own deals, with its pattern's flag. "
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
    if reversals := values.reversals:
        return f"The player count reverses some cards: {reversal_text(values.game, reversals[0])}"
    worst = furthest_flagged(values)
    if worst is None:
        return f"No {ordinary_card(values)} is clearly strong or weak at any player count"
    return f"The flagged {ordinary_card(values)} furthest from average is {worst.name}, with {worst.players} players"


def _deepest(values: CardValues) -> float:
    """The value that takes the full colour. A few outliers, and specials, may lie beyond it."""
    distances = np.nan_to_num([abs(worth.value.value) for worth in ordinary_only(values, values.patterns.by_count)])
    return max(DEEPEST_COLOUR * values.game.valuing.least, float(np.quantile(distances, SHARE_IN_SCALE)))


def counts_plot(values: CardValues) -> plots.Plot:
    """Each pattern at each player count."""
    lines, key = _pattern_lines(values)
    cells = [values.across_counts(group) for group, _ in lines]
    scale, unit = plots.value_axis(values.game)
    return ValueMap(
        name="cards-by-players",
        finding=_counts_finding(values),
        key=f"{key}Value at the opening against the average {ordinary_card(values)}, in {unit}. Red is above it and "
        f"blue below; bold is clearly strong or weak.{letters_key(values)}",
        entries=[worth for line in cells for worth in line],
        height=lines_height(len(lines)),
        lines=[group.label for group, _ in lines],
        players=list(values.games),
        values=[[scale * worth.value.value for worth in line] for line in cells],
        stressed=[[bool(worth.flag) for worth in line] for line in cells],
        deepest=scale * _deepest(values),
    )


def specials_plot(values: CardValues) -> plots.Plot:
    counts = by_players(values.specials)
    if not counts:
        raise InputError("no special card was dealt in these games, so there is no chart of specials.")
    players, hands = next(iter(counts.items()))
    fewest, most = hands[0], hands[-1]
    return plots.Curves(
        name="specials",
        finding=f"With {players} players, a hand dealt {specials_text(most.specials)} specials wins "
        f"{percent(most.win_share.value, 0)} of games, and one dealt {fewest.specials} wins "
        f"{percent(fewest.win_share.value, 0)}",
        key="Each seat's own edge is taken out. Bands are 95% intervals.",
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


def card_plots(values: CardValues) -> Iterator[plots.Plot]:
    yield cards_plot(values)
    if len(values.games) > 1:
        yield counts_plot(values)
    if values.specials:
        yield specials_plot(values)
    yield replace(families_plot(values), folded_under="Chart of families")
    if len(values.cards.overall) > MOST_CARDS_UNFOLDED:
        yield every_card_plot(values)
