"""Is my spreadsheet right?"""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Unpack

from saladlab.analysis.answer import Answer, Question, Words, stand_in_notes
from saladlab.analysis.entries import Entry
from saladlab.analysis.wording.speech import next_command, table_sizes
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.features import Feature
from saladlab.engine.game import CardExplained
from saladlab.errors import InputError
from saladlab.games.card_choice import NEW, new_cards
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.words import counted, listing, player_counts


@dataclass(frozen=True, kw_only=True)
class FamilySize(Entry):
    family: str
    cards: int


@dataclass(frozen=True, kw_only=True)
class DeckWarning(Entry):
    warning: str


@dataclass(frozen=True, kw_only=True)
class CardMeaning(Entry):
    card: str
    name: str
    wording: str
    text: str
    meaning: str
    example: str


@dataclass(frozen=True)
class DeckCheck:
    scenario: Scenario
    families: list[FamilySize]
    playable: list[int]  # player counts
    warnings: list[DeckWarning]
    meanings: list[CardMeaning]


def check_deck(source: Source, *, explain: bool = False, **settings: Unpack[Settings]) -> Answer:
    """Read a deck, refusing it with all its problems or warning of dead cards. Tables: `deck`, `warnings`.

    With `explain`, the table `meanings` says each card back in plain words, with a worked example.
    """
    scenario = open_source(source, **settings)
    deck, game = scenario.deck, scenario.game
    game.require(Feature.DECK)
    rules = scenario.rule_model(**scenario.rule_values())
    warnings = game.deck_warnings(deck, rules)
    meanings = [_meaning(each) for each in (game.explain_cards(deck, rules) if explain else [])]
    playable = []
    for players in scenario.player_counts:
        try:
            scenario.match(players)
            playable.append(players)
        except InputError as error:
            warnings.append(f"Cannot be played with {error}")
    counts = Counter(card.family for card in deck.cards for _ in range(card.count))
    sizes = [FamilySize(family=family, cards=count) for family, count in counts.items()]
    check = DeckCheck(scenario, sizes, playable, [DeckWarning(warning=warning) for warning in warnings], meanings)
    return QUESTION.answer(check, scenario)


def _meaning(explained: CardExplained) -> CardMeaning:
    card = explained.card
    return CardMeaning(
        card=card.id,
        name=card.name,
        wording=card.wording,
        text=card.text,
        meaning=explained.meaning,
        example=explained.example,
    )


def _words(check: DeckCheck) -> Words:
    deck = check.scenario.deck
    size = sum(family.cards for family in check.families)
    sentences = [f"The deck reads cleanly: {counted(size, 'card')} with {listing(deck.kinds)}."]
    if check.playable:
        sentences.append(f"It plays with {player_counts(check.playable)}.")
    findings = [" ".join(sentences), *(f"Warning: {each.warning}" for each in check.warnings)]
    return Words(findings, cautions=[*deck.remarks, *stand_in_notes(check.scenario)])


def _summary(check: DeckCheck) -> Summary:
    scenario, warnings = check.scenario, [each.warning for each in check.warnings]
    deck, size = scenario.deck, sum(family.cards for family in check.families)
    doubts = f", but has {counted(len(warnings), 'warning')}" if warnings else ""
    new = sum(card.count for card in new_cards(scenario.game, deck))
    of_them = f", {new} of them new," if 0 < new < size else ""
    support = [
        f"It has {counted(size, 'card')}{of_them} with {listing(deck.kinds)}.",
        f"It plays with {table_sizes(check.playable)}." if check.playable else "",
    ]
    summary = Summary(
        points=[Point(f"The deck reads cleanly{doubts}.", support)],
        items=warnings,
        table="meanings" if check.meanings else "",
        next_step="Mend these in the sheet or the rules, and check again.",
    )
    if not check.playable or Feature.CARD_VALUES not in scenario.game.features:
        return summary if warnings else replace(summary, next_step="The deck is ready to play.")
    only = ["--only", NEW] if of_them else []
    purpose = f"To see what the {'new ' if only else ''}cards are worth"
    return replace(summary, next_step=purpose, next_command=next_command(scenario, "cards", *only))


def _tables(check: DeckCheck) -> list[Table]:
    columns = [Column("family"), Column("cards")]
    tables = [Table("deck", check.families, "Cards by family", columns), Table("warnings", check.warnings)]
    if check.meanings:
        columns = [Column(name) for name in ("card", "name", "wording", "text", "meaning", "example")]
        tables.append(Table("meanings", check.meanings, "What each card means", columns))
    return tables


QUESTION = Question("deck", "Is my spreadsheet right?", _words, _tables, summary=_summary)
