"""Handicaps in sentences."""

from collections.abc import Callable
from dataclasses import replace

from saladlab.analysis.answer import Words
from saladlab.analysis.handicap.measure import TOLERANCE
from saladlab.analysis.handicap.players import Company
from saladlab.analysis.handicap.record import StandIns
from saladlab.analysis.handicap.results import DOWN, Handicap, Handicaps, TableHandicaps
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.stats.fairness import EVEN, NEARLY_EVEN, UNEVEN
from saladlab.words import counted, percent

WINS_IN_A_TRIAL = 5  # what each player should win between looks at the handicap
TELLS_LITTLE = 0.25  # the width of a record's range


def _order(handicap: Handicap) -> str:
    """Its words, to stand inside a sentence."""
    return handicap.words[0].lower() + handicap.words[1:-1]


def _wins(table: TableHandicaps, handicap: Handicap, then: str = "") -> str:
    """'the weaker player wins 48 games in 100'. Where the others differ, everyone's span."""
    who, shares = table.company.name(0), [handicap.win_share.value]
    if len(table.company.levels) > 2:
        who, shares = "each player", [share.value for share in handicap.balance.shares.values()]
    return " ".join(filter(None, [who, then, "wins", speech.in_100(shares)]))


def headline(table: TableHandicaps) -> str:
    best = table.best
    if best.rules:
        return _order(best) if best.grade != UNEVEN else f"the nearest to an even game: {_order(best)}"
    if table.is_needed:
        return "no handicap that was tried makes the game more even"
    return "no handicap is needed" if best.grade == EVEN else "these games show no need for a handicap"


def _proof(table: TableHandicaps) -> list[str]:
    best, weakest = table.best, table.company.name(0)
    if not best.rules:
        return [speech.sentence(f"without one, {_wins(table, best)}")]
    grade = {EVEN: "That is even", NEARLY_EVEN: "That is nearly even"}.get(best.grade)
    after = f"{grade}: {_wins(table, best)}" if grade else _wins(table, best, "then")
    before = f"without it, {weakest} wins {speech.in_100(best.before, '')}"
    return [speech.sentence(f"{after}, if you take turns to start"), speech.sentence(before)]


def _at_count(table: TableHandicaps) -> str:
    claim = f"with {speech.table_sizes([table.company.players])}, {headline(table)}"
    return f"{speech.sentence(claim)} {_proof(table)[0]}"


def _other_kind(table: TableHandicaps, offer: Handicap) -> str:
    opening = f"Or {_order(offer)}." if table.best.rules else f"Tried: {speech.quoted(_order(offer))}."
    return f"{opening} {speech.sentence(_wins(table, offer, 'then'))}"


def _step(table: TableHandicaps, step: Handicap) -> Point:
    weakest = table.company.name(0)
    when = f"Step down, once {weakest} improves" if step.step == DOWN else "Step up, if it is not enough"
    return Point(f"{when}: {speech.quoted(_order(step))}.")


def _roles(company: Company, describe: Callable[[str], str]) -> str:
    """'Stronger: careful. Weaker: casual.' `describe` is given each level's bot."""
    roles = [f"{company.rank(level)}: {describe(bot)}" for level, bot in enumerate(company.levels)]
    return " ".join(map(speech.sentence, reversed(roles)))


def _who_is_who(table: TableHandicaps, stand_ins: StandIns | None) -> list[str]:
    if not stand_ins:
        return [_roles(table.company, speech.skill_name)] if table.without.balance.least_gap else []

    def wins_of(name: str) -> str:
        pairs = zip(stand_ins.record.wins, stand_ins.bots, strict=True)
        return speech.whole([wins for wins, bot in pairs if bot.name == name], "win")

    fitted = f"Played by bots whose strengths are fitted to your record, {speech.quoted(str(stand_ins.record))}."
    return [fitted, _roles(table.company, wins_of)] if table.company.players > 2 and table.best.rules else [fitted]


def _record_doubt(stand_ins: StandIns) -> str:
    record, share = stand_ins.record, stand_ins.record.weakest_share
    games = f"{speech.number_word(record.games)} game{'s' if record.games > 1 else ''}"
    little = f"{games} {'tell' if record.games > 1 else 'tells'} little"
    opening = f"{little}:" if share.high - share.low > TELLS_LITTLE else f"going by {games},"
    told = f"{opening} in the long run, whoever is behind might win {speech.in_100([share.low, share.high])}"
    could_be_luck = share.high >= 1 / len(record.wins) and len(set(record.wins)) > 1
    return speech.sentence(told) + (" Equal players could have that record by luck." if could_be_luck else "")


def _certainty(found: Handicaps) -> str:
    shown = [offer for table in found.tables for offer in (table.without, *table.offers)]
    widths = [share.half_width for offer in shown for share in offer.balance.shares.values()]
    sure = speech.sure_within(widths, "The bots' win rates")
    return f"{_record_doubt(found.stand_ins)} {sure}" if found.stand_ins else f"{sure} People will differ."


def _next_step(table: TableHandicaps, has_record: bool) -> str:
    if not table.steps:
        asking = (
            "ask again with the longer record" if has_record else "ask again with your own wins, as in --record 8-2"
        )
        return f"Play as usual, taking turns to start, and {asking}."
    games = counted(WINS_IN_A_TRIAL * table.company.players, "game")
    down = f"Look again after {games}: step down if {table.company.name(0)} has won {WINS_IN_A_TRIAL + 2} or more"
    return f"{down}, and up if {WINS_IN_A_TRIAL - 2} or fewer." if len(table.steps) > 1 else f"{down}."


def handicap_summary(found: Handicaps) -> Summary:
    first, *others = found.tables
    summary = Summary(
        points=[Point(speech.sentence(headline(first)), _proof(first))],
        tested=_who_is_who(first, found.stand_ins),
        items=[_other_kind(first, offer) for offer in first.alternatives],
        background=[_step(first, step) for step in first.steps],
        background_heading="Later",
        certainty=_certainty(found),
        next_step=_next_step(first, bool(found.stand_ins)),
        bots=[] if found.stand_ins else None,
    )
    if not others:
        return summary
    helped = [table.company.players for table in found.tables if table.best.rules]
    claim = f"a handicap helps with {speech.table_sizes(helped)}" if helped else "play without a handicap"
    return replace(
        summary,
        points=[Point(speech.sentence(claim))],
        items=[_at_count(table) for table in found.tables],
        background=[],
        next_step="For other kinds and a step either way, add --details." if helped else summary.next_step,
    )


def _finding(table: TableHandicaps, handicap: Handicap) -> str:
    share, step = handicap.win_share, f"a step {handicap.step}" if handicap.step else ""
    wins = f"{table.company.name(0)} wins {percent(share.value)} ({percent(share.low)} to {percent(share.high)})"
    opening = ", ".join(filter(None, [f"{handicap.players} players", step]))
    return f"{opening}: {_order(handicap)}. {speech.sentence(wins)}"


def handicap_words(found: Handicaps) -> Words:
    findings: list[str] = []
    for table in found.tables:
        shown = [*table.offers, *table.steps, table.without]
        findings += dict.fromkeys(_finding(table, handicap) for handicap in shown)
    legend = (
        "Figures are from fresh deals, each played in every seating, and their ranges hold together. "
        f"Even means that every player is surely within {percent(TOLERANCE, 0)} of an equal share."
    )
    cautions = []
    if found.stand_ins and found.stand_ins.falls_short:
        cautions.append(
            "No bots are as far apart as that record, not even the best and one that plays at random. "
            "Luck probably had a part in it, so this answer is for that smaller difference."
        )
    return Words(findings, [legend], cautions)
