"""Pictures of a position: what they show and hide, and the pages that step through a game."""

import io
import random
import re
import shutil
from collections import Counter
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from strategies import greek_decks, point_decks, rule_sets
from support import AWKWARD, BOTH_GAMES, DATA, match_of, write, write_awkward_scenario

import saladlab
from saladlab import InputError, Position, charts
from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.analysis.wording.diagrams import Diagram, MarkedMove
from saladlab.games.greek_salad.io.view import hand_indices
from saladlab.report.art.shapes import Stamp, TextLine
from saladlab.report.art.table import panels_of
from saladlab.report.styles import LIGHT
from saladlab.runs.played import PlayedGame

DECKS = {"point-salad": point_decks(), "greek-salad": greek_decks()}
MANY_CARDS = {"cards_per_vegetable": 30}
PHONE = {"width": 375, "height": 667}
HAND = 'game = "greek-salad"\nhand = ["h1", "salt", "salt"]\nhand_sizes = [3, 4]\ntop = "a1"\ndraw_pile = 40\n'


@pytest.fixture(autouse=True)
def without_fitting(monkeypatch):
    monkeypatch.setattr(WinChances, "fitted", lambda config, jobs=None: WinChances.rough(config))


def panels(position, *moves, all_hands=False):
    return panels_of(Diagram(finding="", position=position, moves=moves, all_hands=all_hands), LIGHT)


def stamps(panel):
    return [element for element in panel.elements if isinstance(element, Stamp)]


def cards_on(panel):
    return [stamp for stamp in stamps(panel) if stamp.drawing.label and stamp.drawing.height > stamp.drawing.width]


def corners(stamp):
    return stamp.x, stamp.y, stamp.x + stamp.scale * stamp.drawing.width, stamp.y + stamp.scale * stamp.drawing.height


def tagged(drawn, label):
    """The cards that lie under a tag with these words."""
    found = []
    for panel in drawn:
        for tag in stamps(panel):
            if [each.text for each in tag.drawing.elements if isinstance(each, TextLine)] == [label]:
                x, y = tag.x + tag.drawing.width / 2, tag.y + tag.drawing.height
                boxes = [(card, corners(card)) for card in cards_on(panel)]
                found += [card.drawing.label for card, (a, b, c, d) in boxes if a < x < c and b < y < d]
    return sorted(found)


def cards_used(position, code):
    move = position.describe(code)
    if move.card:
        return [position.config.game.artist.front(move.card, position.config.deck, position.config.rules).label]
    if move.action == "vegetables":
        return sorted(move.vegetables)
    if move.action == "mix":
        return [position.view().top.text]
    if move.action == "draw":
        return ["a face-down card"] * bool(position.view().draw_pile)
    return [move.action] if move.action in ("salt", "bowl", "chef") else []


@pytest.mark.parametrize("game", BOTH_GAMES)
@settings(max_examples=12)
@given(data=st.data())
def test_any_position_is_drawn_in_full_with_its_move_marked_and_its_secrets_kept(game, data):
    players, deck = data.draw(st.integers(2, 8)), data.draw(st.none() | DECKS[game])
    try:
        position = Position.dealt(match_of(game, players, deck=deck, **data.draw(rule_sets(game, players, deck))), 1)
    except InputError:
        assume(False)
    chance = random.Random(players)
    for step in range(60):
        if position.over:
            break
        code = chance.choice(position.codes())
        if step % 5 == 0:
            drawn = panels(position, MarkedMove("Mine", position, code))
            assert len(drawn) == 1 + players
            assert tagged(drawn, "Mine") == cards_used(position, code)
            assert panels(position) == panels(position.redealt(step))
            for panel in drawn:
                boxes = [corners(card) for card in cards_on(panel)]
                assert all(0 < a < c < panel.width and 0 < b < d < panel.height for a, b, c, d in boxes)
                assert all(p[2] < q[0] or q[2] < p[0] or p[3] < q[1] for p, q in combinations(boxes, 2))
        position = position.after(code)
    assert len(panels(position, all_hands=True)) == 1 + players


def labels(panel):
    return Counter(card.drawing.label for card in cards_on(panel))


def test_point_salads_table_is_drawn_as_it_lies():
    market, *seats = panels(saladlab.read_position(DATA / "misadvised.toml")[1])
    by_column = [card.drawing.label for card in sorted(cards_on(market), key=lambda card: (card.x // 110, card.y))]
    assert by_column == [
        *("most lettuce = 10", "tomato", "onion"),
        *("2/tomato", "lettuce", "lettuce"),
        *("complete set = 12", "carrot", "pepper"),
    ]
    assert "Pile 2: 8 cards" in market.label
    assert seats[1].label.startswith("Seat 2 to move; 8 points; 1 cabbage, 1 carrot, 2 tomato;")
    assert labels(seats[2]) == {"onion + pepper = 5": 1}


def test_a_seats_score_is_accounted_for_to_the_last_round():
    position = saladlab.deal("point-salad", rules={"rounds": 2, "seat_bonus": [0, 4], "cards_per_vegetable": 2})
    assert ["Bonus points: 4." in panel.label for panel in panels(position)] == [False, False, True]
    while not position.over:
        position = position.after(position.codes()[0])
    *_, last = drawn = panels(position)
    assert "Rounds scored" in last.label and "Bonus" not in last.label
    assert f"Seat {position.winners[0]} wins" in drawn[position.winners[0]].label


def test_rivals_hands_lie_face_down_unless_they_are_known_and_asked_for():
    dealt = saladlab.deal("greek-salad", players=3)
    rival = [dealt.config.deck.cards[dealt.config.setup[0].label[card]].text for card in hand_indices(dealt.state, 1)]
    assert labels(panels(dealt)[2]) == {"a face-down card": len(rival)}
    assert labels(panels(dealt, all_hands=True)[2]) == Counter(rival)
    typed = saladlab.read_position(write("hand.toml", HAND + 'order = "ban feta"\ndirection = "fewer"'))[1]
    middle, own, other = panels(typed)
    assert ("Play fewer" in middle.label, "Ban feta: chef" in middle.label) == (True, True)
    assert (labels(own)["salt"], labels(other)) == (2, {"a face-down card": 4})
    with pytest.raises(InputError, match="only what the mover can see"):
        charts.position_chart(typed, all_hands=True)


def test_two_marks_differ_in_words_and_shape_even_on_one_card():
    position = saladlab.deal("point-salad")
    one, other = [move for move in position.moves() if move.slots[:1] == ((1, 1),)][:2]
    marks = [
        MarkedMove("Played", position, position.code(one)),
        MarkedMove("Better", position, position.code(other), True),
    ]
    drawn = panels(position, *marks)
    assert (tagged(drawn, "Played"), tagged(drawn, "Better")) == (sorted(one.vegetables), sorted(other.vegetables))
    strokes = [each.drawing.elements[0] for each in stamps(drawn[0]) if not each.drawing.label]
    frames = [shape.path.count("M") > 1 for shape in strokes if not shape.fill]
    assert Counter(frames) == {True: 2, False: 2}  # dashed, and solid


def svg_texts(figure):
    buffer = io.BytesIO()
    figure.savefig(buffer, format="svg")
    return [text.strip() for text in ElementTree.fromstring(buffer.getvalue()).itertext()]


def test_a_position_is_a_chart_like_any_other():
    position = saladlab.deal("greek-salad", players=8)
    move = position.moves()[0]
    texts = svg_texts(charts.position_chart(position, best=move, size="phone", theme="dark"))
    assert {"Turn 1: seat 1 to move", "Best", "Seat 8"} <= set(texts)
    assert "stand-in deck" in " ".join(texts)
    mine = Figure().subplots()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        assert "Played" in svg_texts(charts.position_chart(position, played=move, ax=mine))
    with pytest.raises(InputError, match="not legal here"):
        charts.position_chart(position, best="castle")
    with pytest.raises(InputError, match="takes a Position"):
        charts.position_chart("point-salad")


def test_a_position_shows_itself_in_a_notebook_with_users_text_as_text():
    position = saladlab.deal(write_awkward_scenario(named=True), players=2, rules=MANY_CARDS)
    while not position.over:
        position = position.after(position.codes()[0])
    shown = position._repr_html_()
    assert ("&lt;script&gt;" in shown, "<script" in shown, "\x1b" in shown) == (True, False, False)
    defined = re.findall(r' id="(\w+)"', shown)
    assert sorted(defined) == sorted(set(re.findall(r'href="#(\w+)"', shown)))


def test_advice_shows_its_position_with_the_best_move_marked():
    advice = saladlab.advise(write("hand.toml", HAND), effort=0.02)
    (diagram,) = advice.diagrams()
    assert diagram.told_moves == {("Best", True): advice.moves.move[0]}
    assert "Best" in svg_texts(charts.diagram_chart(advice))
    assert ">Best</text>" in advice._repr_html_()
    with pytest.raises(InputError, match="shows 1 position"):
        charts.diagram_chart(advice, 2)


def blundering(game, turns, **settings):
    scenario = saladlab.open_source(game, players=2, **settings)
    opening = position = saladlab.deal(scenario, 2)
    moves = []
    while not position.over and position.turn <= turns:
        moves.append(position.codes()[-1])
        position = position.after(moves[-1])
    return PlayedGame(scenario, 2, opening, moves, position)


@pytest.fixture
def review():
    return saladlab.review(blundering("greek-salad", 12), effort=0.2)


def test_each_mistake_is_shown_as_its_player_saw_it_with_both_moves(review):
    assert len(review.mistakes) == len(review.diagrams()) > 0
    for mistake, diagram in zip(review.mistakes.itertuples(), review.diagrams(), strict=True):
        assert (diagram.position.turn, diagram.position.seat, diagram.all_hands) == (mistake.turn, mistake.seat, False)
        assert diagram.told_moves == {("Played", False): mistake.move, ("Better", True): mistake.best}
        assert f"from {mistake.win_chance:.0%} to {mistake.win_chance - mistake.loss:.0%}" in diagram.key
    *turns, _ = review.playback().frames
    assert [frame.chances for frame in turns] == [{row.seat: row.win_chance} for row in review.moves.itertuples()]
    assert [("Better", True) in frame.diagram.told_moves for frame in turns] == review.moves.mistake.tolist()


@pytest.mark.parametrize(("typed", "frames"), [("q\n", 1), ("1\nq\n", 3)])
def test_a_game_begun_at_a_position_and_left_early_can_be_stepped_through(cli, typed, frames):
    cli("play --bots random --save game.jsonl", write("hand.toml", HAND + "turn = 11\n"), typed=typed)
    for answer in (saladlab.check_records("game.jsonl"), saladlab.review("game.jsonl", effort=0.02)):
        assert [frame.diagram.position.turn for frame in answer.playback().frames] == list(range(11, 11 + frames))
    cli("replay game.jsonl --out out")
    assert '"firstTurn":11' in Path("out/index.html").read_text(encoding="utf-8")


def test_only_a_replays_page_waits_for_the_chances(cli, monkeypatch):
    cli("replay --game 2 --out one", DATA / "recorded-games.jsonl")
    assert 'class="stepper"' in Path("one/index.html").read_text(encoding="utf-8")
    assert "different results" in cli.refusal("replay --game 1 --out one", DATA / "recorded-games.jsonl")
    monkeypatch.delattr(WinChances, "fitted")
    assert "Turn 1, seat 1" in cli("replay greek-salad -p 2").stdout


def test_a_long_game_adds_little_to_its_page_for_each_turn():
    def script_bytes(turns):
        stalling = {"step": 3, "salt": 0, "bowl": 0, "max_turns": turns}
        answer = saladlab.replay("greek-salad", players=4, rules=stalling, bots="random")
        assert len(answer.story) == turns
        page = saladlab.save(answer, f"out-{turns}").read_text(encoding="utf-8")
        return len(re.search('"application/json">(.*?)</script>', page, re.DOTALL)[1].encode())

    assert script_bytes(300) - script_bytes(150) < 150 * 600
    assert [path.name for path in Path("out-300").rglob("*") if path.suffix in (".png", ".svg")] == []


def opened(browser, answer, address="", **presentation):
    """Alone in a folder, offline and on a phone. Returns the page and all that went wrong on it."""
    alone = Path(shutil.copy(saladlab.save(answer, "out", **presentation), "alone.html"))
    page, trouble = browser.new_page(viewport=PHONE, offline=True, has_touch=True), []
    for event in ("console", "pageerror", "dialog", "requestfailed"):
        page.on(event, lambda problem: trouble.append(problem))
    page.goto(alone.resolve().as_uri() + address)
    return page, trouble


UNDEFINED = "[...document.querySelectorAll('use')].filter(use => !document.querySelector(use.href.baseVal)).length"


@pytest.mark.parametrize("case", ["greek-salad", "awkward names"])
@pytest.mark.slow
def test_a_replay_steps_through_every_turn_in_a_browser(browser, case):
    source, rules = (case, {}) if case == "greek-salad" else (write_awkward_scenario(named=True), MANY_CARDS)
    answer = saladlab.replay(source, players=3, rules=rules, bots="random")
    page, trouble = opened(browser, answer, theme="dark")
    caption, seen = page.locator(".stepper figcaption"), ""
    for turn in answer.story.itertuples():
        heading, move = caption.inner_text().splitlines()
        assert heading == f"Turn {turn.turn}: seat {turn.seat} to move"
        assert move.removeprefix("Played ").split()[:2] == turn.move.partition(";")[0].split()[:2]
        assert page.evaluate(UNDEFINED) == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        seen += page.locator(".stepper .panels svg").first.get_attribute("aria-label")
        page.keyboard.press("ArrowRight")
    assert (AWKWARD[0] in seen) == (case != "greek-salad")
    page.keyboard.press("ArrowRight")
    assert caption.inner_text().strip() == answer.findings[0].removesuffix(".")
    assert page.locator(".chances b").all_inner_texts() == [f"{win:.0%}" for win in answer.results.win]
    page.keyboard.press("ArrowLeft")
    assert caption.inner_text().startswith(f"Turn {len(answer.story)}:")
    for button, turn in (("First turn", 1), ("Next turn", 2), ("Next turn", 3), ("Previous turn", 2)):
        page.get_by_label(button).tap()
        assert caption.inner_text().startswith(f"Turn {turn}:")
    page.get_by_role("slider").press("ArrowRight")
    assert caption.inner_text().startswith("Turn 3:")
    assert trouble == []


@pytest.mark.slow
def test_a_reviews_page_goes_to_each_mistake_and_gives_the_same_figures(browser, review):
    page, trouble = opened(browser, review, "#turn-4")
    caption = page.locator(".stepper figcaption")
    assert caption.inner_text().startswith("Turn 4:")
    assert page.locator("section > .diagram:visible").count() == len(review.mistakes)
    worst = next(review.mistakes.itertuples())
    page.get_by_label("Go to mistake 1").tap()
    told = caption.inner_text()
    assert all(words in told for words in (f"Turn {worst.turn}:", f"Played {worst.move}", f"Better {worst.best}"))
    assert re.search(r"from \d+% to \d+%", review.findings[0])[0] in told
    assert page.locator(".chances b").nth(worst.seat - 1).inner_text() == f"{worst.win_chance:.0%}"
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert (page.evaluate(UNDEFINED), trouble) == (0, [])
