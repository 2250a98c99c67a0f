"""The default answer on a table's plays."""

from saladlab.analysis.playtests import nearest_bot
from saladlab.analysis.playtests.charts import playtests_plots
from saladlab.analysis.playtests.differences import DIFFERS, TOO_FEW, MeanStanding, SeatWins
from saladlab.analysis.playtests.results import Playtests, any_differs
from saladlab.analysis.playtests.words import MOST_PLAYS, most_surprising_first
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.words import counted


def _judged(found: Playtests) -> list[SeatWins | MeanStanding]:
    """The most surprising seat, and the most surprising mean score."""
    means = [mean for mean in found.means if mean.judgement.verdict != TOO_FEW]
    return [
        *sorted(found.seats, key=most_surprising_first)[:1],
        *sorted(means, key=lambda mean: mean.judgement.adjusted_p_value)[:1],
    ]


def _claim(found: Playtests) -> str:
    seats, means = any_differs(found.seats), any_differs(found.means)
    if seats or means:
        differs = {"which seat wins": seats, f"its {found.standing.name}": means}
        subjects = [subject for subject in differs if differs[subject]]
        return f"Your table is unlike the simulation in {' and in '.join(subjects)}."
    if _judged(found):
        return "Nothing beyond chance sets your table apart from the simulation."
    return "Your log has too few seats and scores to hold against the simulation."


def _proof(row: SeatWins | MeanStanding, unit: str) -> str:
    table = f"With {speech.table_sizes([row.players])}"
    if isinstance(row, MeanStanding):
        digits = 0 if abs(row.mean.value - row.simulated_mean) >= 2 else 1
        yours, theirs = (f"{mean:.{digits}f}" for mean in (row.mean.value, row.simulated_mean))
        return f"{table}, you end with {yours} {unit} each, and the bots with {theirs}."
    return (
        f"{table}, {speech.seat_name(row.seat, row.players)} won {round(row.wins, 1):,g} of your "
        f"{counted(row.plays, 'play')}, where the bots would win about {speech.whole(row.simulated.value * row.plays)}."
    )


def _asides(found: Playtests) -> list[Point]:
    sentences = [
        f"Your scores look like those of {speech.players_like(each.bot)}."
        for each in found.bots
        if each.verdict == nearest_bot.RESEMBLES
    ]
    if found.bots and all(each.verdict == nearest_bot.RULED_OUT for each in found.bots):
        sentences.append("Your scores are unlike those of casual, careful and expert bots alike.")
    if found.paces:
        minutes = speech.whole([pace.minutes for pace in found.paces], "minute")
        seconds = speech.whole([pace.seconds_per_turn for pace in found.paces], "second")
        sentences.append(f"A play takes you {minutes}, or {seconds} a turn.")
    if not found.seats:
        sentences.append("No play shows who went first, so seats were not compared. If a column does, see --columns.")
    return list(map(Point, sentences))


def _certainty(found: Playtests) -> str:
    used = f"This rests on {counted(sum(each.plays for each in found.usage.used), 'play')} of yours"
    left_out = sum(each.plays for each in found.usage.left_out)
    sentences = [f"{used}, with {left_out:,} more left out (--details says why)." if left_out else f"{used}."]
    if found.seats:
        best_known = min(seat.win_share.half_width for seat in found.seats)
        sentences.append(f"They give a seat's wins to within {speech.in_100(best_known)}, at best.")
    return " ".join(sentences)


def _next_step(found: Playtests) -> str:
    if any_differs(found.seats) or any_differs(found.means):
        return "Check that the simulation has your table's rules (--preset, --rule). If it has, trust your table."
    needed = [more for row in _judged(found) if (more := row.judgement.more_plays) and more <= MOST_PLAYS]
    if needed:
        return f"Keep logging: about {counted(min(needed), 'more play')} would show whether the difference is real."
    return "Keep logging your plays, with the scores and who went first."


def playtests_summary(found: Playtests) -> Summary:
    """With the chart of the scores if only they differ."""
    rows, charts = _judged(found), playtests_plots(found)
    told = [row for row in rows if row.judgement.verdict == DIFFERS] or rows
    only_scores_differ = any_differs(found.means) and not any_differs(found.seats)
    return Summary(
        tested=found.usage.first_plays,
        points=[Point(_claim(found), [_proof(row, found.standing.unit) for row in told])],
        background=_asides(found),
        certainty=_certainty(found),
        next_step=_next_step(found),
        charts=charts[-1:] if only_scores_differ else charts[:1],
    )
