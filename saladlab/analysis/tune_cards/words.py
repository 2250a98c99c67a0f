"""The card tuner's result in sentences."""

from saladlab.analysis.answer import Words
from saladlab.analysis.cards.phrases import amount
from saladlab.analysis.cards.results import MOST_NAMED
from saladlab.analysis.metrics import LEAST_FRACTION
from saladlab.analysis.tune_cards.results import CardTuning, CountChange, Edit, distance
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.phrases import fresh_games_note, value_text
from saladlab.analysis.wording.speech import in_100, number_word
from saladlab.words import counted, listing

UNFINISHED_THAT_MATTERS = 0.005  # of games
NO_EDIT = "No edit is proposed"


def worst_counts(tuning: CardTuning) -> tuple[CountChange, CountChange]:
    """Before the edits, and after."""
    return (
        max(tuning.counts, key=lambda count: distance(count.before)),
        max(tuning.counts, key=lambda count: distance(count.after)),
    )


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


def price(tuning: CardTuning) -> str:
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
            f" With {stalling.players} players, unfinished games go from {100 * stalling.unfinished_before:.0f} to "
            f"{in_100(stalling.unfinished_after, noun='')}."
        )
    return sentence


def words(tuning: CardTuning) -> Words:
    main = [f"{outcome(tuning)}.", *(_sentence(tuning, edit) for edit in tuning.edits)]
    findings = [*main, _flag_counts(tuning), price(tuning)] if tuning.edits else list(main)
    findings += _still_flagged(tuning)
    if tuning.dropped:
        findings.append(f"Tried and dropped, for helping too little on fresh games: {'; '.join(tuning.dropped)}.")
    return Words(findings, legend=[fresh_games_note(tuning.fresh_seed), tuning.tuned.game.valuing.meaning])


def outcome(tuning: CardTuning) -> str:
    """The headline, without a full stop."""
    if not tuning.edits:
        cause = "none that was tried helped enough" if tuning.dropped else "no change to a card's numbers clearly helps"
        return f"{NO_EDIT}: {cause}"
    before, after = worst_counts(tuning)
    game, count = tuning.tuned.game, len(tuning.edits)
    subject = "One edit takes" if count == 1 else f"{number_word(count).capitalize()} edits take"
    furthest = "the most extreme card" if tuning.is_whole_deck else "the most extreme of the chosen cards"
    old, new = amount(game, distance(before.before)), amount(game, distance(after.after))
    return f"{subject} {furthest} from {old} off the average to {new}"
