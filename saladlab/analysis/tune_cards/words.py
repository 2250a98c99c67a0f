"""The card tuner's result in sentences, tables and charts."""

import numpy as np

from saladlab.analysis.answer import Brief, Words
from saladlab.analysis.cards.charts import EXTREMES, letters_key, lines_height
from saladlab.analysis.cards.words import MOST_NAMED, ordinary_card
from saladlab.analysis.entries import grouped
from saladlab.analysis.metrics import LEAST_FRACTION
from saladlab.analysis.tune_cards.results import CardTuning, CountChange, Edit, PatternChange, distance
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import fresh_games_note, value_text
from saladlab.analysis.wording.tables import Column, Table
from saladlab.stats.intervals import Estimate
from saladlab.words import counted, listing, percent

DOT_OFFSET = 0.17  # of a line, so that before and after do not hide each other
UNFINISHED_THAT_MATTERS = 0.005  # of games
NO_EDIT = "No edit is proposed"


def _worst_counts(tuning: CardTuning) -> tuple[CountChange, CountChange]:
    """Before the edits, and after."""
    return (
        max(tuning.counts, key=lambda count: distance(count.before)),
        max(tuning.counts, key=lambda count: distance(count.after)),
    )


def _distances(tuning: CardTuning) -> str:
    before, after = _worst_counts(tuning)
    game = tuning.tuned.game
    old = tables.value_style(game).scale * distance(before.before)
    return f"from {old:.1f} to {value_text(game, distance(after.after), signed=False)}"


def _furthest(tuning: CardTuning) -> str:
    return "the card" if tuning.is_whole_deck else "the editable card"


def _headline(tuning: CardTuning) -> str:
    if tuning.edits:
        where = ", at the worst player count" if len(tuning.counts) > 1 else ""
        outcome = f"{_furthest(tuning)} furthest from the average goes {_distances(tuning)} away{where}"
        return f"With {counted(len(tuning.edits), 'edit')}, {outcome}"
    if tuning.dropped:
        return f"{NO_EDIT}: none that the search found helped enough on fresh games"
    return f"{NO_EDIT}: no editable card stands out in these games, or no change that keeps the deck's logic helps"


def _sentence(tuning: CardTuning, edit: Edit) -> str:
    game = tuning.tuned.game
    cards = f" on all {edit.cards} cards" if edit.cards > 1 and not edit.of_copies else ""
    twins = f", leaving {counted(edit.exceptions, 'twin')} alone" if edit.exceptions else ""
    value = "Value at its worst player count" if len(tuning.counts) > 1 else "Value"
    old = tables.value_style(game).number(edit.worst_before)
    sentence = f"Change {edit.words}{cards}{twins}. {value}: {old} before, {value_text(game, edit.worst_after)} after."
    return f"{sentence} Its gain is clear only beside the other edits." if edit.offsets_others else sentence


def _flag_counts(tuning: CardTuning) -> str:
    changes = listing(f"{each.flagged_before} to {each.flagged_after} with {each.players}" for each in tuning.counts)
    return f"Flagged cards go from {changes} players."


def _still_flagged(tuning: CardTuning) -> list[str]:
    """In the whole deck, each pattern at its worst count."""
    values, worths = tuning.after, []
    for group in values.groups:
        flagged = [worth for worth in values.across_counts(group) if worth.flag]
        worths += sorted(flagged, key=lambda worth: distance(worth.value))[-1:]
    if not worths:
        return []
    worths.sort(key=lambda worth: -distance(worth.value))
    named = listing(
        f"{worth.name} at {value_text(values.game, worth.value.value)} with {worth.players} players"
        for worth in worths[:MOST_NAMED]
    )
    findings = [f"Furthest of those still flagged: {named}."]
    if reversals := values.reversals[:MOST_NAMED]:
        findings.append(
            f"Strong at one player count and weak at another, so that no one number suits them all: "
            f"{listing(reversal.name for reversal in reversals)}. Tuning for fewer player counts (-p) gets closer."
        )
    return findings


def _printing(tuning: CardTuning) -> str:
    copies = [edit.change for edit in tuning.edits if edit.of_copies]
    work = {
        "reword": sum(edit.cards for edit in tuning.edits if not edit.of_copies),
        "add": sum(change for change in copies if change > 0),
        "take out": -sum(change for change in copies if change < 0),
    }
    return listing(f"{verb} {counted(cards, 'card')}" for verb, cards in work.items() if cards)


def _price(tuning: CardTuning) -> str:
    longest = max(tuning.counts, key=lambda count: abs(count.turns_after / count.turns_before - 1))
    length = "games last about as long as before"
    if abs(longest.turns_after / longest.turns_before - 1) >= LEAST_FRACTION:
        length = (
            f"with {longest.players} players a game goes from {longest.turns_before:.0f} to "
            f"{longest.turns_after:.0f} turns"
        )
    sentence = f"The edits {_printing(tuning)}, and {length}."
    stalling = max(tuning.counts, key=lambda count: count.unfinished_after - count.unfinished_before)
    if stalling.unfinished_after - stalling.unfinished_before >= UNFINISHED_THAT_MATTERS:
        sentence += (
            f" With {stalling.players} players, unfinished games go from {percent(stalling.unfinished_before)} to "
            f"{percent(stalling.unfinished_after)}."
        )
    return sentence


def words(tuning: CardTuning) -> Words:
    main = [f"{_headline(tuning)}.", *(_sentence(tuning, edit) for edit in tuning.edits)]
    findings = [*main, _flag_counts(tuning), _price(tuning)] if tuning.edits else list(main)
    findings += _still_flagged(tuning)
    if tuning.dropped:
        findings.append(f"Tried and dropped, for helping too little on fresh games: {'; '.join(tuning.dropped)}.")
    return Words(findings, legend=[fresh_games_note(tuning.fresh_seed), tuning.tuned.game.valuing.meaning])


def brief(tuning: CardTuning) -> Brief:
    _, worst = _worst_counts(tuning)
    reach = value_text(tuning.tuned.game, worst.after.half_width, signed=False)
    certainty = "These figures are from fresh games that played no part in choosing the edits."
    if np.isfinite(worst.after.half_width):
        certainty += f" Luck may move the furthest card's by {reach} either way."
    edits = [f"Change {'; '.join(edit.words for edit in tuning.edits)}.", _flag_counts(tuning)]
    return Brief(
        answer=f"{_headline(tuning)}.",
        charts=[card_edits_plot(tuning)],
        price=_price(tuning) if tuning.edits else "",
        certainty=certainty,
        details=[*(edits if tuning.edits else []), *_still_flagged(tuning)[:1]],
    )


def edit_tables(tuning: CardTuning) -> list[Table]:
    style = tables.value_style(tuning.tuned.game)
    texts = [Column("old_text", heading="Was"), Column("new_text", heading="Becomes")]
    values = [Column("before", style), Column("after", style, with_range=True)]
    edit_columns = [
        Column("edit"),
        Column("cards"),
        *texts,
        Column("worst_before", style),
        Column("worst_after", style),
        Column("before", style, "Mean before"),
        Column("after", style, "Mean after"),
    ]
    count_columns = [
        tables.PLAYERS,
        Column("flagged_before"),
        Column("flagged_after"),
        Column("furthest_before"),
        Column("before", style, "Value"),
        Column("furthest_after"),
        Column("after", style, "Value", with_range=True),
    ]
    card_columns = [Column("card"), *texts, *values]
    pattern_columns = [Column("pattern"), tables.PLAYERS, *values]
    return [
        Table("edits", tuning.edits, "Edits, and their cards' value", edit_columns),
        Table("counts", tuning.counts, "Each player count", count_columns),
        Table("pattern_values", tuning.patterns, "Every pattern", pattern_columns, in_terminal=False, folded=True),
        Table("card_values", tuning.cards, "Every card's value", card_columns, in_terminal=False, folded=True),
        Table("card_values_by_count", tuning.cards_by_count),
    ]


def _across_counts(values: list[Estimate]) -> Estimate:
    """The mean between the lowest and the highest, or one count's own interval."""
    if len(values) == 1:
        return values[0]
    known = [value.value for value in values if np.isfinite(value.value)] or [np.nan]
    return Estimate(float(np.mean(known)), min(known), max(known))


def _lines(tuning: CardTuning) -> tuple[list[list[PatternChange]], str]:
    """Strongest first, and a sentence on any that are left out."""
    lines = list(grouped(tuning.patterns, lambda change: change.pattern).values())
    lines.sort(key=lambda line: (not line[0].edited, -max(distance(change.after) for change in line)))
    shown = lines[: max(2 * EXTREMES, len(tuning.edits))]
    shown.sort(key=lambda line: -float(np.nan_to_num([change.before.value for change in line]).mean()))
    if len(shown) == len(lines):
        return shown, ""
    return shown, f"The {len(shown)} of {len(lines)} patterns that were edited or are furthest from the average. "


def _title(tuning: CardTuning) -> str:
    if not tuning.edits:
        return _headline(tuning)
    first, *others = tuning.edits
    more = f" and make {counted(len(others), 'more edit')}" if others else ""
    return f"Change {first.words}{more}: {_furthest(tuning)} furthest from average goes {_distances(tuning)}"


def card_edits_plot(tuning: CardTuning) -> plots.Plot:
    lines, left_out = _lines(tuning)
    before = [_across_counts([change.before for change in line]) for line in lines]
    after = [_across_counts([change.after for change in line]) for line in lines]
    above = [place - DOT_OFFSET for place in range(len(lines))]
    below = [place + DOT_OFFSET for place in range(len(lines))]
    marks = "Whiskers are 95% intervals."
    if len(tuning.counts) > 1:
        marks = "Each line runs from the pattern's lowest player count to its highest, and the mark is their mean."
    scale, unit = plots.value_axis(tuning.tuned.game)
    return plots.Dots(
        name="before-after",
        finding=_title(tuning),
        key=f"{left_out}Value at the opening, in fresh games. {marks}{letters_key(tuning.after)}",
        entries=[change for line in lines for change in line],
        height=lines_height(len(lines)),
        labels=[line[0].pattern for line in lines],
        series=[
            plots.Series(before, "Before", plots.Look(plots.ORANGE, "s", 4), above),
            plots.Series(after, "After", plots.Look(plots.BLUE, "o", 4), below),
        ],
        axis_label=f"Against the average {ordinary_card(tuning.after)} ({unit})",
        scale=scale,
    )


def edit_plots(tuning: CardTuning) -> list[plots.Plot]:
    return [card_edits_plot(tuning)]
