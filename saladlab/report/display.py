"""How each table is shown to a person. The terminal, the page and Markdown share this."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from saladlab.analysis.answer import Answer, Row
from saladlab.analysis.questions.length import turns_text
from saladlab.analysis.wording.changes import metric_name
from saladlab.words import printable


@dataclass(frozen=True)
class Style:
    number: Callable[[float], str]
    unit: str = ""


SHARE = Style(lambda value: f"{100 * value:.1f}", "%")
GAP = Style(lambda value: f"{100 * value:.1f}", " pp")
SHARE_CHANGE = Style(lambda value: f"{100 * value:+z.1f}", " pp")
AMOUNT = Style(lambda value: f"{value:z.1f}")
CHANGE = Style(lambda value: f"{value:+z.1f}")
FINE = Style(lambda value: f"{value:z.2f}")
FINE_CHANGE = Style(lambda value: f"{value:+z.2f}")
TURNS = Style(turns_text)
ROUNDS = Style(lambda value: turns_text(value, 1))
COUNT = Style(lambda value: f"{value:,.0f}")
PLAIN = Style(lambda value: f"{value:.12g}")

# Headings and styles by column. A name ending in ± in `TABLES` is followed by its 95% range.
COLUMNS: dict[str, tuple[str, Style]] = {
    "win_share": ("Win share", SHARE), "check_win_share": ("Second bot", SHARE), "simulated": ("Simulated", SHARE),
    "gap": ("Seat gap", GAP), "gap_before": ("Gap before", GAP), "noise_floor": ("Gap by luck", GAP),
    "first_seat": ("Seat 1 wins", SHARE), "tie_break": ("Tie-break", SHARE), "unfinished": ("Unfinished", SHARE),
    "games": ("Games", COUNT), "games_needed": ("Games needed", COUNT), "more_plays": ("More plays", COUNT),
    "turns": ("Turns", AMOUNT), "score": ("Score", AMOUNT), "cards_left": ("Cards left", AMOUNT),
    "mean": ("Mean", AMOUNT), "simulated_mean": ("Simulated", AMOUNT), "median": ("Median", TURNS),
    "p10": ("10%", TURNS), "p90": ("90%", TURNS), "p99": ("99%", TURNS), "median_rounds": ("Rounds", ROUNDS),
    "median_minutes": ("Minutes", TURNS), "no_choice": ("No choice", SHARE),
    "win_change": ("Win change", SHARE_CHANGE), "pick_rate": ("Picked*", SHARE), "points": ("Points*", AMOUNT),
    "win_when_held": ("Wins when held*", SHARE), "leader_wins": ("Leader wins", SHARE),
    "still_playing": ("Still playing", SHARE), "halfway_leader_wins": ("Halfway leader wins", SHARE),
    "comebacks": ("Comebacks", SHARE), "margin": ("Mean margin", AMOUNT), "lead_changes": ("Lead changes", AMOUNT),
    "variance_saved": ("Variance saved", Style(AMOUNT.number, "x")), "rating": ("Rating", FINE_CHANGE),
    "share": ("Share of their wins", SHARE), "odds": ("Odds", FINE), "p_value": ("Chance (p)", FINE),
    "change": ("Change", Style(lambda value: f"{value:+.0f}")), "win": ("Win", Style(lambda value: f"{value:.2g}")),
    "help": ("Meaning", PLAIN), "old_text": ("Was", PLAIN), "new_text": ("Becomes", PLAIN),
}  # fmt: skip
_VALUED = "value± flag check win_change pick_rate points win_when_held"
# Each table's title and columns. The rest of the tables and columns are in the CSV files and --json.
TABLES = {
    "summary": ("Games and their length in turns", "players games mean median unfinished verdict gap±"),
    "verdicts": ("Verdicts", "players verdict check gap± noise_floor tie_break unfinished games_needed"),
    "seats": ("Win share by seat", "players seat win_share± check_win_share turns score cards_left"),
    "length": ("Length in turns", "players mean± median p90 p99 median_rounds median_minutes unfinished no_choice"),
    "longest": ("The longest games, to watch with saladlab replay", "players game turns"),
    "playtests": ("Wins by seat", "players seat plays wins win_share± simulated verdict more_plays"),
    "scores": (
        "At the end",
        "position players seat score plays mean± p10 median p90 simulated_mean verdict more_plays",
    ),
    "overall_families": ("Families (* descriptive)", f"family {_VALUED}"),
    "overall": ("Cards (* descriptive)", f"card text {_VALUED}"),
    "cards": ("Cards by player count (* descriptive)", f"players card text {_VALUED}"),
    "drama": ("Drama", "players halfway_leader_wins± comebacks margin lead_changes"),
    "leader": ("The leader after each round", "players round leader_wins± still_playing"),
    "differences": ("What changed", "players variant metric baseline value difference± variance_saved check"),
    "sweep": ("Every cell", "players verdict gap± first_seat median p90 unfinished card_value±"),
    "best": ("The best fix found", "players rule value gap_before gap± verdict check median"),
    "before_after": ("Win share by seat", "players seat before after±"),
    "edits": ("Edits, and their cards' mean value", "edit cards change old_text new_text before after"),
    "card_values": ("Every card's value", "card old_text new_text before after±"),
    "bots": ("Ratings", "players bot win_share± rating±"),
    "matchups": ("Matchups", "players bot rival share±"),
    "skill": ("One bot at a table of weaker ones", "players bot against win_share odds± games"),
    "skipped": ("Skipped rows", "row play reason"),
    "results": ("Results", "record seat score win"),
    "card_scores": ("Card by card", "position seat card text points"),
    "rules": ("House rules", "rule value values help"),
    "deck": ("Cards by family", "family cards"),
}
MOST_LEADING_FINDINGS = 6
DETAIL = ("cards", "leader", "card_values", "matchups")  # too long for the terminal unless asked for


@dataclass(frozen=True)
class Cell:
    text: str
    number: float | None = None  # what it sorts by


@dataclass(frozen=True)
class Shown:
    name: str
    title: str
    headings: list[str]
    numeric: list[bool]
    rows: list[list[Cell]]


def _style(answer: Answer, table: str, column: str, row: Row) -> Style:
    """Some columns take their unit from the game or the row."""
    if table == "differences" and column in ("baseline", "value", "difference"):
        share, amount = (SHARE_CHANGE, FINE_CHANGE) if column == "difference" else (SHARE, FINE)
        if row["metric"] == "gap" and column != "difference":
            return GAP
        return share if row["unit"] == "share" else amount
    if table == "before_after" and column in ("before", "after"):
        return SHARE
    if column in ("value", "card_value", "before", "after"):
        return CHANGE if answer.scenario.game.valuing.by_margin else SHARE_CHANGE
    return (
        PLAIN
        if type(row[column]) is int and column in ("score", "turns", "points")
        else COLUMNS.get(column, ("", PLAIN))[1]
    )


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _cell(value: Any, style: Style) -> Cell:
    if isinstance(value, str) or _is_missing(value):
        return Cell(printable(value) if isinstance(value, str) else "")
    return Cell(style.number(value) + style.unit, min(float(value), 1e300))


def _range(row: Row, column: str, style: Style) -> Cell:
    low, high = (row.get(f"{column}_{end}", row.get(end)) for end in ("low", "high"))
    if low is None or high is None or math.isnan(low + high):
        return Cell("")
    return Cell(f"{style.number(low)} to {style.number(high)}", float(low))


def _heading(column: str, has_footnote: bool) -> str:
    heading = COLUMNS[column][0] if column in COLUMNS else column.replace("_", " ").capitalize()
    return heading if has_footnote else heading.removesuffix("*")


def show(answer: Answer, table: str) -> Shown:
    title, listed = TABLES[table]
    rows = answer.rows[table]
    headings: list[str] = []
    columns: list[list[Cell]] = []
    axes = answer.details.get("axes", [])
    for entry in [*axes, *listed.split()]:
        name = entry if entry in axes else entry.removesuffix("±")
        if name not in rows[0] or (name == "win_change" and not answer.scenario.game.valuing.by_margin):
            continue
        styles = [PLAIN if name in axes else _style(answer, table, name, row) for row in rows]
        values = [metric_name(row[name]) if name == "metric" else row[name] for row in rows]
        cells = [_cell(value, style) for value, style in zip(values, styles, strict=True)]
        if not any(cell.text for cell in cells):
            continue
        headings.append(printable(name) if name in axes else _heading(name, "* descriptive" in title))
        columns.append(cells)
        if entry != name:
            headings.append("95% range")
            columns.append([_range(row, name, style) for row, style in zip(rows, styles, strict=True)])
    numeric = [any(cell.number is not None for cell in cells) for cells in columns]
    cells_by_row = [list(row) for row in zip(*columns, strict=True)]
    if table in ("overall", "overall_families"):
        cells_by_row.sort(key=lambda row: -(row[headings.index("Value")].number or 0) if "Value" in headings else 0)
    return Shown(table, title, headings, numeric, cells_by_row)


def shown_tables(answer: Answer, detail: bool = True) -> list[Shown]:
    names = [name for name in TABLES if answer.rows.get(name) and (detail or name not in DETAIL)]
    return [show(answer, name) for name in names if name != "cards" or len(answer.games) > 1]


def name_prefix(answer: Answer, answers: Sequence[Answer]) -> str:
    """Tables and charts are told apart by game only where there are several."""
    return f"{answer.scenario.game.name}-" * (len({each.scenario.game for each in answers}) > 1)


def leading_findings(answers: Sequence[Answer]) -> list[str]:
    """What stands at the top of a report."""
    findings = []
    for answer in answers:
        game = f"{answer.scenario.game.title}: " * bool(name_prefix(answer, answers))
        findings += [game + finding for finding in answer.highlights[:MOST_LEADING_FINDINGS] or answer.findings[:1]]
    return findings
