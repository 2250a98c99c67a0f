"""Every figure in the README and the studies' page is the one in its table."""

import re

import pandas as pd
import pytest
from support import ROOT


def table(study, name, **cells):
    rows = pd.read_csv(ROOT / "reports" / f"study-{study}" / "tables" / f"{name}.csv")
    for column, value in cells.items():
        rows = rows[rows[column] == value]
    assert len(rows)
    return rows


def row(study, name, **cells):
    (only,) = table(study, name, **cells).itertuples()
    return only


def span(values, style):
    return f"{values.min():{style}} to {values.max():{style}}"


def cells(values, style=""):
    return " | ".join(f"{value:{style}}" for value in values)


def first_seat_of_two():
    return row("point-salad-seats", "before_after", players=2, seat=1).before


def point_salad_seats():
    best, six = table("point-salad-seats", "best"), table("point-salad-seats", "before_after", players=6).before
    assert set(best.verdict) == {"fair"}
    experts = 0.5 + row("point-salad-seats", "best", players=2).check_gap_before
    yield f"wins {first_seat_of_two():.0%} of two-player games between planners, and {experts:.0%} between experts"
    yield f"With six planners it wins {six.iloc[0] / six.iloc[-1]:.1f} times"
    yield f"Players | {cells(best.players)} |"
    yield f"Bonus by seat | {cells(best.value)} |"
    yield f"planners, in percentage points | {cells(100 * best.gap, '.1f')} |"
    yield f"For experts | {cells(100 * best.check_gap, '.1f')} |"
    yield f"uncertain by up to {100 * (best.check_gap_high - best.check_gap).max():.1f} points"


def greek_salad_seats():
    first = table("greek-salad-seats", "fixes", rank=1, grade="even")
    alone = table("greek-salad-seats", "fixes", rules="equal_turns=true")
    assert first.players.tolist() == [3, 4, 5, 6]
    assert (first.rules == "equal_turns=true tie_break=biggest-card").all()
    yield f"the worst seat is {span(100 * table('greek-salad-seats', 'present').gap, '.1f')} percentage points"
    yield f"leaves a gap of {span(100 * first.gap, '.1f')} points"
    yield f"makes games {span(first.length_ratio - 1, '.0%')} longer"
    yield f"{span(first.shared_wins, '.0%')} of wins are shared, and {span(alone.shared_wins, '.0%')} without"


def cards():
    patterns = table("point-salad-cards", "overall_patterns")
    worst, *_, best = patterns.sort_values("value").itertuples()
    flagged = patterns.dropna(subset="flag")
    turned = row("point-salad-cards", "reversals", pattern="most total = 10", strong_players=2, weak_players=6)
    assert best.check_value == patterns.check_value.max()
    assert "differs" not in set(flagged.conclusion)
    yield f"best card to start with is `{best.pattern}`, worth {best.value:+.1f} points"
    yield f"and {best.check_value:+.1f} for the expert"
    yield f"planner is `{worst.pattern}`, at {worst.value:+.1f}; for the expert it is only {worst.check_value:+.1f}"
    yield f"Of {len(flagged)} kinds of card that stand out, the expert confirms {sum(flagged.conclusion == 'holds')}"
    yield f"`{turned.pattern}` is {turned.strong_value:+.1f} with two players and {turned.weak_value:+.1f} with six"


def strategy():
    cost = table("point-salad-strategy", "habits", players=4, finding="costly").set_index("habit").cost
    worth = table("point-salad-strategy", "timing", players=4, pattern="A + B + C = 8").set_index("phase").value
    clash = row("point-salad-strategy", "overlaps", players=4, overlap="opposed", finding="clashes")
    yield f"three point cards costs {cost['Stop at 3 point cards']:.1f} points"
    yield f"first four turns costs {cost['Take point cards on your first 4 turns']:.1f}"
    yield f"next player costs {cost['Take the vegetables that would score most for the next player']:.1f}"
    yield f"`A + B + C = 8` is worth {worth['early']:+.1f} early and {worth['late']:+.1f} late"
    yield f"disagree on a vegetable lose {-clash.synergy:.1f} points"


def flip():
    scores = table("printed-flip", "differences", variant="flip alone", metric="score").difference
    gap = 100 * table("printed-flip", "differences", players=2, metric="gap").set_index("variant").difference
    yield f"scores by {span(scores, '.1f')} points"
    yield f"widens the gap by {gap['flip alone']:.1f} percentage points, or by {gap['printed rules']:.1f} with"


def stalling():
    unfinished = table("stalling-rules", "differences", metric="unfinished").set_index(["variant", "players"])
    two, six = unfinished.loc["step 3", 2], unfinished.loc["step 3", 6]
    longer = table("stalling-rules", "differences", variant="step 2", metric="length")
    stranded = unfinished.value[["no reshuffle", "draw 3, no reshuffle"]]
    assert unfinished.value["step 2"].max() < 0.001
    yield f"{two.value:.0%} of two-player games and {six.value:.0%} of six-player games"
    yield f"{100 * two.check_difference:.0f} and {100 * six.check_difference:.0f} percentage points more"
    yield f"makes games {span(longer.value / longer.baseline, '.1f')} times as long"
    yield f"strands at most {stranded.max():.1%} of games"


def specials():
    rows = {
        name: table("greek-salad-specials", "differences", players=4, metric=name)
        for name in ("length", "gap", "skill")
    }
    for name, scale, style in (("length", 1, ".1f"), ("gap", 100, ".1f"), ("skill", 1, ".2f")):
        yield f"| {cells([scale * value for value in (rows[name].baseline.iloc[0], *rows[name].value)], style)} |"
    yield f"| None | {cells(f'`{name}`' for name in rows['gap'].variant[:-1])} | Taverna |"
    assert set(rows["gap"].query("finding == 'changed'").variant) == {"swap hands", "Taverna"}
    assert (rows["skill"].difference < 0).all()
    gap, skill = ((rows[name].high - rows[name].low).max() / 2 for name in ("gap", "skill"))
    yield f"up to {100 * gap:.1f} points and {skill:.2f}"


def headlines():
    benchmarks = (ROOT / "docs" / "benchmarks.md").read_text(encoding="utf-8")

    def share(bot, rival):
        return float(re.search(rf"\| point-salad \| `{bot}` against `{rival}` \| 2: ([\d.]+)%", benchmarks)[1])

    bonus = row("point-salad-seats", "best", players=2, verdict="fair").value.removeprefix("0,")
    yield f"beats a greedy one in {share('planner', 'greedy'):.0f}% of games"
    yield f"beats it in {share('expert', 'planner'):.0f}%"
    yield f"seat 1 wins {first_seat_of_two():.0%}, and that {bonus} points for seat 2"


PAGES = {
    "README.md": [headlines],
    "reports/README.md": [point_salad_seats, greek_salad_seats, cards, strategy, flip, stalling, specials],
}


@pytest.mark.parametrize("page", PAGES)
def test_each_figure_is_its_tables_and_none_is_unchecked(page):
    text = " ".join((ROOT / page).read_text(encoding="utf-8").split())
    for study in PAGES[page]:
        for claim in study():
            assert claim in text
            text = text.replace(claim, "")
    prose = re.sub(r"```.*?```|<img .*?>|`.*?`|\]\(.*?\)|[Ss]eat \d|Python [\d.]+", "", text)
    assert re.findall(r".{0,30}\d+.{0,30}", prose) == []
