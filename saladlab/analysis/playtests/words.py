"""What is said of a table's plays."""

from collections.abc import Sequence

from saladlab.analysis.answer import Words
from saladlab.analysis.entries import by_players
from saladlab.analysis.playtests import nearest_bot as likeness
from saladlab.analysis.playtests.differences import DIFFERS, TOO_FEW, MeanStanding, PlaysVerdict, SeatWins
from saladlab.analysis.playtests.nearest_bot import Resemblance
from saladlab.analysis.playtests.pace import Pace
from saladlab.analysis.playtests.results import Playtests
from saladlab.analysis.playtests.tables import MOST_PRINTED_ROWS
from saladlab.analysis.playtests.usage import Usage, causes_text
from saladlab.words import counted, listing, percent, player_counts

MOST_PLAYS = 10_000  # that any table could add
CLEARLY_NEAREST = 0.5  # of the next bot's distance


def headline(usage: Usage, seats: Sequence[SeatWins], means: Sequence[MeanStanding], standing_name: str) -> str:
    plays = counted(sum(used.plays for used in usage.used), "play")
    subjects: dict[str, Sequence[SeatWins | MeanStanding]] = {"wins by seat": seats, standing_name: means}
    tested = [name for name, rows in subjects.items() if any(row.judgement.verdict != TOO_FEW for row in rows)]
    apart = {name: {row.players for row in rows if row.judgement.verdict == DIFFERS} for name, rows in subjects.items()}
    if found := [f"{name} with {player_counts(counts)}" for name, counts in apart.items() if counts]:
        return f"In {plays}, your table is unlike the simulation in {', and in '.join(found)}"
    if tested:
        return f"In {plays}, nothing beyond chance sets your table apart from the simulation in {listing(tested, 'or')}"
    return f"With {plays}, there are too few seats and scores to hold against the simulation"


def _conclusion(judgement: PlaysVerdict) -> str:
    if judgement.verdict == DIFFERS:
        return "That is more than chance would explain."
    if judgement.verdict == TOO_FEW:
        return "That is too few plays to judge."
    if judgement.more_plays is None or judgement.more_plays > MOST_PLAYS:
        return "That could be chance, and is too close for any table to tell."
    more_plays = counted(judgement.more_plays, "more play")
    return f"That could be chance; about {more_plays} would tell, if the difference is real."


def most_surprising_first(seat: SeatWins) -> tuple[float, float]:
    """Rounded, because the two seats of a duel are equally surprising."""
    distance = abs(seat.win_share.value - seat.simulated.value)
    return round(seat.judgement.p_value, 9), -round(distance, 9)


def seat_sentence(seats: Sequence[SeatWins]) -> str:
    seat = min(seats, key=most_surprising_first)
    return (
        f"{seat.players} players: seat {seat.seat} won {round(seat.wins, 2):,g} of {counted(seat.plays, 'play')} "
        f"({percent(seat.win_share.value, 0)}), against {percent(seat.simulated.value, 0)} in the simulation. "
        f"{_conclusion(seat.judgement)}"
    )


def mean_sentence(mean: MeanStanding, unit: str) -> str:
    return (
        f"{mean.players} players: your table ends with {mean.mean.value:.1f} {unit} a player, "
        f"against {mean.simulated_mean:.1f} for the bots. {_conclusion(mean.judgement)}"
    )


def pace_sentence(pace: Pace) -> str:
    return (
        f"{pace.players} players: a typical play takes {pace.minutes:.0f} minutes. At the bots' {pace.turns:.0f} "
        f"turns, that is {pace.minutes_per_turn.value:.2f} minutes a turn ({pace.seconds_per_turn:.0f} seconds)."
    )


def resemblance_sentence(bots: Sequence[Resemblance]) -> str:
    fitting = [each.bot for each in bots if each.verdict != likeness.RULED_OUT]
    unlike = [each.bot for each in bots if each.verdict == likeness.RULED_OUT]
    if len(fitting) == 1:
        return f"Your table's scores resemble the {fitting[0]} bot's, and no other's."
    if not unlike:
        return f"These scores cannot tell {listing(fitting)} apart: they fit all three bots."
    if fitting:
        return f"Your table's scores are unlike the {unlike[0]} bot's, but cannot tell {listing(fitting)} apart."
    nearest, second, *_ = sorted(bots, key=lambda each: each.distance)
    aside = f", though nearest to {nearest.bot}" if nearest.distance < CLEARLY_NEAREST * second.distance else ""
    return (
        f"Your table's scores are unlike all three bots'{aside}. "
        "Check that the simulation has your table's rules, such as --preset and --rule rounds."
    )


def usage_sentences(usage: Usage) -> list[str]:
    parts = {
        "every seat": sum(used.with_seats for used in usage.used),
        "only the starter": sum(used.with_starter_only for used in usage.used),
        "scores": sum(used.with_scores for used in usage.used),
        "a duration": sum(used.with_minutes for used in usage.used),
    }
    plays = counted(sum(used.plays for used in usage.used), "play")
    sentences = [f"Used {plays}: {listing(f'{count:,} with {what}' for what, count in parts.items() if count)}."]
    if left_out := sum(each.plays for each in usage.left_out):
        sentences.append(f"Left out {counted(left_out, 'play')}: {causes_text(usage.left_out)}.")
    return sentences


def _summary(found: Playtests) -> str:
    return f"{headline(found.usage, found.seats, found.means, found.standing.name)}."


def playtests_words(found: Playtests) -> Words:
    usage, standing = found.usage, found.standing
    findings = [_summary(found)]
    findings += usage_sentences(usage)
    if not found.seats:
        findings.append("No play shows who went first, so there is no verdict on seats. Row order is not seat order.")
    seats = by_players(found.seats)
    for players in usage.plays:
        if players in seats:
            findings.append(seat_sentence(seats[players]))
        findings += [mean_sentence(mean, standing.unit) for mean in found.means if mean.players == players]
        findings += [pace_sentence(each) for each in found.paces if each.players == players]
    if found.bots:
        findings.append(resemblance_sentence(found.bots))
    return Words(findings, legend=_legend(found), cautions=usage.remarks)


def _legend(found: Playtests) -> list[str]:
    usage = found.usage
    notes = list(usage.first_plays)
    notes += [f"The columns are taken to be as in {option}." for option in usage.guessed_columns]
    if any(0 < win < 1 for own in usage.plays.values() for one in own if one.seats_known for win in one.wins or ()):
        notes.append("Tied plays with no single marked winner count as shared wins.")
    if found.means and found.why_no_bots:
        notes.append(found.why_no_bots)
    if found.paces:
        notes.append("The pace includes any setting up that was timed. `length` takes it as --seconds-per-turn.")
    if len(usage.skipped) > MOST_PRINTED_ROWS:
        notes.append("Everything left out is listed in the table `skipped`, which --json and --out give.")
    return notes
