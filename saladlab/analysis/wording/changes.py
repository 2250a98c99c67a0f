"""A comparison's differences in plain sentences."""

import math
from collections.abc import Sequence

from saladlab.analysis.answer import Row, grouped, points
from saladlab.words import listing, percent, player_counts, shorten

LEAST_SHARE = 0.01  # smaller changes get no sentence, however certain


def metric_name(metric: str) -> str:
    names = {
        "gap": "the seat gap",
        "length": "game length",
        "unfinished": "unfinished games",
        "margin": "the winning margin",
    }
    if metric.endswith("_share"):
        return f"seat {metric.split('_')[1]}'s win share"
    return names.get(metric, f"average {metric.replace('_', ' ')}")


def change_phrase(row: Row) -> str:
    if row["unit"] == "share":
        show = points if row["metric"] == "gap" else percent
        span = f"{show(row['baseline'])} to {show(row['value'])}"
    else:
        digits = 1 if abs(row["difference"]) >= 0.15 else 2
        span = f"{row['baseline']:.{digits}f} to {row['value']:.{digits}f} {row['unit']}"
    return f"{'raises' if row['difference'] > 0 else 'lowers'} {metric_name(row['metric'])} from {span}"


def _changes_in_words(rows: Sequence[Row]) -> str:
    """Seats that move alongside the one that moves most are told in brief."""
    seats = [row for row in rows if row["metric"].endswith("_share")]
    most = max(seats, key=_size, default=None)
    others = [
        f"seat {row['metric'].split('_')[1]} {points(row['difference'], True)}" for row in seats if row is not most
    ]
    told = [row for row in rows if row is most or row not in seats]
    marks = {row.get("check", "") for row in told}
    phrases = []
    for row in told:
        asides = [
            ", ".join(others) if row is most and row["players"] > 2 else "",
            row["check"] if len(marks) > 1 else "",
        ]
        phrases.append(change_phrase(row) + (f" ({'; '.join(filter(None, asides))})" if any(asides) else ""))
    shared_mark = marks.pop() if len(marks) == 1 else ""
    return listing(phrases) + f": {shared_mark}" * bool(shared_mark)


def _size(row: Row) -> float:
    """On one scale for all metrics: 1 pp of a share counts like 8% of the length, or 40% of a score."""
    if row["unit"] == "share":
        return round(abs(row["difference"]), 9)  # two seats' changes are equal
    return abs(row["difference"]) / max(abs(row["baseline"]), abs(row["value"])) / (8 if row["unit"] == "turns" else 40)


def largest_changes(rows: Sequence[Row]) -> list[str]:
    """Each variant's largest change that matters, largest first."""
    variants = grouped([row for row in rows if row["matters"]], "variant")
    largest = sorted((max(own, key=_size) for own in variants.values()), key=_size, reverse=True)
    return [f"With {row['players']} players, “{shorten(row['variant'])}” {change_phrase(row)}" for row in largest]


def _no_change_in_words(rows: Sequence[Row]) -> str:
    reach = max(row["high"] - row["difference"] for row in rows if row["metric"].endswith("_share"))
    if all(row["low"] == row["high"] == 0 for row in rows):
        return "changed nothing in these games"
    if reach <= 2 * LEAST_SHARE:
        return "makes no change that matters"
    known = "nothing is known of win shares" if math.isnan(reach) else f"win shares are known only to ±{points(reach)}"
    return f"shows no clear change, but {known}: play more games"


def sentences(rows: Sequence[Row]) -> list[str]:
    """One for each variant and player count, with the changes before the rest."""
    changed, unchanged = [], []
    for variant, own in grouped(rows, "variant").items():
        counts_by_text: dict[str, list[int]] = {}
        for players, group in grouped(own).items():
            if changes := [row for row in group if row["matters"]]:
                changed.append(f"{players} players: “{variant}” {_changes_in_words(changes)}.")
            else:
                counts_by_text.setdefault(_no_change_in_words(group), []).append(players)
        unchanged += [f"{player_counts(counts)}: “{variant}” {text}." for text, counts in counts_by_text.items()]
    headline = [f"{largest_changes(rows)[0]}. That is the largest change."] if len(changed) > 1 else []
    return [*headline, *changed, *unchanged]
