"""From what was written down to the plays that can be used, and why the others cannot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from saladlab.engine.game import Standing
from saladlab.limits import MAX_PLAYERS
from saladlab.play_logs.logged import Cause, LoggedPlay, LoggedPlayer, Unusable
from saladlab.play_logs.titles import Titles
from saladlab.play_logs.values import is_blank, read_score
from saladlab.words import counted, shorten


@dataclass(frozen=True)
class Play:
    """`wins` and `scores` are in turn order as far as that is known: for the first `seats_known` players."""

    players: int
    seats_known: int  # all, 1 for the starter alone, or 0
    wins: tuple[float, ...] | None
    scores: tuple[float, ...] | None
    minutes: float | None
    in_turn: Sequence[LoggedPlayer] = field(default=(), compare=False)
    logged: LoggedPlay = field(default=LoggedPlay(rows=()), compare=False)


@dataclass(frozen=True)
class LeftOut:
    play: LoggedPlay
    cause: Cause
    reason: str


@dataclass(frozen=True)
class WinCondition:
    """How a game ends, under the rules for one player count."""

    standing: Standing
    best_always_wins: bool  # over several rounds, the most rounds may win instead
    all_may_end_on_zero: bool


def sift(
    logged: Sequence[LoggedPlay], titles: Titles, scoring_for: Callable[[int], WinCondition]
) -> tuple[list[Play], list[LeftOut]]:
    """`scoring_for` takes a player count, and raises `Unusable` for one that is not wanted."""
    is_mixed = any(play.games and not _is_wanted(play, titles) for play in logged)
    plays, left_out = [], []
    for play in map(_counted_from_one, logged) if counts_from_zero(logged) else logged:
        try:
            if is_mixed:
                _check_game(play, titles)
            _check_flags(play)
            plays.append(_settled(play, scoring_for(len(play.players))))
        except Unusable as error:
            left_out.append(LeftOut(play, error.cause, str(error)))
    return plays, sorted(left_out, key=lambda each: each.play.rows[0])


def _is_wanted(play: LoggedPlay, titles: Titles) -> bool:
    return any(game in titles for game in play.games)


def _check_game(play: LoggedPlay, titles: Titles) -> None:
    if _is_wanted(play, titles):
        return
    if play.games:
        raise Unusable(Cause.OTHER_GAME, f"it is a play of '{shorten(play.games[0])}'.")
    raise play.flaw or Unusable(Cause.NO_GAME, "it does not say which of the log's games it is.")


def _check_flags(play: LoggedPlay) -> None:
    if play.unfinished:
        raise Unusable(Cause.UNFINISHED, "it is marked as unfinished.")
    if play.ignored:
        raise Unusable(Cause.IGNORED, "it is marked to be left out of statistics.")
    if play.flaw:
        raise Unusable(play.flaw.cause, str(play.flaw))
    if not play.players:
        raise Unusable(Cause.NO_RESULT, "it lists no players.")
    if not 2 <= len(play.players) <= MAX_PLAYERS:
        raise Unusable(Cause.PLAYER_COUNT, f"it has {counted(len(play.players), 'player')}, not 2 to {MAX_PLAYERS}.")


def _settled(play: LoggedPlay, scoring: WinCondition) -> Play:
    players, seats_known = _in_turn_order(play.players)
    scores = _scores(players, scoring)
    won = _winners([player.won for player in players], scores, scoring)
    if not (any(won) or play.minutes):
        raise Unusable(Cause.NO_RESULT, "the play has no winner, and not every player has a score.")
    if not (scores or play.minutes or seats_known):
        raise Unusable(Cause.ONLY_WINNER, "the play has a winner, but no seats or starter, and no scores.")
    wins = tuple(each / sum(won) for each in won) if any(won) else None
    return Play(len(players), seats_known if wins else 0, wins, scores, play.minutes, players, play)


def counts_from_zero(logged: Sequence[LoggedPlay]) -> bool:
    """Whether most plays with seats have 0, 1 and so on. Elsewhere 0 is no seat."""
    seated = [play.players for play in logged if any(player.seat for player in play.players)]
    whole = [own for own in seated if {player.seat for player in own} == set(range(len(own)))]
    return 2 * sum(not any(player.started and player.seat for player in own) for own in whole) > len(seated)


def _counted_from_one(play: LoggedPlay) -> LoggedPlay:
    if any(player.seat == len(play.players) for player in play.players):
        return play
    return replace(
        play, players=[each if each.seat is None else replace(each, seat=each.seat + 1) for each in play.players]
    )


def _in_turn_order(players: Sequence[LoggedPlayer]) -> tuple[Sequence[LoggedPlayer], int]:
    """The players, and how many of the first seats are known. With two, the starter gives both."""
    starters = [player for player in players if player.started or player.seat == 1]
    if len(starters) != 1:
        return players, 0
    ordered = sorted(players, key=lambda player: (player is not starters[0], player.seat or 0))
    all_known = len(players) == 2 or [player.seat for player in ordered[1:]] == list(range(2, len(players) + 1))
    return ordered, len(players) if all_known else 1


def _scores(players: Sequence[LoggedPlayer], scoring: WinCondition) -> tuple[float, ...] | None:
    """None unless everyone has one. Apps fill in zeros for a play that was not scored."""
    scores = []
    for player in players:
        if not is_blank(player.score):
            score = read_score(player.score)
            if score is None:
                typed = shorten(player.score, 20)
                where = f"in row {player.row}" if player.row else f"of {shorten(player.name) or 'a player'}"
                raise Unusable(Cause.SCORE, f"the score '{typed}' {where} is not a number or a sum.")
            scores.append(score)
    is_scored = len(scores) == len(players) and (any(scores) or scoring.all_may_end_on_zero)
    return tuple(scores) if is_scored else None


def _winners(marked: list[bool], scores: Sequence[float] | None, scoring: WinCondition) -> list[bool]:
    """As marked, or else by the scores."""
    if scores is None:
        return marked
    standing = scoring.standing
    best = max(scores, key=lambda score: standing.sign * score)
    if scoring.best_always_wins and any(wins and score != best for wins, score in zip(marked, scores, strict=True)):
        raise Unusable(Cause.WINNER, f"the marked winner does not have the best {standing.name}.")
    if any(marked):
        return marked
    if standing.sign < 0 and best != 0:
        raise Unusable(Cause.WINNER, f"nobody has 0 {standing.name}, and no winner is marked.")
    return [score == best for score in scores]
