"""The brief, a report's sections, and charts in users' own styles."""

import base64
import io
import re
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import matplotlib.style
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from PIL import Image
from support import AWKWARD, COMMAND, files_in, run, write, write_awkward_scenario

import saladlab
from saladlab import charts
from saladlab.analysis.wording.settings import bot_in_words, variant_in_words
from saladlab.report.figure import styled
from saladlab.report.lettering import width_of, wrapped
from saladlab.report.measuring import share_measurements
from saladlab.runs.lab import Lab

LONG_NAME = "後手に二点 and a name that goes on and on, " * 5 + "to its end"
NO_MATHEMATICS = r"$\frac{1$"
LOUD_STYLE = {"font.size": 30, "font.family": "serif", "axes.grid": True, "savefig.bbox": "tight", "savefig.dpi": 20}
SMALL = {"games": 100, "check_with": "none"}
PHONE_WIDTH, SMALLEST_PHONE_PRINT = 390, 11  # pixels
SMALLEST_CHART_PRINT, SMALLEST_TEXT_PRINT = 6, 7  # points, on paper
PRINTED_WIDTH = 695  # pixels between the margins of A4, the narrower paper


@cache
def seats():
    return saladlab.seats("greek-salad", players="2,8", games=50)


def write_fix(name="snake"):
    return write("fix.toml", f"game = 'point-salad'\n[variants.'{name}']\nturn_order = 'snake'\n")


def saved(figure, kind):
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind)
    return buffer.getvalue()


def pixels(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def sections_of(page):
    return re.findall('<section id="(.+?)"', Path(page).read_text(encoding="utf-8"))


@pytest.fixture
def without_pictures(monkeypatch):
    monkeypatch.setattr("saladlab.report.page.page_pictures", lambda *_: ([], {}))


@given(st.text("ai W,=-白я", max_size=60), st.floats(0.3, 4))
def test_wrapping_fits_and_loses_no_letter(text, inches):
    lines = wrapped(text, inches)
    assert width_of(lines) <= inches
    assert "".join(lines.split()) == "".join(text.split())


def test_rules_and_bots_are_said_in_words():
    assert bot_in_words("ismcts:1000:with=expert") == "search bot (1,000 tries a move) that thinks as expert"
    assert bot_in_words("planner:flip=never:error=0.1") == "planner that never flips and plays 10% of moves at random"
    assert bot_in_words("mine.py:Bot") == "mine.py:Bot"
    assert variant_in_words("turn_order=snake, equal_turns=true") == "turn order snake, equal turns on"
    assert variant_in_words("Club night, A = B") == "Club night, A = B"


def test_a_chart_takes_a_title_a_size_and_a_theme():
    slide = charts.seats_chart(seats(), title="Mine", size="slide", theme="Dark")
    picture = pixels(saved(slide, "png"))
    assert (slide.texts[0].get_text(), picture.size) == ("Mine", (1920, 1080))
    assert max(picture.getpixel((0, 0))) < 40
    assert tuple(charts.seats_chart(seats(), size=(5, 3.5)).get_size_inches()) == (5, 3.5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"theme": "drak"}, "Did you mean 'dark'"),
        ({"size": (1920, 1080)}, "inches, such as 8x4.5"),
        ({"size": "huge"}, "page, slide or phone"),
        ({"titel": "Mine"}, "Did you mean 'title'"),
        ({"ax": Figure()}, "one matplotlib Axes"),
        ({"ax": Figure().subplots(), "size": "slide"}, "Leave out size and theme"),
    ],
)
def test_a_bad_chart_option_is_explained(options, message):
    with pytest.raises(saladlab.InputError, match=message):
        charts.seats_chart(seats(), **options)


def test_a_chart_is_drawn_on_the_users_axes_in_the_users_style():
    with matplotlib.style.context("dark_background"):
        figure = Figure(figsize=(14, 5))
        mine, other = figure.subplots(1, 2)
        assert charts.seats_chart(seats(), ax=mine, title=NO_MATHEMATICS) is figure
        assert b"stand-in" in saved(figure, "svg")
    assert (mine.get_title(), len(mine.patches), len(other.patches)) == (NO_MATHEMATICS, 2 + 8, 0)
    assert figure.axes == [mine, other]
    assert min(matplotlib.colors.to_rgb(mine.lines[0].get_color())) > 0.9  # the even share shows on black


def test_a_chart_of_several_panels_keeps_within_the_users_axes():
    figure = Figure(figsize=(6, 6))
    mine, _ = figure.subplots(1, 2)
    charts.compare_chart(saladlab.compare("greek-salad", rules="step=2", players=2, games=20), ax=mine)
    panels, room = figure.axes[2:], mine.get_position().padded(1e-9)
    assert len(panels) > 1
    assert all(room.contains(*corner) for axes in panels for corner in axes.get_position().corners())


def test_holding_a_chart_still_keeps_its_axis_label_clear_of_new_ticks():
    chart = charts.seats_chart(seats())
    axes = chart.axes[0]
    axes.set_ylim(0, 100_000)
    chart.hold_still()
    assert axes.yaxis.label.get_window_extent().x1 < axes.get_yticklabels()[-1].get_window_extent().x0


@pytest.mark.parametrize("dpi", [72, 260])
def test_shared_measurements_of_text_are_a_renderers_own_to_within_a_pixel_or_two(dpi):
    own, shared = RendererAgg(10, 10, dpi), RendererAgg(10, 10, dpi)
    share_measurements(shared)
    with styled():
        lines = ["Typography", "2 players", "AVATAR, To (office)", "Café", "a"]
        for line, (size, weight) in product(lines, [(9, "normal"), (14, "bold")]):
            font = FontProperties(size=size, weight=weight)
            expected = own.get_text_width_height_descent(line, font, False)
            assert shared.get_text_width_height_descent(line, font, False) == pytest.approx(expected, abs=2)


def test_a_users_style_neither_leaks_in_nor_is_changed():
    plain = charts.seats_chart(seats())
    expected = [saved(plain, kind) for kind in ("svg", "png")]
    with matplotlib.style.context(["dark_background", LOUD_STYLE]):
        before = matplotlib.rcParams.copy()
        chart = charts.seats_chart(seats())
        assert [saved(chart, kind) for kind in ("svg", "png")] == expected
        assert matplotlib.rcParams.copy() == before


@pytest.mark.slow
def test_two_processes_write_the_same_bytes_whatever_their_matplotlibrc():
    line = ["seats", "greek-salad", "-p", "2,3", "-n", "50", "--brief", "--out"]
    run(*COMMAND, *line, "one", PYTHONHASHSEED="1")
    write("matplotlibrc", "".join(f"{name}: {value}\n" for name, value in LOUD_STYLE.items()) + "xtick.color: white")
    run(*COMMAND, *line, "other", PYTHONHASHSEED="2")
    one, other = ({path.name: data for path, data in files_in(name).items()} for name in ("one", "other"))
    assert {"seats.svg", "seats.png", "brief.html"} <= set(one)
    assert [name for name in one if one[name] != other[name]] == []


def test_charts_and_answers_show_themselves_in_a_notebook():
    assert pixels(charts.seats_chart(seats())._repr_png_()).width > 1000
    shown = replace(seats(), findings=[AWKWARD[0]])._repr_html_()
    assert all(part in shown for part in ("&lt;script&gt;", "data:image/svg+xml", "<table>", "stand-in"))
    assert "<script" not in shown


def test_the_flags_reach_the_files_and_need_no_force(cli):
    line = "length greek-salad -p 2 -n 50 --out out"
    cli(line)
    assert not Path("out/brief.html").exists()
    assert "brief.html" in cli(f"{line} --brief --theme dark --size slide").stdout
    picture = pixels(Path("out/charts/length.png").read_bytes())
    assert (picture.size, max(picture.getpixel((0, 0))) < 40) == ((1920, 1080), True)
    assert all("color-scheme: dark" in Path("out", name).read_text("utf-8") for name in ("index.html", "brief.html"))
    assert "Did you mean 'dark'" in cli.refusal("length greek-salad --theme drak --out other")
    assert not Path("other").exists()


def test_a_fix_comes_first(without_pictures):
    report = saladlab.write_report(write_fix(), players=2, brief=True, **SMALL)
    assert sections_of(report.page) == ["compare", "seats", "length", "scores", "cards", "drama"]
    assert [report.answers[0].question, report.answers[-1].question] == ["seats", "compare"]
    assert "“snake”" in report.summary().findings[0]
    brief = report.page.with_name("brief.html").read_text(encoding="utf-8")
    order = ["take turns there and back", 'class="answer"', "How sure we are", "Without the change", "Next step"]
    assert sorted(order, key=brief.index) == order
    assert re.search('class="lead"><b>“snake”.* the seats', brief)


def test_sections_are_picked_and_ordered_and_the_rest_are_not_played(cli, without_pictures, monkeypatch):
    played, play = [], Lab.run
    monkeypatch.setattr(Lab, "run", lambda lab, jobs: (played.extend(jobs), play(lab, jobs))[1])
    tables = cli.json(f"report {write_fix()} -p 2 -n 50 --out out --sections", "Drama, length")
    assert sections_of("out/index.html") == ["drama", "length"]
    assert ("length" in tables, "seats" in tables, len(set(played))) == (True, False, 1)
    assert "--sections drama,length" in Path("out/index.html").read_text(encoding="utf-8")
    assert "different results" in cli.refusal("report fix.toml -p 2 -n 50 --out out --sections seats")
    assert "Did you mean 'seats'" in cli.refusal("report point-salad --sections seat")
    assert "needs a second source" in cli.refusal("report point-salad --sections compare")
    assert "is empty" in cli.refusal("report point-salad --sections ,")


def smallest_print(address):
    """Of an SVG's text, as a fraction of its width."""
    svg = base64.b64decode(address.partition(",")[2])
    width = float(ElementTree.fromstring(svg).get("viewBox").split()[2])
    return min(map(float, re.findall(rb"font(?:-size)?: (?:\d+ )?([\d.]+)px", svg))) / width


SHOWN_IMAGES = """[...document.images].filter(image => image.offsetParent).map(image => {
  const box = image.getBoundingClientRect();
  return [image.currentSrc, Math.min(box.width, box.height * image.naturalWidth / image.naturalHeight)];
})"""
BRIEFS = {
    "one count": lambda: ["report", "greek-salad", "-p", 4, "--check-with", "none"],
    "five counts": lambda: ["report", "point-salad", "--check-with", "casual"],
    "a fix with a long name": lambda: ["report", write_fix(LONG_NAME), "--check-with", "none"],
    "awkward variants": lambda: ["compare", write_awkward_scenario(), "-p", "2,8"],
    "strategy": lambda: ["strategy", "point-salad", "-p", 2],
    "fix": lambda: ["fix", "point-salad", "--only", "turn_order,seat_bonus", "--check-with", "none"],
    "tune": lambda: ["tune", "greek-salad", "--vary", "hand_size"],
}


@pytest.mark.parametrize("case", BRIEFS)
@pytest.mark.slow
def test_a_brief_prints_legibly_on_one_page(cli, browser, without_pictures, case):
    cli(*BRIEFS[case](), "-n", 200, "--brief", "--out", "out")
    page = browser.new_page(viewport={"width": PRINTED_WIDTH, "height": 1000})
    page.emulate_media(media="print")
    page.goto(Path("out/brief.html").resolve().as_uri())
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    points = [0.75 * width * smallest_print(address) for address, width in page.evaluate(SHOWN_IMAGES)]
    assert len(points) in (1, 2)
    assert min(points) >= SMALLEST_CHART_PRINT
    assert 0.75 * page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= SMALLEST_TEXT_PRINT


@pytest.mark.slow
def test_on_a_phone_each_section_is_a_sentence_and_legible_charts(browser):
    report = saladlab.write_report(write_fix(LONG_NAME), sections="compare,scores", **SMALL)
    page = browser.new_page(viewport={"width": PHONE_WIDTH, "height": 800})
    page.goto(report.page.resolve().as_uri())
    assert page.locator("section .lead:visible").count() == 2
    assert page.locator("li:visible, table:visible").count() == 0
    sizes = [width * smallest_print(address) for address, width in page.evaluate(SHOWN_IMAGES)]
    assert len(sizes) >= 3
    assert min(sizes) >= SMALLEST_PHONE_PRINT
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_WIDTH
