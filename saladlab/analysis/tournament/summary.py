"""A tournament's default answer."""

import math

from saladlab.analysis.entries import by_players, grouped
from saladlab.analysis.tournament.results import Rating, Tournament
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.words import listing


def _rankings(found: Tournament) -> list[list[Rating]]:
    """One for each player count at which a game was finished."""
    return [own for own in by_players(found.ratings).values() if not math.isnan(own[0].win_share.value)]


def _winners(found: Tournament) -> list[Rating]:
    return [own[0] for own in _rankings(found) if len(own) > 1 and not found.unbeaten_rivals(own[0])]


def claim(found: Tournament) -> str:
    rankings = _rankings(found)
    if not rankings:
        return NO_GAME_FINISHED
    best = rankings[0][0]
    if len(rankings[0]) == 1:
        return "Every seat has the same bot, so there is nothing to rank"
    if not (winners := _winners(found)):
        return f"Nothing clearly separates {speech.players_like(best.bot, found.unbeaten_rivals(best)[0])} at the top"
    parts = []
    for bot, own in grouped(winners, lambda each: each.bot).items():
        sizes = speech.table_sizes(each.players for each in own).removesuffix(" players")
        tables = f" at tables of {sizes}" if len(own) < len(by_players(found.ratings)) else ""
        parts.append(f"to {speech.players_like(bot)}{tables}")
    return f"The most wins go {listing(parts)}"


def _proof(found: Tournament) -> list[str]:
    best = (_winners(found) or _rankings(found)[0])[0]
    _, *others = by_players(found.ratings)[best.players]
    even = speech.whole(100 / best.players)
    sentences = [
        f"With {speech.table_sizes([best.players])}, the leader wins {speech.in_100(best.win_share.value)}, "
        f"where {even} is even."
    ]
    if others:
        last = others[-1]
        sentences.append(
            f"Last place goes to {speech.players_like(last.bot)}, with {speech.in_100(last.win_share.value)}."
        )
    return sentences


def _next_step(found: Tournament) -> str:
    if not _rankings(found):
        return "See why games do not finish, with saladlab length."
    if _winners(found):
        return "Test your rules with the winner (--bots), and see the whole ranking with --details."
    return "Treat them as equals, or ask again with other bots (--bots) or more games (-n)."


def tournament_summary(found: Tournament) -> Summary:
    return Summary(
        points=[Point(speech.sentence(claim(found)), _proof(found) if _rankings(found) else ())],
        certainty=speech.sure_within(each.win_share.half_width for each in found.ratings),
        next_step=_next_step(found),
        bots=[each.bot for each in found.ratings],
    )
