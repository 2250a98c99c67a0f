"""Give me the new cards to cut out."""

from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer
from saladlab.analysis.print_deck.question import PDF_FILE, QUESTION, SET_UP_FILE, set_up_text
from saladlab.analysis.print_deck.results import PlaytestKit, PrintedFile, Printout, playtest_kit
from saladlab.analysis.wording.table_rules import edition_in_words
from saladlab.engine.faces import CardFace
from saladlab.engine.features import Feature
from saladlab.errors import InputError, pick
from saladlab.games.card_choice import Names, read_names
from saladlab.paths import user_path
from saladlab.report.art.cards import card_drawing
from saladlab.report.folder import ResultFolder, default_folder
from saladlab.report.lettering import missing_letters
from saladlab.report.printing.pdf import ACROSS, DOWN, PAPERS, Paper, TwoSides, pages, pdf_of
from saladlab.report.printing.rule_cards import HEADING, rule_cards
from saladlab.report.printing.tabletop import CARDS_A_SHEET, grid_for, sheet_png
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.words import printable


def print_deck(
    source: Source,
    out: str | Path | None = None,
    *,
    paper: str | None = None,
    variant: str | None = None,
    only: Names = None,
    have: str | Path | None = None,
    force: bool = False,
    **settings: Unpack[Settings],
) -> Answer:
    """Write the new cards and the house rules to `out`, or a new folder under reports/, ready for a playtest.

    The files are cards.pdf, for "a4" or "letter" `paper`; faces.png and backs.png; and set-up.txt. With nothing to
    print, none is written. `variant` names one of the scenario's, and `only` some of the cards. `have` is a sheet of
    the cards that you own, if not the built-in deck. Tables: `cards`, `take_out`, `borrow`, `rules`, `written`.
    """
    scenario = _variant_of(open_source(source, **settings), variant)
    scenario.game.require(Feature.DECK, Feature.PICTURES)
    size = PAPERS[pick("paper", paper or "a4", PAPERS)]
    box = scenario.game.read_deck(None if have is None else user_path(have))
    kit = playtest_kit(scenario, box, read_names(only))
    printout = Printout(kit) if kit.is_empty else _write(kit, size, out, force)
    return QUESTION.answer(printout, scenario, details={"folder": printout.folder})


def _variant_of(scenario: Scenario, name: str | None) -> Scenario:
    if name is None:
        return scenario
    if not scenario.variants:
        raise InputError(f"{scenario.source} has no variants. Leave out --variant, or give a scenario that has some.")
    return scenario.variants[pick("variant", name, scenario.variants)]


def _write(kit: PlaytestKit, paper: Paper, out: str | Path | None, force: bool) -> Printout:
    scenario = kit.scenario
    question = ["deck print", scenario.deck.rows_as_written(), [each.card.id for each in kit.to_print], kit.rules]
    path = default_folder(f"{scenario.name} print", question) if out is None else out
    with ResultFolder(path, question, force) as folder:
        cards = _drawn(kit, for_print=True)
        drawn = pages(cards, paper)
        pdf = PrintedFile(file=PDF_FILE, cards=len(cards), pages=len(drawn), columns=ACROSS, rows=DOWN)
        files = {pdf: pdf_of(drawn, scenario.name)}
        files |= _tabletop_files(_drawn(kit, for_print=False))
        missing = missing_letters(frozenset().union(*(page.letters for page in drawn)))
        printout = Printout(kit, folder.path, paper.name, list(files), missing)
        set_up = printable(set_up_text(printout)).encode()
        folder.write_files({each.file: data for each, data in files.items()} | {SET_UP_FILE: set_up})
    return printout


def _drawn(kit: PlaytestKit, for_print: bool) -> list[TwoSides]:
    """Every copy, and then the rules."""
    cards = [
        TwoSides(card_drawing(each.front, for_print=for_print), card_drawing(each.back, for_print=for_print))
        for each in kit.to_print
        for _ in range(each.copies)
    ]
    footnote = ", ".join(filter(None, [kit.scenario.game.title, edition_in_words(kit.scenario)]))
    blank = card_drawing(CardFace(HEADING), for_print=for_print)
    back = card_drawing(CardFace(HEADING, HEADING, is_hidden=True), for_print=for_print)
    return cards + [TwoSides(front, back) for front in rule_cards(kit.rules, footnote, blank)]


def _tabletop_files(cards: list[TwoSides]) -> dict[PrintedFile, bytes]:
    files = {}
    for number, first in enumerate(range(0, len(cards), CARDS_A_SHEET), 1):
        sheet, suffix = cards[first : first + CARDS_A_SHEET], f"-{number}" if first else ""
        columns, rows = grid_for(len(sheet))
        for name, sides in zip(("faces", "backs"), zip(*sheet, strict=True), strict=True):
            file = PrintedFile(file=f"{name}{suffix}.png", cards=len(sheet), pages=1, columns=columns, rows=rows)
            files[file] = sheet_png(sides)
    return files
