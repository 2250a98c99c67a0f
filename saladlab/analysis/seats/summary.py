"""The default answer on seat order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from saladlab.analysis.entries import by_players, grouped
from saladlab.analysis.measures.wins import games_to_settle
from saladlab.analysis.seats.results import SeatConsensus, SeatOrder, SeatVerdict
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, seat_state
from saladlab.analysis.wording.summary import Point
from saladlab.stats.conclusions import AHEAD, BEHIND, DIFFERS, HOLDS
from saladlab.stats.fairness import EVEN, UNEVEN
from saladlab.words import listing

BIG_EDGE = 0.2  # of an even share
FAR_BEHIND = 1.5  # times the best seat's lead over an even share
WORTH_TELLING = 0.01  # of games, unfinished
BY_SKILL = "by skill"  # a state, besides those of `seat_state`
WORST_FIRST = ("unfair", BY_SKILL, "slightly unfair", "undecided", "nearly even", "fair")
UNFAIR = ("unfair", "slightly unfair")


@dataclass(frozen=True)
class TableSeats:
    """What is said of the seats at one player count."""

    players: int
    state: str
    seat: int  # the one that is spoken of
    side: int  # AHEAD or BEHIND
    shares: Sequence[float]  # that seat's, with each bot, where that is known
    is_confirmed: bool = False  # the state is that of several bots together

    @property
    def is_big(self) -> bool:
        return all(abs(share * self.players - 1) >= BIG_EDGE for share in self.shares)


def tables_of(order: SeatOrder) -> list[TableSeats]:
    """The worst first, then the confirmed, the big and the fewest players, so that no figure is picked for its luck."""
    consensus = {each.players: each for each in order.consensus}
    own = [_with_first_bot(order, verdict) for verdict in order.verdicts if verdict.unfinished < 1]
    found = [_with_all_bots(table, consensus[table.players]) if consensus else table for table in own]

    def rank(table: TableSeats) -> tuple[int, bool, bool, int]:
        is_small = table.state in UNFAIR and not table.is_big
        return WORST_FIRST.index(table.state), not table.is_confirmed, is_small, table.players

    return sorted(found, key=rank)


def _with_first_bot(order: SeatOrder, verdict: SeatVerdict) -> TableSeats:
    """Told by the best seat, unless another is behind by much more."""
    seats, even = by_players(order.seats)[verdict.players], 1 / verdict.players
    best = max(seats, key=lambda seat: seat.win_share.value)
    worst = min(seats, key=lambda seat: seat.win_share.value)
    is_behind = even - worst.win_share.value > FAR_BEHIND * (best.win_share.value - even)
    told, side = (worst, BEHIND) if is_behind else (best, AHEAD)
    state = seat_state(verdict.verdict, verdict.grade)
    return TableSeats(verdict.players, state, told.seat, side, [told.win_share.value])


def _with_all_bots(table: TableSeats, found: SeatConsensus) -> TableSeats:
    """Where the other bots have settled nothing, the state is the first bot's alone."""
    shares = [share for share in found.sizes.values() if not math.isnan(share)]
    if found.conclusion == DIFFERS:
        return replace(table, state=BY_SKILL, seat=found.seat, shares=shares, is_confirmed=True)
    if found.conclusion != HOLDS:
        return replace(table, shares=shares) if found.seat == table.seat else table
    if found.side:
        state = "unfair" if found.grade == UNEVEN else "slightly unfair"
    else:
        state = "fair" if found.grade == EVEN else "nearly even"
    return TableSeats(table.players, state, found.seat, found.side, shares, is_confirmed=True)


def _alike(tables: Sequence[TableSeats]) -> list[TableSeats]:
    """Those that one claim covers: the worst, and any that agree with it."""

    def story(table: TableSeats) -> object:
        place = "last" if table.seat == table.players else table.seat
        return (place, table.side) if table.state in UNFAIR else table.state

    return [table for table in tables if story(table) == story(tables[0])]


def headline(order: SeatOrder) -> str:
    """Without a full stop."""
    tables = tables_of(order)
    if not tables:
        return f"{NO_GAME_FINISHED}, so nobody won"
    told = _alike(tables)
    counts = speech.where((table.players for table in told), (verdict.players for verdict in order.verdicts))
    lead = told[0]
    if lead.state == BY_SKILL:
        return f"How fair the seats are{counts} depends on the players' skill"
    if lead.state == "undecided":
        return f"These games are too few to tell whether the seats are even{counts}"
    claim = _effect(told) if lead.state in UNFAIR else f"The seats are {speech.SEAT_GRADES[lead.state]}"
    return claim + counts + _whose(order, told)


def _effect(told: Sequence[TableSeats]) -> str:
    lead = told[0]
    place = speech.seat_name(lead.seat, lead.players).split()[1]
    noun = "advantage" if lead.side == AHEAD else "handicap"
    if lead.state == "slightly unfair":
        return f"Going {place} is a small {noun}"
    if lead.is_big and 2 * sum(table.is_big for table in told) > len(told):
        return f"Going {place} is a big {noun}"
    return f"Going {place} is {'an' if lead.side == AHEAD else 'a'} {noun}"


def _whose(order: SeatOrder, told: Sequence[TableSeats]) -> str:
    if not order.check_bots:
        return ""
    if all(table.is_confirmed for table in told):
        return ", at every skill level" if len(told) < len(order.verdicts) else " at every skill level"
    if told[0].is_confirmed:
        return ""
    return f", at least among {speech.players_like(order.scenario.describe_bots())}"


def proof(order: SeatOrder) -> str:
    """The figure behind the headline, without a full stop."""
    lead = tables_of(order)[0]
    table = f"With {speech.table_sizes([lead.players])}"
    if lead.state == BY_SKILL:
        return f"{table}, {_by_skill(order, lead)}"
    if lead.state not in UNFAIR and (lead.is_confirmed or len(lead.shares) == 1):
        shares = [seat.win_share.value for seat in by_players(order.seats)[lead.players]]
        return f"{table}, each seat wins {speech.in_100([*shares, *lead.shares])}"
    even = "" if lead.players == 2 else f", where {100 / lead.players:.0f} would be even"
    return f"{table}, {speech.seat_name(lead.seat, lead.players)} wins {speech.in_100(lead.shares)}{even}"


def _by_skill(order: SeatOrder, lead: TableSeats) -> str:
    found = next(each for each in order.consensus if each.players == lead.players)
    bots = grouped(found.states, lambda bot: seat_state(*found.states[bot]))
    if len(bots) == 1 or set(bots) <= set(UNFAIR):
        return "the seats are uneven, but skill changes which seat is ahead"
    known = [state for state in WORST_FIRST if state in bots and state != "undecided"]
    ends = dict.fromkeys([known[0], known[-1]])
    return "they are " + listing(
        f"{speech.SEAT_GRADES[state]} for {speech.players_like(*bots[state])}" for state in ends
    )


def _the_rest(tables: Sequence[TableSeats]) -> str:
    told = _alike(tables)
    rest = [(table.players, table.state) for table in tables if table not in told]
    grades = speech.SEAT_GRADES | {BY_SKILL: "even or not, depending on skill,"}
    return f"The seats are {speech.states_by_table(rest, grades)}." if rest else ""


def seats_point(order: SeatOrder) -> Point:
    tables = tables_of(order)
    support = [f"{proof(order)}.", _the_rest(tables)] if tables else []
    return Point(f"{headline(order)}.", support)


def certainty(order: SeatOrder) -> str:
    """Of the figure that is told, with whatever is left open elsewhere."""
    tables = tables_of(order)
    if not tables:
        return ""
    lead = tables[0]
    shares = [seat.win_share for seat in order.seats]
    if len(lead.shares) > 1:
        shares += [row.win_share for row in order.first_seats if row.players == lead.players]
    games = [row.games for row in order.first_seats] or [verdict.games for verdict in order.verdicts]
    sentences = [speech.sure_within([share.half_width for share in shares], games=games)]
    if open_counts := [table.players for table in tables if order.check_bots and not table.is_confirmed]:
        others = speech.players_like(*order.check_bots)
        sentences.append(f"With {speech.table_sizes(open_counts)}, the seats of {others} need more games to judge.")
    if max(verdict.unfinished for verdict in order.verdicts) >= WORTH_TELLING:
        sentences.append("Only finished games count.")
    return " ".join([*sentences, speech.own_margin(order.margin)]).strip()


def next_step(order: SeatOrder) -> tuple[str, str]:
    """What to do, and the command for it if there is one."""
    scenario, tables = order.scenario, tables_of(order)
    if not tables:
        return "To see why games do not end", speech.next_command(scenario, "length")
    if tables[0].state in (*UNFAIR, BY_SKILL):
        return "To even out the seats", speech.next_command(scenario, "fix")
    if tables[0].state == "undecided":
        needed = max(games_to_settle(each.players, order.margin, each.games) for each in order.verdicts)
        return "To settle it", speech.next_command(scenario, "seats", "-n", str(needed))
    return "The seats need no fix.", ""
