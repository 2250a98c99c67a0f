"""A menu of remedies in sentences."""

import math
from collections.abc import Sequence

from saladlab.analysis.answer import Words
from saladlab.analysis.entries import grouped
from saladlab.analysis.fix.prices import price_phrases
from saladlab.analysis.fix.results import Menu, Offer, PresentRules
from saladlab.analysis.search.summary import remedy_verb
from saladlab.analysis.search.words import grades_phrase, orders_by_count, wins_in_100
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, fresh_games_note
from saladlab.analysis.wording.settings import bots_in_words
from saladlab.engine.game import Standing
from saladlab.stats.fairness import EVEN, NEARLY, NEARLY_EVEN, UNGRADED
from saladlab.words import counted, listing, player_counts


def menu_words(menu: Menu) -> Words:
    answer = " ".join([headline(menu), *_first_orders(menu)])
    remedies = [remedy_line(offers, menu.scenario.game.standing) for offers in menu.remedies]
    findings = [answer, present_sentence(menu), *remedies, *problem_sentences(menu)]
    return Words(list(filter(None, findings)), legend=[*legend(menu), fresh_games_note(menu.fresh_seed)])


def _counts(entries: Sequence[Offer] | Sequence[PresentRules]) -> str:
    return player_counts(entry.players for entry in entries)


def _mended(menu: Menu) -> list[Offer]:
    return [offer for offer in menu.first_choices if offer.seems_to_work]


def _first_orders(menu: Menu) -> list[str]:
    """The first choices to read out, where they differ by player count."""
    return orders_by_count({offer.players: offer.words for offer in _mended(menu)})


def headline(menu: Menu) -> str:
    """The answer for every count, in as few sentences as will do."""
    searched = {present.players for present in menu.present if present.searched}
    failed = [offer for offer in menu.first_choices if offer.players in searched and not offer.seems_to_work]
    sentences = [_remedy_sentence(_mended(menu))] if _mended(menu) else []
    if failed:
        sentences.append(f"No remedy was found that evens the seats with {_counts(failed)}.")
    if len(failed) == 1 and failed[0].rules and not math.isnan(failed[0].gap.value):
        sentences.append(f"The best leaves a seat {_gaps(failed)} from its share: “{failed[0].words}”")
    left_alone = [present for present in menu.present if not present.searched]
    sentences += [
        template.format(_counts(alike)) for template, alike in grouped(left_alone, _left_alone_template).items()
    ]
    return " ".join(sentences)


def _left_alone_template(present: PresentRules) -> str:
    if math.isnan(present.gap.value):
        return NO_GAME_FINISHED + " with {}, so the seats cannot be judged."
    if present.grade == EVEN:
        return "The game is already fair with {}: nothing needs fixing."
    if present.grade == NEARLY_EVEN:
        return "The seats are already nearly even with {}, so no remedy is offered."
    return "The seats look even with {}, though that is not shown, so no remedy is offered."


def _remedy_sentence(mended: Sequence[Offer]) -> str:
    outcome = f"{remedy_verb(offer.grade for offer in mended)} the seats with {_counts(mended)}"
    if len({offer.words for offer in mended}) == 1:
        return f"This {outcome}: “{mended[0].words}”"
    if len({offer.option for offer in mended}) == 1:
        return f"One remedy, with its own numbers for each player count, {outcome}."
    return f"A remedy chosen for each player count {outcome}."


def present_sentence(menu: Menu) -> str:
    judged = [present for present in menu.present if not math.isnan(present.gap.value)]
    return f"Today the worst seat is {_gaps(judged)} from its share, with {_counts(judged)}." if judged else ""


def problem_sentences(menu: Menu) -> list[str]:
    """For the counts where a search left nothing to offer."""
    empty = {offer.players for offer in menu.offers if not offer.rules}
    return [
        f"{present.players} players: no candidate was playable. {present.problem}"
        if present.problem
        else f"{present.players} players: none of {counted(present.candidates, 'candidate')} narrows the gap."
        for present in menu.present
        if present.searched and present.players in empty
    ]


def _gaps(entries: Sequence[Offer] | Sequence[PresentRules]) -> str:
    return wins_in_100(entry.gap.value for entry in entries)


def remedy_line(offers: Sequence[Offer], standing: Standing) -> str:
    first = offers[0]
    orders = orders_by_count({offer.players: offer.words for offer in offers})
    grades = grades_phrase({offer.players: offer.grade for offer in offers})
    sentences = [
        *(orders or [f"With {_counts(offers)}: “{first.words}”"]),
        f"The seats are then {grades}.",
        f"Price: {listing(price_phrases(offers, standing))}.",
    ]
    return f"{first.option}. {' '.join(sentences)}"


def _grades_note(margin: float) -> str:
    return (
        f"Seats are even if each is surely within {100 * margin:g} wins in 100 of its share, "
        f"and nearly even within {100 * NEARLY * margin:g}."
    )


def legend(menu: Menu) -> list[str]:
    notes = [f"The seat gap is how far the worst seat is from its share. {_grades_note(menu.margin)}"]
    if len(menu.bots) > 1:
        bots = list(map(bots_in_words, menu.bots))
        notes[0] += f" Seats are judged by the worst of the {listing(bots)} bots, and prices by the {bots[0]} ones."
    if any(offer.grade == UNGRADED and not math.isnan(offer.gap.value) for offer in menu.offers):
        notes.append("Where the grade is unknown, luck widens the gap. More games (-n, or --precision) would tell.")
    return notes
