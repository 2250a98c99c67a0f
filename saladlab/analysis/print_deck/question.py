"""Give me the new cards to cut out."""

from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.answer import Question, Words
from saladlab.analysis.entries import Entry
from saladlab.analysis.print_deck.results import CardCopies, PlaytestKit, Printout
from saladlab.analysis.wording.speech import number_word, quoted
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.analysis.wording.table_rules import game_in_words
from saladlab.analysis.wording.tables import Column, Table
from saladlab.words import counted, listing

PDF_FILE, SET_UP_FILE = "cards.pdf", "set-up.txt"
MOST_LISTED = 3  # different cards, in a sentence
MOST_LETTERS = 8


@dataclass(frozen=True, kw_only=True)
class ListedCard(Entry):
    card: str
    name: str
    text: str
    back: str  # if it has one of its own
    copies: int


@dataclass(frozen=True, kw_only=True)
class PrintedRule(Entry):
    rule: str


def _total(cards: Sequence[CardCopies]) -> int:
    return sum(each.copies for each in cards)


def _own_back(each: CardCopies) -> str:
    return "" if each.back.is_hidden else each.back.label


def _in_words(each: CardCopies) -> str:
    """By what is on it, since a published card shows no id."""
    copies = f"{number_word(each.copies)} of " if each.copies > 1 else ""
    back = f" ({_own_back(each)} on the back)" if _own_back(each) else ""
    return f"{copies}{quoted(each.front.label)}{back}"


def _listed(step: str, cards: Sequence[CardCopies], in_full: bool) -> str:
    if len(cards) <= MOST_LISTED:
        return f"{step}: {listing(map(_in_words, cards))}."
    return "\n    ".join([f"{step}:", *map(_in_words, cards)]) if in_full else f"{step}, as listed in {SET_UP_FILE}."


def _box_steps(kit: PlaytestKit, in_full: bool) -> list[str]:
    """How the box becomes the deck."""
    steps, taken = [], _total(kit.to_take_out)
    if not kit.uses_the_box:
        steps.append("Leave your own cards in the box: none of them is used.")
    elif taken:
        steps.append(_listed(f"Take {counted(taken, 'card')} out of your box", kit.to_take_out, in_full))
    if kit.lacking:
        step = f"Published cards are never printed, so borrow {_total(kit.lacking)} from a second box"
        steps.append(_listed(step, kit.lacking, in_full))
    return steps


def _steps(printout: Printout, in_full: bool) -> list[str]:
    kit, pictures = printout.kit, printout.files[1:]
    if kit.is_empty:
        return _box_steps(kit, in_full=True)
    steps = [f"Print {PDF_FILE} at actual size on both sides, flipped on the long edge, and cut from the front."]
    steps += _box_steps(kit, in_full)
    if any(each.back.is_hidden for each in kit.to_print) and kit.uses_the_box:
        steps.append("Put the whole deck in opaque sleeves, so that nobody can tell a new card by its back.")
    sheets = [
        f"Give it {faces.file} and {backs.file}, with width {faces.columns}, height {faces.rows} "
        f"and {counted(faces.cards, 'card')}."
        for faces, backs in zip(pictures[::2], pictures[1::2], strict=True)
    ]
    decks = "a custom deck" if len(sheets) == 1 else "a custom deck for each sheet,"
    return [*steps, " ".join([f"Or on a virtual tabletop, make {decks} with unique backs.", *sheets])]


def _headline(printout: Printout) -> str:
    kit = printout.kit
    if kit.is_empty:
        return "There is nothing to print: no card is new, and there is no house rule."
    pdf, new = printout.files[0], _total(kit.to_print)
    parts = [counted(new, "new card")] if new else []
    parts += [f"{counted(pdf.cards - new, 'card')} of house rules"] if kit.rules else []
    paper = f"{counted(pdf.pages // 2, 'sheet')} of {printout.paper} paper"
    return f"{listing(parts)} {'is' if pdf.cards == 1 else 'are'} ready to print, on {paper}."


def _cautions(printout: Printout) -> list[str]:
    kit, letters = printout.kit, sorted(printout.missing_letters)
    cautions = list(kit.scenario.deck.remarks)
    if letters:
        named = listing([*letters[:MOST_LETTERS], *(["others"] if letters[MOST_LETTERS:] else [])], "or")
        cautions.append(
            f"No installed font has {named}, so the cards show boxes there. Install one that has, such as a Noto "
            "font for that script, and print again."
        )
    is_stand_in = kit.box.stand_in and kit.box is kit.scenario.game.read_deck()
    if is_stand_in and not all(each.card.is_special for each in kit.to_take_out):
        cautions.append(
            "The built-in deck is a stand-in, so your box holds other vegetable cards. Give a sheet of yours with "
            "--have, and only what it lacks is printed."
        )
    if variants := kit.scenario.variants:
        cautions.append(f"This is the scenario itself. For {listing(map(quoted, variants), 'or')}, add --variant.")
    return cautions


def set_up_text(printout: Printout) -> str:
    """The answer with its lists in full, to take to the table."""
    parts = {_headline(printout): _steps(printout, in_full=True), "House rules:": printout.kit.rules}
    numbered = [[head, *(f"{n}. {item}" for n, item in enumerate(items, 1))] for head, items in parts.items() if items]
    return "\n\n".join(map("\n".join, numbered)) + "\n"


def _words(printout: Printout) -> Words:
    return Words([_headline(printout), *_steps(printout, in_full=False)], cautions=_cautions(printout))


def _summary(printout: Printout) -> Summary:
    if printout.kit.is_empty:
        next_step = "Give your cards with --add-cards, --deck or --card, or a house rule with --rule."
    else:
        next_step = "Note who starts and who wins each game, so that `playtests` can hold your table against the bots."
    return Summary(
        played=[f"{game_in_words(printout.kit.scenario)}."],
        points=[Point(_headline(printout))],
        items=_steps(printout, in_full=False),
        next_step=next_step,
    )


def _card_table(name: str, title: str, cards: Sequence[CardCopies]) -> Table:
    entries = [
        ListedCard(
            card=each.card.id, name=each.card.name, text=each.card.text, back=_own_back(each), copies=each.copies
        )
        for each in cards
    ]
    return Table(name, entries, title, [Column(column) for column in ("card", "name", "text", "back", "copies")])


def _tables(printout: Printout) -> list[Table]:
    kit = printout.kit
    return [
        _card_table("cards", "Printed", kit.to_print),
        _card_table("take_out", "To take out of the box", kit.to_take_out),
        _card_table("borrow", "To borrow from a second box", kit.lacking),
        Table("rules", [PrintedRule(rule=rule) for rule in kit.rules], "House rules", [Column("rule")]),
        Table("written", printout.files),
    ]


QUESTION = Question("print", "Give me the new cards to cut out", _words, _tables, summary=_summary)
