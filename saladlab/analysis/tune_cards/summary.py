"""The card tuner's default answer: what the edits achieve, and then each of them."""

from saladlab.analysis.cards.phrases import level, said_to_be, sure_within
from saladlab.analysis.cards.results import CardValues
from saladlab.analysis.cards.summary import reversal_sentence
from saladlab.analysis.tune_cards.charts import card_edits_plot
from saladlab.analysis.tune_cards.results import CardTuning, Edit, distance
from saladlab.analysis.tune_cards.words import outcome, price, worst_counts
from saladlab.analysis.wording.speech import number_word, quoted, sentence, where
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.engine.card_names import cards_in_words


def _instruction(tuning: CardTuning, edit: Edit) -> str:
    old, new = edit.old_cards, edit.new_cards
    if edit.of_copies:
        copies = sum(card.count for card in new)
        change = f"Use {copies} of {cards_in_words(new)}, not {copies - edit.change}"
    else:
        others = f", and {number_word(len(old) - 1)} more like it" if len(old) > 1 else ""
        change = f"Change {cards_in_words(old[:1])} to {quoted(new[0].own_text)}{others}"
    before, after = (level(tuning.after, value) for value in (edit.worst_before, edit.worst_after))
    worst = "At worst it" if len(tuning.counts) > 1 else "It"
    return f"{change}. {worst} was {before}, and is now {after}."


def _still_off(values: CardValues) -> str:
    """The card that stays furthest from the average, at any player count."""
    lines = [(group, worth) for group in values.groups for worth in values.across_counts(group) if worth.flag]
    if not lines:
        return ""
    group, worth = max(lines, key=lambda line: distance(line[1].value))
    place = where([worth.players or 0], values.games)
    return sentence(said_to_be(group.shown, f"still {level(values, worth.value.value)}{place}"))


def tuning_summary(tuning: CardTuning) -> Summary:
    _, worst = worst_counts(tuning)
    editable = tuning.after.showing(tuning.editable, ())
    reversal = reversal_sentence(editable)
    support = [_still_off(editable), reversal and f"{reversal.removesuffix('.')}, so no one number suits."]
    fresh = "They come from fresh games, which played no part in choosing the edits."
    step = "Try these edits at the table." if tuning.edits else "Keep the cards as they are."
    if not tuning.edits and worst.after.half_width > tuning.tuned.game.valuing.least:
        step = "Ask again with more games (-n): these are too few to show small differences."
    return Summary(
        points=[Point(f"{outcome(tuning)}.", support)],
        items=[_instruction(tuning, edit) for edit in tuning.edits],
        price=price(tuning) if tuning.edits else "",
        certainty=f"{sure_within(tuning.after, [worst.after])} {fresh}",
        next_step=step,
        charts=[card_edits_plot(tuning)],
    )
