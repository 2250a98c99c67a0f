"""Figures, seats and bots as they are said aloud, for default answers and chart titles."""

import math
from collections.abc import Iterable, Mapping

from saladlab.analysis.entries import grouped
from saladlab.analysis.wording.phrases import roughly, seat_state
from saladlab.analysis.wording.settings import bot_in_words
from saladlab.paths import command_line
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import DEFAULT_MARGIN
from saladlab.words import counted, listing, span

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
SKILLS = {"casual": "casual", "planner": "careful", "expert": "expert"}  # by bot, weakest first
SEAT_GRADES = {
    "fair": "even",
    "nearly even": "nearly even",
    "slightly unfair": "a little uneven",
    "unfair": "uneven",
    "undecided": "in doubt",
}

Figures = float | Iterable[float]  # one, or several whose span is told


def _known(figures: Figures) -> list[float]:
    return [each for each in (figures if isinstance(figures, Iterable) else [figures]) if not math.isnan(each)]


def capital(text: str) -> str:
    """The rest keeps its case, since it may hold users' words."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """With a capital and a full stop."""
    return capital(text) + ("." if text and not text.rstrip("”").endswith((".", "?", "!")) else "")


def quoted(text: str) -> str:
    return f"“{text}”"


def whole(figures: Figures, noun: str = "") -> str:
    """'4 to 6 points' or '1 point'."""
    amount = span(_known(figures), lambda figure: f"{round(figure):,}") or "an unknown number of"
    return f"{amount} {noun}{'' if amount == '1' else 's'}" if noun else amount


def in_100(shares: Figures, noun: str = "game") -> str:
    """'62 to 66 games in 100'; with no noun, '62 to 66 in 100'. What is rare or nearly sure is not rounded away."""
    known = _known(shares)
    if known and 0 < max(known) < 0.005:
        return f"under {whole(1, noun)} in 100"
    if known and 0.995 <= min(known) < 1:
        return f"over {whole(99, noun)} in 100"
    return f"{whole([100 * share for share in known], noun)} in 100"


def number_word(number: int) -> str:
    return NUMBER_WORDS[number] if 0 <= number < len(NUMBER_WORDS) else f"{number:,}"


def table_sizes(counts: Iterable[int]) -> str:
    """'two players', 'five or six players' or 'two to six players'."""
    ordered = sorted(set(counts))
    if len(ordered) > 2 and ordered[-1] - ordered[0] == len(ordered) - 1:
        return f"{number_word(ordered[0])} to {number_word(ordered[-1])} players"
    return f"{listing(map(number_word, ordered), 'or')} players"


def where(some: Iterable[int], every: Iterable[int]) -> str:
    """' with two players', or nothing if it holds at every player count that was played."""
    counts = set(some)
    return "" if counts == set(every) else f" with {table_sizes(counts)}"


def seat_name(seat: int, players: int) -> str:
    """'the first player', 'the third player' or 'the last player'. Seats count from 1."""
    return f"the {'last' if seat == players > 2 else PLACES[seat - 1]} player"


def seat_grade(verdict: str, grade: str) -> str:
    """To follow 'the seats are'."""
    return SEAT_GRADES[seat_state(verdict, grade)]


def states_by_table(states: Iterable[tuple[int, str]], grades: Mapping[str, str] = SEAT_GRADES) -> str:
    """'even with two players and uneven with three or four', from player counts and their `seat_state`."""
    by_state = grouped(states, lambda pair: pair[1])
    first, *others = (f"{grades[state]} with {table_sizes(n for n, _ in own)}" for state, own in by_state.items())
    return listing([first, *(part.removesuffix(" players") for part in others)])


def skill_name(bot: str) -> str:
    """'careful' for the planner. A bot that stands for no kind of player keeps its name."""
    return SKILLS.get(bot) or bot_in_words(bot)


def _names(bots: Iterable[str]) -> list[str]:
    """Each once, and the usual ones weakest first. An entry may be a whole table, with commas between."""
    names = dict.fromkeys(name.strip() for table in bots for name in table.split(","))
    return [*(name for name in SKILLS if name in names), *(name for name in names if name not in SKILLS)]


def _kinds(bots: Iterable[str], noun: str) -> str:
    names = _names(bots)
    adjectives = [skill_name(name) for name in names if name.isalpha()]
    described = [
        f"the {words}" if (words := bot_in_words(name)) != name else name for name in names if not name.isalpha()
    ]
    return listing([*([f"{listing(adjectives)} {noun}"] if adjectives else []), *described])


def players_like(*bots: str) -> str:
    """'careful players', or 'casual and expert players'."""
    return _kinds(bots, "players")


def played_by(bots: Iterable[str]) -> str:
    """The one sentence that says that the players are bots."""
    names = _names(bots)
    kinds = _kinds(names, "bots")
    return kinds and (f"Played by {kinds}." if "bot" in kinds else f"Played by bots: {kinds}.")


def games_behind(games: Mapping[int, int] | Iterable[int]) -> str:
    """'about 75,000 games', in all."""
    total = sum(games.values() if isinstance(games, Mapping) else games)
    rounded = roughly(total, 2)
    return counted(total, "game") if total < 1000 or rounded == f"{total:,}" else f"about {rounded} games"


def sure_within(half_widths: Figures, what: str = "Win rates", games: Iterable[int] | None = None) -> str:
    """How sure we are of some shares: the widest of their ranges, rounded up, and the games behind them."""
    known = _known(half_widths)
    if not known:
        return "Too few games were finished to say."
    basis = "" if games is None else f", from {games_behind(games)} in all"
    return f"{what} are right to within {whole(max(1, math.ceil(100 * max(known))), 'game')} in 100{basis}."


def own_margin(margin: float) -> str:
    """What even seats are, if the user has changed that."""
    if margin == DEFAULT_MARGIN:
        return ""
    return f"Seats count as even within {100 * margin:g} in 100 of an equal share."


def next_command(scenario: Scenario, verb: str, *options: str) -> str:
    """The command that asks another question of the same game, at its own usual size."""
    return command_line(["saladlab", verb, scenario.source, *scenario.flags, *options])
