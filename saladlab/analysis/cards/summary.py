"""The default answer on cards: the user's own first, then the specials if there are any, or else the best card."""

import math
from collections.abc import Sequence

import numpy as np

from saladlab.analysis.cards.groups import CardGroup
from saladlab.analysis.cards.phrases import amount, said_to_be, sure_within, ways_told, worth_in_words
from saladlab.analysis.cards.results import STRONG, WEAK, CardValues, ValuedGroup, Worth
from saladlab.analysis.cards.specials import MOST_SPECIALS, Hands
from saladlab.analysis.entries import by_players
from saladlab.analysis.wording.phrases import roughly
from saladlab.analysis.wording.plots import Plot
from saladlab.analysis.wording.speech import (
    games_behind,
    in_100,
    next_command,
    number_word,
    players_like,
    sentence,
    table_sizes,
    whole,
)
from saladlab.analysis.wording.summary import Point, Priority, Summary
from saladlab.engine.card_names import is_plural
from saladlab.engine.features import Feature
from saladlab.stats.conclusions import DIFFERS, HOLDS, UNSETTLED
from saladlab.words import listing

MOST_OWN = 6  # groups of the user's own cards that are told one by one, unless they were asked for
MOST_ASKED_FOR = 24
DECISIVE = 0.1  # of games: what the most specials must add to a hand, for them to decide it


def _sizes(values: CardValues, worth: Worth) -> list[float]:
    """The first bot's value, and that of each other bot that finds the same."""
    found = values.checks.on(worth)
    return [worth.value.value, *(found.sizes[bot] for bot in found.bots_with(HOLDS))] if found else [worth.value.value]


def _skill(values: CardValues, group: CardGroup, worth: Worth) -> str:
    """Who does not find what the first bot does."""
    found, it = values.checks.on(worth), "them" if is_plural(group.shown) else "it"
    if found and (bots := found.bots_with(DIFFERS)):
        return sentence(f"{players_like(*bots)} do not find {it} {worth.flag}")
    if found and (bots := found.bots_with(UNSETTLED)):
        return f"We can't tell yet whether {players_like(*bots)} find {it} {worth.flag} too."
    return ""


def _is_clear_leader(lines: Sequence[ValuedGroup]) -> bool:
    """Whether the first is surely further from the average than the second, if there is one."""
    first, *others = [worth.value for _, worth in lines]
    return all(abs(first.value - each.value) > math.hypot(first.half_width, each.half_width) for each in others[:1])


def _end(values: CardValues, lines: Sequence[ValuedGroup], end: str) -> str:
    """The best card or the worst. Its value is left out if it has been told."""
    group, worth = lines[0]
    is_clear, noun = _is_clear_leader(lines), values.ordinary_card
    if is_plural(group.shown):
        subject = f"{'The' if is_clear else 'Among the'} {end} are"
    else:
        subject = f"The {end} {noun} is" if is_clear else f"Among the {end} {noun}s is"
    if any(group.ids == told.ids for told, _ in _told_singly(values)):
        return f"{subject} {group.in_words}."
    return f"{subject} {group.in_words}, {worth_in_words(values, _sizes(values, worth))}."


def _strong_specials(values: CardValues) -> list[str]:
    lines = values.extremes(STRONG, specials=True)
    if not lines:
        return []
    names = listing((group.in_words for group, _ in lines), "or")
    sizes = [size for _, worth in lines for size in _sizes(values, worth)]
    best = f", and {lines[0][0].in_words} the most" if len(lines) > 1 and _is_clear_leader(lines) else ""
    return [f"One {names} is {worth_in_words(values, sizes)}{best}."]


def games_needed(values: CardValues) -> float | None:
    """At each player count, if too few were played to show a card that is worth a flag."""
    least = values.game.valuing.least
    width = float(np.median(np.nan_to_num([worth.value.half_width for worth in values.cards.overall], nan=math.inf)))
    return None if width <= least else max(values.games.values()) * (1.5 * width / least) ** 2


def _none_stands_out(values: CardValues) -> str:
    if games_needed(values):
        return f"These games are too few to tell the {values.ordinary_card}s apart"
    sizes = [abs(worth.value.value) for group, worth in values.valued_groups if not group.special]
    furthest = max([values.game.valuing.least, *np.nan_to_num(sizes)])
    return f"No {values.ordinary_card} stands out: all are within about {amount(values.game, furthest)} of the average"


def reversal_sentence(values: CardValues) -> str:
    """Of the cards that the player count moves most."""
    for reversal in values.reversals[:1]:
        group = next(group for group in values.groups if group.ids[0] == reversal.example)
        good, bad = (
            table_sizes(worth.players or 0 for worth in values.across_counts(group) if worth.flag == flag)
            for flag in (STRONG, WEAK)
        )
        return sentence(said_to_be(group.shown, f"good with {good} and bad with {bad.removesuffix(' players')}"))
    return ""


def _ordinary(values: CardValues) -> list[str]:
    """On the cards that are not specials, the most telling sentence first."""
    ends = {end: lines for end, flag in (("best", STRONG), ("worst", WEAK)) if (lines := values.extremes(flag))}
    if not ends:
        return [f"{_none_stands_out(values)}.", reversal_sentence(values)]
    lead, *other = [_end(values, lines, end) for end, lines in ends.items()]
    leader = next(iter(ends.values()))[0]
    worst = ends["worst"][0][0] if other else None
    if worst and any(reversal.example == worst.ids[0] for reversal in values.reversals[:1]):
        other = []  # it is bad only at some tables, as the sentence before says
    return [lead, _skill(values, *leader), reversal_sentence(values), *other]


def typical_hands(values: CardValues) -> list[Hands]:
    """At the middle player count."""
    counts = list(by_players(values.specials).values())
    return counts[(len(counts) - 1) // 2]


def specials_claim(hands: Sequence[Hands]) -> str:
    """Without its full stop."""
    fewest, most = hands[0].win_share, hands[-1].win_share
    if most.low > fewest.high:
        lead = "The specials decide it" if most.value - fewest.value >= DECISIVE else "Specials help"
    else:
        lead = "Specials hurt" if most.high < fewest.low else "Specials make no clear difference"
    few = number_word(hands[0].specials) if hands[0].specials else "none"
    many = ("at least " if hands[-1].specials == MOST_SPECIALS else "") + number_word(hands[-1].specials)
    return (
        f"{lead}: with {table_sizes([hands[0].players])}, a hand dealt {few} wins {in_100(fewest.value)}, "
        f"and one dealt {many} wins {whole(100 * most.value)}"
    )


def _deck_sentences(values: CardValues) -> list[str]:
    ordinary = [each for each in _ordinary(values) if each]
    if not values.specials:
        return ordinary
    return [f"{specials_claim(typical_hands(values))}.", *_strong_specials(values), *ordinary]


def ways_of(values: CardValues, group: CardGroup) -> list[str]:
    return ways_told(group.shown, {worth.players or 0: worth.played for worth in values.across_counts(group)})


def _told_singly(values: CardValues) -> list[ValuedGroup]:
    """The cards that were asked for, or else the user's own if they are few. The strongest first."""
    lines = sorted(values.valued_groups, key=lambda line: -float(np.nan_to_num(line[1].value.value)))
    if values.only:
        return lines[:MOST_ASKED_FOR]
    own = [(group.showing(values.new), worth) for group, worth in lines if not values.new.isdisjoint(group.ids)]
    return own if len(own) <= MOST_OWN and len(own) < len(lines) else []


def _own_points(values: CardValues, lines: Sequence[ValuedGroup]) -> list[Point]:
    """A card that is not valued in free play is always told."""
    points = []
    for group, worth in lines:
        claim = sentence(said_to_be(group.shown, worth_in_words(values, _sizes(values, worth))))
        support = [*ways_of(values, group), _skill(values, group, worth)][:2]
        points.append(Point(claim, support, Priority.CHANGED_CARDS))
    told = {group.ids for group, _ in lines}
    ways = [way for group in values.groups if group.ids not in told for way in ways_of(values, group)]
    return points + [Point(way, priority=Priority.CHANGED_CARDS) for way in ways[:MOST_OWN]]


def _next_step(values: CardValues) -> tuple[str, str]:
    scenario, needed = values.scenario, games_needed(values)
    only = [word for name in values.only for word in ("--only", name)]
    if any(worth.flag for worth in (*values.patterns.overall, *values.patterns.by_count)):
        if scenario and Feature.CARD_EDITS in values.game.features:
            return "To even out the cards", next_command(scenario, "tune", "--cards", *only)
        return "Weaken the best cards or strengthen the worst, and ask again.", ""
    if needed and scenario:
        games = roughly(needed, 1).replace(",", "") if math.isfinite(needed) else "50000"
        return "To be surer", next_command(scenario, "cards", *only, "-n", games)
    return "No card needs changing.", ""


def card_summary(values: CardValues, charts: Sequence[Plot]) -> Summary:
    own = _told_singly(values)
    points, background = _own_points(values, own), []
    if values.only:
        points.append(Point(reversal_sentence(values)))
        named = own
    else:
        claim, *rest = _deck_sentences(values)
        points.append(Point(claim, rest[:2]))
        background = [Point(each) for each in rest[2:]]
        named = [*own, *values.extremes(STRONG)[:1], *values.extremes(WEAK)[:1]] or values.valued_groups
    next_step, command = _next_step(values)
    sample = f"They rest on {games_behind(values.games)}, and on having the card from the start."
    return Summary(
        points=points,
        background=background,
        certainty=f"{sure_within(values, [worth.value for _, worth in named])} {sample}",
        next_step=next_step,
        next_command=command,
        charts=charts,
        bots=[values.checks.first_bots, *values.checks.bots] if values.checks.bots else None,
    )
