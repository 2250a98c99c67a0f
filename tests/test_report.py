"""Result folders, charts, and the page in a real browser."""

import re
import shlex
import shutil
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from matplotlib.figure import Figure
from support import AWKWARD, BOTH_GAMES, ROOT, files_in, write, write_awkward_scenario

import saladlab
from saladlab.report.charts import charts_for
from saladlab.report.figure import styled


@pytest.mark.parametrize("game", BOTH_GAMES)
@pytest.mark.slow
def test_the_report_has_its_parts_names_its_basis_and_can_be_made_again(cli, game):
    output = cli(f"report {game} -p 2,3 -n 400 --seed 5 --bots greedy --check-with casual").stdout
    folder = Path("reports") / game
    page, summary = ((folder / name).read_text(encoding="utf-8") for name in ("index.html", "summary.md"))
    assert str(folder / "index.html") in output
    assert re.findall('<section id="(.+?)"', page) == ["seats", "length", "scores", "cards", "drama"]
    assert all(words in page for words in ("<dd>greedy</dd>", "<dd>5</dd>", "descriptive"))
    charts = {path.stem for path in folder.glob("charts/*")}
    assert all((folder / f"charts/{name}.{kind}").stat().st_size for name in charts for kind in ("png", "svg", "csv"))
    for text in (output, page, summary, *(path.read_text(encoding="utf-8") for path in folder.glob("charts/*.svg"))):
        assert ("stand-in" in text) == (game == "greek-salad")
    assert all((folder / link).exists() for link in re.findall(r"\]\((.+?)\)", summary))
    command = shlex.split(re.search("<pre>(.+)</pre>", page)[1])
    cli(*command[1:], "--out", "again")
    assert list(files_in("again/tables").values()) == list(files_in(folder / "tables").values())


@pytest.mark.slow
def test_one_calculation_lies_behind_page_terminal_and_library(cli):
    printed = cli.json("report point-salad -p 3 -n 500 --check-with none --out out")
    for question, table in (("seats", "seats"), ("length", "length"), ("cards", "cards"), ("drama", "leader")):
        frame = getattr(saladlab, question)("point-salad", players=3, games=500)[table]
        assert printed[table] == cli.json(f"{question} point-salad -p 3 -n 500")[table]
        stored = pd.read_csv(f"out/tables/{table}.csv").select_dtypes("number").dropna(axis=1, how="all")
        pd.testing.assert_frame_equal(stored, frame[stored.columns], check_dtype=False, atol=1e-5)


@pytest.mark.slow
def test_several_sources_stand_side_by_side(cli):
    write("snake.toml", 'game = "point-salad"\n[rules]\nturn_order = "snake"\n')
    tables = cli.json("report point-salad snake.toml greek-salad -p 2 -n 200 --check-with none --out out")
    assert {row["variant"] for row in tables["point-salad-differences"]} == {"snake"}
    assert "greek-salad-seats" in tables
    assert "turn_order=snake" in Path("out/index.html").read_text(encoding="utf-8")


def test_the_same_results_are_refreshed_and_different_ones_need_force(cli):
    cli("length greek-salad -p 2 -n 50 --out out")
    cli("length greek-salad -p 2 -n 50 --out out")
    assert "different results" in cli.refusal("seats greek-salad -p 2 -n 50 --out out")
    cli("seats greek-salad -p 2 -n 50 --out out --force")
    assert {path.stem for path in Path("out/charts").iterdir()} == {"seats"}


@pytest.mark.slow
def test_users_text_stays_text_everywhere(cli):
    write_awkward_scenario(named=True)
    cli("report odd.toml -p 2 -n 200 --check-with casual --out out")
    terminal = cli("cards odd.toml -p 2 -n 200 --details").stdout
    assert "[red]x[/red]" in terminal
    assert "\x1b" not in terminal
    page, summary = (Path("out", name).read_text(encoding="utf-8") for name in ("index.html", "summary.md"))
    assert "&lt;script&gt;alert(1)" in page
    assert not any(markup in text for text in (page, summary) for markup in ("<script>alert", "<b>Odd", "\x1b"))
    assert r"\*a\* \| !\[b\](c)" in summary
    assert any(AWKWARD[2] in text for text in ElementTree.parse("out/charts/cards.svg").getroot().itertext())
    for path in Path("out").rglob("*.csv"):
        cells = pd.read_csv(path).select_dtypes(exclude="number").to_numpy().ravel()
        assert [cell for cell in cells if str(cell)[0] in "=+@-"] == []


def visible_texts(figure):
    texts = [*figure.texts, *(text for legend in figure.legends for text in legend.texts)]
    for axes in figure.axes:
        texts += [
            *axes.texts,
            axes.title,
            axes.xaxis.label,
            axes.yaxis.label,
            *(axes.legend_.texts if axes.legend_ else []),
        ]
        for axis in (axes.xaxis, axes.yaxis):
            low, high = sorted(axis.get_view_interval())
            ticks = [*axis.get_major_ticks(), *axis.get_minor_ticks()]
            texts += [tick.label1 for tick in ticks if low <= tick.get_loc() <= high]
    return [text for text in texts if text.get_visible() and text.get_text()]


METHOD_WORDS = re.compile(r"\b(pp|[Cc]ausal|[Vv]ariance|parity|ismcts)\b|[a-z]=\w")
FEW = {"games": 300}
UNCHECKED = FEW | {"check_with": "none"}
CHEAPLY = FEW | {"check_with": ["casual", "greedy", "planner:deny=1:error=0.1:ignore=per-vegetable"]}
ANSWERS = {
    "eight players": lambda: saladlab.write_report("point-salad", players="2-8", **CHEAPLY).answers,
    "awkward names": lambda: saladlab.write_report(write_awkward_scenario(), players="2,8", **UNCHECKED).answers,
    "stalling": lambda: saladlab.write_report(ROOT / "scenarios/stalling-rules.toml", **UNCHECKED).answers,
    "second bot": lambda: [saladlab.seats("greek-salad", players="2-8", check_with="greedy", **FEW)],
    "curves": lambda: [saladlab.sweep("point-salad", "card.tomato-01.points=8..16", players="2,8", **FEW)],
    "choices": lambda: [saladlab.sweep("point-salad", "tie_break", **FEW)],
    "heat map": lambda: [saladlab.sweep("greek-salad", ["hand_size=1..14", "chef_lasts", "step"], players=5, **FEW)],
    "tune": lambda: [saladlab.tune("greek-salad", "hand_size", players="2-8", **FEW)],
    "tuned cards": lambda: [saladlab.tune_cards("point-salad", players=2, games=3000)],
    "bots": lambda: [
        ask("greek-salad", bots="random,greedy,planner:deny=1:error=0.1:hold=specials,planner", players="2,8", **FEW)
        for ask in (saladlab.tournament, saladlab.skill)
    ],
    "playtests": lambda: [saladlab.playtests(ROOT / "scenarios/example-plays.csv", "point-salad", **FEW)],
}


@pytest.mark.parametrize("case", ANSWERS)
@pytest.mark.slow
def test_no_chart_has_clipped_overlapping_or_obscure_text(case):
    answers = ANSWERS[case]()
    charts = [chart for size in ("page", "phone") for answer in answers for chart in charts_for(answer, size=size)]
    assert charts
    for name, figure in charts:
        assert isinstance(figure, Figure)
        with styled(figure.fonts):
            figure.draw_without_rendering()
            boxes = [(text, text.get_window_extent().padded(-1.5)) for text in visible_texts(figure)]
        clipped = [text for text, box in boxes if not all(figure.bbox.contains(*corner) for corner in box.corners())]
        upright = [(text, box) for text, box in boxes if text.get_rotation() % 90 == 0]
        overlapping = [(one, other) for (one, a), (other, b) in combinations(upright, 2) if a.overlaps(b)]
        assert (name, clipped, overlapping) == (name, [], [])
        assert {"games", "bots"} <= set(figure.texts[1].get_text().split())
        headings = [text.get_text() for text, _ in boxes if text is not figure.texts[1]]
        assert (name, [text for text in headings if METHOD_WORDS.search(text) or "…" in text]) == (name, [])


@pytest.mark.parametrize("awkward", [False, True])
@pytest.mark.slow
def test_the_page_in_a_browser(browser, awkward):
    source = write_awkward_scenario() if awkward else "point-salad"
    alone = shutil.copy(
        saladlab.write_report(source, players="2,4", games=2000, check_with="casual").page, "alone.html"
    )
    page, trouble, requests = browser.new_page(viewport={"width": 360, "height": 740}), [], []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda problem: trouble.append(problem))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(Path(alone).resolve().as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")

    table = page.locator("#cards-overall")
    column = table.locator("th").all_inner_texts().index("Value") + 1
    for descending in (False, True):
        table.get_by_role("button", name=re.compile("^Value")).click()
        values = list(map(float, table.locator(f"td:nth-child({column})").all_inner_texts()))
        assert values == sorted(values, reverse=descending)
    assert len(values) == (len(AWKWARD) if awkward else 108)
    table.locator("input").fill("SCRIPT" if awkward else "Most total")
    assert table.locator("tbody tr:visible td:nth-child(2)").all_inner_texts() == [
        "-2/лук" if awkward else "most total = 10"
    ]
    assert trouble == []
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
