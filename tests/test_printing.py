"""`deck print`: which cards it prints, and how they lie on paper and on a tabletop's sheets."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from support import ROOT, write

import saladlab
from saladlab.report.lettering import missing_letters, wrapped
from saladlab.report.printing import print_deck, tabletop

SCENARIOS = ROOT / "scenarios"
MM_A_POINT = 25.4 / 72
VEGETABLES = ["cabbage", "carrot", "lettuce", "onion", "pepper", "tomato"]
EDIT = {"tomato-01": "complete set = 9"}


@pytest.fixture
def without_pictures(monkeypatch):
    monkeypatch.setattr(print_deck, "sheet_png", lambda sides: b"")


def sheet(*rows):
    return write("mine.csv", "\n".join(["name,vegetable,condition,count", *rows]))


def read_pages(folder="out"):
    return PdfReader(Path(folder, "cards.pdf"), strict=True).pages


def all_text(folder="out"):
    return " ".join(" ".join(page.extract_text() for page in read_pages(folder)).split())


def paths_on(page):
    """The points of each path, in millimetres from the bottom left."""
    points = []
    for numbers, operator in page.get_contents().operations:
        if operator in (b"m", b"l", b"c"):
            points.append([MM_A_POINT * float(number) for number in numbers[-2:]])
        elif operator in (b"S", b"B", b"f", b"n") and points:
            yield np.array(points)
            points = []


def cards_on(page):
    """The text within each outline of a card's size, by the outline's left and bottom."""
    outlines = [path for path in paths_on(page) if np.allclose(np.ptp(path, axis=0), (63.5, 88.9), atol=0.01)]
    cards = {tuple(path.min(axis=0).round(2)): [] for path in outlines}

    def note(text, matrix, text_matrix, *_):
        x, y = (MM_A_POINT * (matrix[axis] + text_matrix[axis]) for axis in (4, 5))
        for (left, bottom), words in cards.items():
            if left < x < left + 63.5 and bottom < y < bottom + 88.9:
                words += text.split()

    page.extract_text(visitor_text=note)
    return cards


def listed(answer, table):
    return {row["card"]: row["copies"] for row in answer.rows[table]}


@pytest.mark.parametrize(("paper", "size"), [("A4", (210, 297)), ("letter", (215.9, 279.4))])
def test_cards_have_their_size_and_their_backs_line_up(without_pictures, paper, size):
    kinds = {f"Card{number}": VEGETABLES[number * 5 % 6] for number in range(11)}
    cards = sheet(*(f"{name},{kind},flat = {20 + number},1" for number, (name, kind) in enumerate(kinds.items())))
    saladlab.print_deck("point-salad", "out", add_cards=cards, paper=paper)
    pages, found = read_pages(), {}
    assert [len(cards_on(page)) for page in pages] == [9, 9, 2, 2]
    for page in pages:
        assert (MM_A_POINT * page.mediabox.width, MM_A_POINT * page.mediabox.height) == pytest.approx(size)
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        backs, marks = cards_on(back), max(paths_on(front), key=len)
        for (left, bottom), words in cards_on(front).items():
            (name,) = set(words) & set(kinds)
            (found[name],) = backs[round(size[0] - left - 63.5, 2), bottom]
            for corner in [(left, bottom), (left + 63.5, bottom + 88.9)]:
                assert all(np.isclose(marks[:, axis], corner[axis], atol=0.01).any() for axis in (0, 1))
        assert (marks > 0).all() and (marks < size).all()
    assert found == kinds


def test_a_changed_card_is_printed_and_the_published_one_comes_out(cli):
    said = cli("deck print point-salad --out out --card", "tomato-01=complete set = 9").stdout
    assert "1 new card is ready to print, on 1 sheet of A4 paper." in said
    assert "Take 1 card out of your box: “complete set = 12” (tomato on the back)." in said
    assert {path.name for path in Path("out").glob("[a-z]*")} == {"cards.pdf", "faces.png", "backs.png", "set-up.txt"}
    assert "9 points for each set" in all_text() and "12" not in all_text()


def test_copies_count_and_published_cards_are_never_printed(without_pictures):
    cards = sheet("Mine,onion,flat = 7,3", "Renamed,tomato,complete set = 12,2", "Banned,onion,no tomato = 9,1")
    answer = saladlab.print_deck("point-salad", "out", add_cards=cards, rules={"ban": "threshold"})
    assert (listed(answer, "cards"), listed(answer, "borrow"), listed(answer, "take_out")) == (
        {"Mine": 3},
        {"Renamed": 2},
        {},
    )
    assert all_text().count("Mine") == 3 and "Renamed" not in all_text() and "Banned" not in all_text()


def test_a_long_list_of_cards_to_take_out_is_in_a_file(without_pictures):
    answer = saladlab.print_deck(SCENARIOS / "expansion.toml", "out", only="ladder")
    assert "Take 54 cards out of your box, as listed in set-up.txt." in answer.findings
    assert Path("out/set-up.txt").read_text(encoding="utf-8").count("on the back") == 54
    assert {answer.scenario.deck.card(card).family for card in listed(answer, "cards")} == {"ladder"}
    assert "add --variant" in answer.notes[0]


def test_a_variant_is_held_against_the_deck_that_the_user_has(without_pictures):
    have = SCENARIOS / "expansion.csv"
    answer = saladlab.print_deck(SCENARIOS / "expansion.toml", "out", variant="Shorter ladder", have=have)
    assert listed(answer, "cards") == listed(answer, "take_out") == {"cabbage-11": 1}


def test_a_real_greek_salad_box_need_not_be_printed(without_pictures):
    box = write("box.csv", "id,kind,count,tomato,feta\nx,vegetable,30,9,8\ny,vegetable,30,8,9\nsalt,salt,4\n")
    assert "--have" in saladlab.print_deck("greek-salad", "first", deck=box, only="x").notes[0]
    answer = saladlab.print_deck("greek-salad", "out", deck=box, have=box, add_cards=SCENARIOS / "four-specials.csv")
    assert (listed(answer, "cards"), answer.rows["take_out"], answer.notes) == ({"extra": 4}, [], [])


@pytest.mark.parametrize("source", ["point-salad", "point-salad:printed", "greek-salad"])
def test_with_nothing_new_nothing_is_written(cli, source):
    assert "There is nothing to print" in cli("deck print --out out", source).stdout
    assert not list(Path().iterdir())


def test_house_rules_are_printed_whole_on_as_many_cards_as_it_takes(without_pictures):
    story = " ".join(f"word{number}" for number in range(90))
    rule = write(
        "rule.py",
        f'"""Pay {story}."""\nPRIZE = 8\nCARD = "a\\\\1"\ndef extra_points(game, player):\n    return PRIZE\n',
    )
    scenario = write("club.toml", 'game = "point-salad"\n[rules]\nwild = "onion"\n[rules.players.2]\ntake = 3\n')
    answer = saladlab.print_deck(scenario, "out", rule_files=rule)
    text = all_text()
    assert (answer.written.cards[0], answer.written.pages[0]) == (3, 2) and "House rules 3/3" in text
    assert "With two players: when you take from the market, take 3 vegetables." in text
    assert "names the vegetable that it becomes" in text and "with PRIZE at 8, with CARD at a\\1." in text
    assert [word.rstrip(",") for word in text.split() if word.startswith("word")] == story.split()


def test_names_stay_text_and_missing_letters_are_named(without_pictures):
    names, unknown = ["$x_1$ <b>&amp;", "Салат Ωμέγα Ærø", "50% (\\n) {a}"], "\U00018b00"
    cards = sheet(*(f"{name},onion,flat = {number},1" for number, name in enumerate([*names, unknown], 1)))
    answer = saladlab.print_deck("point-salad", "out", add_cards=cards)
    assert all(name in all_text() for name in names)
    assert [note.partition(",")[0] for note in answer.notes] == [f"No installed font has {unknown}"]


def test_chinese_names_can_be_copied_from_the_pdf(without_pictures):
    if missing_letters(frozenset("白菜王")):
        pytest.skip("no Chinese font is installed")
    assert saladlab.print_deck("point-salad", "out", add_cards=sheet("白菜王,onion,flat = 1,1")).notes == []
    assert "白菜王" in all_text()


def test_no_line_starts_with_a_vowel_sign():
    assert wrapped("काकाका", 0.5, size=12).split() == ["का"] * 3


def test_every_tabletop_grid_is_within_the_limits_and_has_a_free_slot():
    for cards in range(1, 70):
        columns, rows = tabletop.grid_for(cards)
        assert 2 <= columns <= 10 and 2 <= rows <= 7 and cards < columns * rows


@pytest.mark.slow
def test_seventy_cards_take_two_tabletop_sheets(monkeypatch):
    monkeypatch.setattr(print_deck, "pdf_of", lambda *_: b"")
    answer = saladlab.print_deck("point-salad", "out", add_cards=sheet("A,carrot,flat = 1,1", "B,tomato,flat = 2,69"))
    grids = {row["file"]: (row["columns"], row["rows"], row["cards"]) for row in answer.rows["written"][1:]}
    assert grids == {
        "faces.png": (10, 7, 69),
        "backs.png": (10, 7, 69),
        "faces-2.png": (2, 2, 1),
        "backs-2.png": (2, 2, 1),
    }
    for name, (columns, rows, cards) in grids.items():
        pixels = np.asarray(Image.open(Path("out", name)).convert("L"))
        assert pixels.shape == (560 * rows, 400 * columns)
        slots = [slot[4:-4, 4:-4] for row in np.split(pixels, rows) for slot in np.split(row, columns, axis=1)]
        assert [slot.min() < 255 for slot in slots] == [place < cards for place in range(columns * rows)]
        if cards > 1:  # the carrot comes first on both sides
            assert abs(slots[1].mean() - slots[68].mean()) < 0.1 < abs(slots[0].mean() - slots[1].mean())


def test_the_same_cards_give_the_same_files_and_others_overwrite_nothing():
    saladlab.print_deck("point-salad", "out", cards=EDIT)
    first = {path: path.read_bytes() for path in Path("out").iterdir()}
    saladlab.print_deck("point-salad", "out", cards=EDIT)
    with pytest.raises(saladlab.InputError, match="--force"):
        saladlab.print_deck("point-salad", "out", cards={"tomato-01": "flat = 3"})
    assert {path: path.read_bytes() for path in first} == first


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--paper a3", "letter"),
        ("--variant snake", "has no variants"),
        ("--only nosuch", "nosuch"),
        ("--have absent.csv", "absent.csv"),
        ("--rule seat_bonus=0,3 -p 4", "seat_bonus"),
        ("--rule wild=leek", "leek"),
    ],
)
def test_bad_input_writes_nothing(cli, options, cause):
    assert cause in cli.refusal(f"deck print point-salad --card tomato-01=2/onion --out out {options}")
    assert not list(Path().iterdir())
