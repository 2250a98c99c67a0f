"""Card values in sentences."""

import math
from collections.abc import Sequence

from saladlab.analysis.answer import Words
from saladlab.analysis.cards import check_words as card_checks
from saladlab.analysis.cards.results import MOST_NAMED, STRONG, WEAK, CardValues, Reversal, Worth, flagged
from saladlab.analysis.cards.specials import MOST_SPECIALS, Hands
from saladlab.analysis.cards.summary import games_needed, ways_of
from saladlab.analysis.entries import by_players
from saladlab.analysis.wording.phrases import roughly, value_text
from saladlab.engine.game import Game
from saladlab.words import counted, listing, percent, player_counts

DESCRIPTIVE = "Pick rate, points and wins when held are descriptive: they show what happened, not what a card causes."
TWINS = (
    "Cards of one pattern are alike but for their kinds (A, B, C), and share a value and a flag unless the games show "
    "that one differs. Each card's own figure is in the table of cards, as its own value."
)


def ordinary_only(values: CardValues, worths: Sequence[Worth]) -> list[Worth]:
    specials = {card for group in values.groups if group.special for card in group.ids}
    return [worth for worth in worths if worth.valued[0] not in specials]


def over_counts(values: CardValues) -> str:
    joiner = "averaged over" if len(values.games) > 1 else "with"
    return f"{joiner} {player_counts(values.games)}"


def headline(values: CardValues) -> str:
    worths = ordinary_only(values, values.cards.overall)
    cards = counted(len(worths), values.ordinary_card)
    strong, weak = len(flagged(worths, STRONG)), len(flagged(worths, WEAK))
    if not strong and not weak:
        return f"None of the {cards} is clearly strong or weak"
    return f"Of {cards}, {_subject(strong)} clearly strong and {_subject(weak)} clearly weak"


def _subject(cards: int) -> str:
    return f"{cards} are" if cards > 1 else f"{cards or 'none'} is"


def _at_value(game: Game, worths: Sequence[Worth]) -> str:
    return listing(f"{worth.name} at {value_text(game, worth.value.value)}" for worth in worths)


def extremes(values: CardValues) -> list[str]:
    findings = []
    for flag, superlative in ((STRONG, "Strongest"), (WEAK, "Weakest")):
        if worths := [worth for _, worth in values.extremes(flag)]:
            findings.append(
                f"{superlative} against the average {values.ordinary_card}: {_at_value(values.game, worths)}."
            )
    return findings


def family_findings(values: CardValues) -> list[str]:
    findings = []
    for flag in (STRONG, WEAK):
        if worths := flagged(ordinary_only(values, values.families.overall), flag):
            names = listing(f"{each.name} ({value_text(values.game, each.value.value)})" for each in worths)
            findings.append(f"{flag.capitalize()} as a family: {names}.")
    return findings


def furthest_flagged(values: CardValues) -> Worth | None:
    """Of the ordinary patterns, at any player count."""
    worths = [worth for worth in ordinary_only(values, values.patterns.by_count) if worth.flag]
    return max(worths, key=lambda worth: abs(worth.value.value), default=None)


def count_findings(values: CardValues) -> list[str]:
    """What an average over the player counts hides."""
    flags = {
        players: sum(bool(worth.flag) for worth in ordinary_only(values, values.cards.at(players)))
        for players in values.games
    }
    worst = furthest_flagged(values)
    if len(flags) == 1 or worst is None:
        return []
    tallies = listing(f"{cards} with {players}" for players, cards in flags.items())
    return [
        f"{values.ordinary_card.capitalize()}s flagged at each player count: {tallies} players. The furthest "
        f"of them from the average is {_at_value(values.game, [worst])}, with {worst.players} players."
    ]


def reversal_text(game: Game, reversal: Reversal) -> str:
    ends = {reversal.strong_players: reversal.strong_value, reversal.weak_players: reversal.weak_value}
    (fewer, first), (more, second) = sorted(ends.items())
    return (
        f"{reversal.name} is {value_text(game, first.value)} with {fewer} players "
        f"and {value_text(game, second.value)} with {more}"
    )


def reversal_findings(values: CardValues) -> list[str]:
    reversals = [reversal_text(values.game, reversal) for reversal in values.reversals]
    if not reversals:
        return []
    told, untold = reversals[: 2 * MOST_NAMED], reversals[2 * MOST_NAMED :]
    if untold:
        told.append(f"and {len(untold)} more")
    return [f"Strong at one player count and weak at another: {'; '.join(told)}."]


def twin_findings(values: CardValues) -> list[str]:
    apart = sorted(
        (worth for group, worth in values.valued_groups if group.apart), key=lambda worth: -abs(worth.value.value)
    )
    if not apart:
        return []
    more = f", with {len(apart) - MOST_NAMED} more" if len(apart) > MOST_NAMED else ""
    return [
        f"Unlike the rest of their pattern, and so valued alone: {_at_value(values.game, apart[:MOST_NAMED])}{more}."
    ]


def specials_text(specials: int) -> str:
    return f"{specials}+" if specials == MOST_SPECIALS else str(specials)


def _hands_text(hands: Sequence[Hands]) -> str:
    shares = listing(percent(each.win_share.value, 0) for each in hands)
    specials = listing((specials_text(each.specials) for each in hands), "or")
    return f"with {hands[0].players} players, a hand dealt {specials} specials wins {shares} of games"


def special_findings(values: CardValues) -> list[str]:
    """At the smallest table and the largest, and then each special's own worth."""
    counts = list(by_players(values.specials).values())
    if not counts:
        return []
    ends = [counts[0], *counts[1:][-1:]]
    worths = [worth for group, worth in values.valued_groups if group.special and math.isfinite(worth.value.value)]
    worths.sort(key=lambda worth: -worth.value.value)
    findings = [f"{'; '.join(map(_hands_text, ends)).capitalize()}."]
    if worths:
        findings.append(f"One special in place of an average {values.ordinary_card}: {_at_value(values.game, worths)}.")
    return findings


def too_few_games(values: CardValues) -> list[str]:
    if not (needed := games_needed(values)):
        return []
    advice = f"about {roughly(needed, 1)}" if math.isfinite(needed) else "many more"
    return [f"These are too few games to show any but the largest differences: play {advice}."]


def twin_legend(values: CardValues) -> list[str]:
    if all(len(group.pattern.ids) == 1 for group in values.groups):
        return []
    if not values.uneven_kinds:
        return [TWINS]
    kinds = listing(values.uneven_kinds, "or")
    return [TWINS, f"These cards and rules do not treat the kinds alike, so a card that names {kinds} is valued apart."]


def card_words(values: CardValues) -> Words:
    opening = f"{headline(values)}, {over_counts(values)}."
    leading = card_checks.expert_findings(values.checks)
    if leading:
        opening = f"With {values.checks.first_bots}: {opening}"
    ways = [way for group in values.groups for way in ways_of(values, group)]
    findings = [
        *leading,
        opening,
        *extremes(values),
        *ways,
        *reversal_findings(values),
        *count_findings(values),
        *special_findings(values),
        *twin_findings(values),
        *family_findings(values),
        *too_few_games(values),
        *card_checks.check_findings(values.checks),
    ]
    legend = [
        values.game.valuing.meaning,
        *twin_legend(values),
        DESCRIPTIVE,
        *card_checks.check_legend(values.game, values.checks),
    ]
    return Words(findings, legend=legend)
