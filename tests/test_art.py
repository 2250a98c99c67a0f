"""Cards as drawings, in SVG and in matplotlib."""

import io
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from support import ROOT

from saladlab.engine.faces import CardFace, Icon
from saladlab.games import get_game
from saladlab.games.greek_salad.rules.effects import EFFECTS
from saladlab.report.art.cards import CARD_HEIGHT, CARD_WIDTH, card_drawing
from saladlab.report.art.icons import SIGNS, TOKENS, VEGETABLES, icon_drawing
from saladlab.report.art.painting import figure_of
from saladlab.report.art.shapes import Drawing, TextLine
from saladlab.report.art.svg import SvgPainter
from saladlab.report.art.typesetting import text_width

POINT_SALAD, GREEK_SALAD = get_game("point-salad"), get_game("greek-salad")
HOSTILE = """$x_1$ </text><script>&amp; "a" \\b"""


def front(game, text, **rules):
    deck = game.read_deck()
    return game.artist.front(deck.rewritten(deck.cards[0], text), deck, game.rules(**rules))


def spelled(face):
    return [" ".join(piece.name if isinstance(piece, Icon) else str(piece) for piece in line) for line in face.lines]


def texts(drawing):
    """Each line of text, with its left, top, right and bottom."""
    for line, x, y, scale in drawing.flattened():
        if isinstance(line, TextLine):
            width, size = scale * text_width(line.text, line.size, line.bold), scale * line.size
            left = x + scale * line.x - width * {"left": 0, "center": 0.5, "right": 1}[line.align]
            yield line.text, (left, y + scale * line.y - 0.75 * size, left + width, y + scale * line.y + 0.1 * size)


def assert_fits(drawing):
    boxes = [box for _, box in texts(drawing)]
    for left, top, right, bottom in boxes:
        assert 2 < left <= right < CARD_WIDTH - 2 and 2 < top < bottom < CARD_HEIGHT - 2
    for one, other in combinations(boxes, 2):
        assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("3/tomato, -2/onion", ["3 / tomato", "-2 / onion"]),
        ("onion + onion = 5", ["onion + onion", "= 5"]),
        ("carrot: even = 7, odd = 3", ["carrot", "even = 7", "odd = 3"]),
        ("carrot: 1, 3, 6", ["carrot", "1 · 3 · 6"]),
        ("2/carrot max 10; no onion = 5", ["2 / carrot max 10", "", "no onion = 5"]),
    ],
)
def test_a_condition_is_shown_in_icons(text, lines):
    assert spelled(front(POINT_SALAD, text)) == lines


def test_many_ingredients_stand_in_two_columns_with_each_amount_beside_its_icon():
    face = front(GREEK_SALAD, "10 tomato, 20 cucumber, 30 olive, 40 pepper, 50 onion")
    assert [line.split() for line in spelled(face)][1:] == [["30", "olive", "40", "pepper"], ["50", "onion"]]
    bottoms = {text: box[3] for text, box in texts(card_drawing(face, thumbnail=True))}
    assert bottoms["10"] == bottoms["20"] < bottoms["30"] == bottoms["40"] < bottoms["50"]


def test_a_designers_wording_is_shown_unless_it_has_markup():
    assert front(POINT_SALAD, "two points for each carrot").text == "two points for each carrot"
    assert front(POINT_SALAD, "2 per {carrot}").text == "2 points for each carrot card you have."


def test_every_special_has_a_sign_and_says_what_it_does_under_the_rules():
    assert set(SIGNS) == {effect.name for effect in EFFECTS}
    deck, rules = GREEK_SALAD.read_deck(), GREEK_SALAD.rules(salt_chain=False, salt_penalty=2)
    salt = deck.card("salt")
    own = [replace(salt, kind="special", effects=((each.name, each.most),)) for each in EFFECTS]
    said = [GREEK_SALAD.artist.front(card, deck, rules).text for card in own]
    assert len(set(said)) == len(EFFECTS)
    assert said[0] == "The next player spends their turn mixing the salad and draws 2 cards."


def test_no_two_icons_look_alike_without_colour():
    icons = [*(Icon(name, 0) for name in VEGETABLES), *map(Icon, SIGNS), *(Icon("a", n) for n in range(len(TOKENS)))]
    strip = Drawing(100 * len(icons), 100, tuple(icon_drawing(each).at(100 * n, 0) for n, each in enumerate(icons)))
    picture = Image.open(io.BytesIO(figure_of(strip, len(icons), dpi=32).as_bytes("png"))).convert("RGB")
    ink = np.split(np.asarray(picture).max(axis=2) < 130, len(icons), axis=1)  # the dark lines alone
    assert min((one ^ other).sum() / (one | other).sum() for one, other in combinations(ink, 2)) > 0.2


@pytest.mark.parametrize("thumbnail", [False, True])
def test_all_text_stays_on_its_card_and_clear_of_other_text(thumbnail):
    faces = set()
    for game, file in [(POINT_SALAD, None), (POINT_SALAD, ROOT / "scenarios/expansion.csv"), (GREEK_SALAD, None)]:
        deck = game.read_deck(file)
        for card in {card.pattern: card for card in deck.cards}.values():
            faces |= {side(card, deck, game.rules()) for side in (game.artist.front, game.artist.back)}
    crowded = front(POINT_SALAD, f"2/carrot, 1/onion of next max 10 if no tomato; carrot: {', '.join(['10'] * 24)}")
    faces.add(replace(crowded, title="Ω" * 200, text="very long " * 100, corner=Icon("w" * 60, 0), footnote="i" * 99))
    faces.add(CardFace("", "白菜" * 30, (Icon("白菜", 1),)))
    for face in faces:
        assert_fits(card_drawing(face, thumbnail))


def test_a_users_text_stays_text():
    drawing, painter = card_drawing(CardFace(HOSTILE, text=HOSTILE)), SvgPainter()
    svg = ElementTree.fromstring(painter.svg(drawing))
    svg.append(ElementTree.fromstring(painter.definitions()))
    assert " ".join(each.text for each in svg.iter("{http://www.w3.org/2000/svg}text")) == HOSTILE
    assert svg.get("aria-label") == HOSTILE
    assert figure_of(card_drawing(CardFace("", text="$\\nosuch$")), 1).as_bytes("png")


def test_a_page_defines_a_card_once():
    card, painter = card_drawing(front(POINT_SALAD, "most onion = 10")), SvgPainter()
    pictures = [painter.svg(Drawing(200, 100, (card.at(x, 0), card.at(x + 70, 0)))) for x in range(10)]
    assert all(picture.count(f'href="#{painter.id_of(card)}"') == 2 and "<path" not in picture for picture in pictures)
    assert painter.definitions().count(">most</text>") == 1
