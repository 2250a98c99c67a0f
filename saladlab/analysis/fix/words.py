"""A menu of remedies in sentences."""

import math
from collections.abc import Sequence

from saladlab.analysis.answer import Brief, Words
from saladlab.analysis.entries import grouped
from saladlab.analysis.fix.charts import brief_charts
from saladlab.analysis.fix.results import Menu, Offer, PresentRules
from saladlab.analysis.metrics import LEAST_FRACTION, LEAST_SHARE
from saladlab.analysis.search.words import NO_CERTAINTY, NO_PRICE, verdicts_phrase
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, fresh_games_note, points, points_in_full
from saladlab.analysis.wording.settings import bots_in_words
from saladlab.engine.game import Standing
from saladlab.words import counted, listing, percent, player_counts, span

SCORE_WORTH_TELLING = 0.5
TWICE = 1.9  # games this much longer are told as a multiple


def menu_words(menu: Menu) -> Words:
    remedies = [remedy_line(offers, menu.scenario.game.standing) for offers in menu.remedies]
    findings = [headline(menu), present_sentence(menu), *remedies, *problem_sentences(menu)]
    return Words(list(filter(None, findings)), legend=[*legend(menu), fresh_games_note(menu.fresh_seed)])


def _counts(entries: Sequence[Offer] | Sequence[PresentRules]) -> str:
    return player_counts(entry.players for entry in entries)


def _quoted(offer: Offer) -> str:
    return f"“{offer.words}”"


def headline(menu: Menu) -> str:
    """The answer for every count, in as few sentences as will do."""
    searched = {present.players for present in menu.present if present.searched}
    chosen = [offer for offer in menu.first_choices if offer.players in searched]
    mended = [offer for offer in chosen if offer.rules and offer.promising]
    sentences = [_remedy_sentence(mended)] if mended else []
    near = [offer for offer in chosen if offer.rules and not offer.promising and offer.verdict == "undecided"]
    if near:
        remedies = listing(dict.fromkeys(offer.option for offer in near), "or")
        sentences.append(f"With {_counts(near)} the best remedy ({remedies}) is too near the margin to call.")
    if failed := [offer for offer in chosen if offer not in mended and offer not in near]:
        sentences.append(f"No remedy was found that makes the game fair with {_counts(failed)}.")
        if len(failed) == 1 and failed[0].rules:
            sentences.append(f"The best leaves a gap of {points_in_full(failed[0].gap.value)}: {_quoted(failed[0])}")
    left_alone = [present for present in menu.present if not present.searched]
    sentences += [
        template.format(_counts(alike)) for template, alike in grouped(left_alone, _left_alone_template).items()
    ]
    return " ".join(sentences)


def _left_alone_template(present: PresentRules) -> str:
    if math.isnan(present.gap.value):
        return NO_GAME_FINISHED + " with {}, so the seats cannot be judged."
    if present.verdict == "fair":
        return "The game is already fair with {}: nothing needs fixing."
    return "The game looks fair with {}, though that is not shown, so no remedy is offered."


def _remedy_sentence(mended: Sequence[Offer]) -> str:
    does = "makes the game fair" if all(offer.verdict == "fair" for offer in mended) else "looks fair"
    by_option = grouped(mended, lambda offer: offer.option)
    if len(by_option) == 1:
        return f"This {does} with {_counts(mended)}: {_quoted(mended[0])}"
    choices = listing(f"{alike[0].remedy} ({option}) with {_counts(alike)}" for option, alike in by_option.items())
    return f"No one rule was found for every player count, but each has a remedy that {does}: {choices}."


def present_sentence(menu: Menu) -> str:
    judged = [present for present in menu.present if not math.isnan(present.gap.value)]
    if not judged:
        return ""
    return f"As it is, the seat gap is {_gaps(judged)} pp with {_counts(judged)}."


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
    return span([entry.gap.value for entry in entries], tables.GAP.number)


def remedy_line(offers: Sequence[Offer], standing: Standing) -> str:
    verdicts = verdicts_phrase({offer.players: offer.verdict for offer in offers})
    highest = max(offer.gap.high for offer in offers)
    return (
        f"{offers[0].option}. {_quoted(offers[0])} With {_counts(offers)} the gap is {_gaps(offers)} pp "
        f"(at most {points(highest)}): {verdicts}. Price: {price_phrase(offers, standing)}."
    )


def price_phrase(offers: Sequence[Offer], standing: Standing) -> str:
    burdens = [offer.burden for offer in offers]
    parts = [_length_phrase([burden.length_ratio for burden in burdens])]
    if max(burden.shared_wins for burden in burdens) >= LEAST_SHARE:
        parts.append(
            f"{span([burden.shared_wins for burden in burdens], lambda share: percent(share, 0))} of wins shared"
        )
    if max(abs(burden.score_change) for burden in burdens) >= SCORE_WORTH_TELLING:
        parts.append(
            f"{standing.name} {span([burden.score_change for burden in burdens], tables.CHANGE.number)} a player"
        )
    return listing([*parts, f"{counted(max(burden.memory for burden in burdens), 'thing')} to remember"])


def _length_phrase(ratios: Sequence[float]) -> str:
    if all(abs(ratio - 1) < LEAST_FRACTION for ratio in ratios):
        return "games as long as now"
    if max(ratios) >= TWICE or min(ratios) < 1 < max(ratios):
        style = tables.AMOUNT if max(ratios) >= TWICE else tables.FINE
        return f"games {span(ratios, style.number)} times as long"
    change = span([abs(ratio - 1) for ratio in ratios], lambda share: percent(share, 0))
    return f"games {change} {'longer' if max(ratios) > 1 else 'shorter'}"


def legend(menu: Menu) -> list[str]:
    notes = [f"A gap is the furthest seat's distance from an even share, and fair means within {points(menu.margin)}."]
    if len(menu.bots) > 1:
        notes[0] += f" It is the worst of {listing(menu.bots)}; the price is {menu.bots[0]}'s."
    doubtful = [offer for offer in menu.offers if offer.verdict == "undecided" and not math.isnan(offer.gap.value)]
    if doubtful:
        floors = span([offer.noise_floor for offer in doubtful], tables.GAP.number)
        notes.append(
            f"Luck alone would give a perfectly fair game a gap of about {floors} pp in the samples that are "
            "undecided, so those gaps lean high. More games (-n, or --precision) would tell."
        )
    return notes


def brief(menu: Menu) -> Brief:
    chosen = [offer for offer in menu.first_choices if offer.rules]
    price = price_phrase(chosen, menu.scenario.game.standing) if chosen else ""
    return Brief(
        answer=headline(menu),
        charts=brief_charts(menu),
        price=f"{price[0].upper()}{price[1:]}." if chosen else NO_PRICE,
        certainty=_certainty(menu),
    )


def _certainty(menu: Menu) -> str:
    chosen = [offer for offer in menu.first_choices if not math.isnan(offer.gap.value)]
    if not chosen:
        return NO_CERTAINTY
    verdicts = verdicts_phrase({offer.players: offer.verdict for offer in chosen})
    bots = listing(map(bots_in_words, menu.bots))
    return (
        f"In fresh games with {bots} bots, the game is {verdicts}. We are 95% sure at each table size that no seat is "
        f"more than {points_in_full(max(offer.gap.high for offer in chosen))} from an even share; fair means "
        f"within {100 * menu.margin:g}."
    )
