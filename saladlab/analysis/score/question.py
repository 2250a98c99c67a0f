"""What does this end position score?"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.entries import Entry
from saladlab.analysis.wording import speech, tables
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.options import Rules
from saladlab.errors import InputError, located
from saladlab.limits import MAX_PLAYERS
from saladlab.runs.records import recorded_scenario
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.sheets.json_lines import read_json_lines
from saladlab.words import listing


@dataclass(frozen=True, kw_only=True)
class SeatTotal(Entry):
    position: int
    seat: int
    score: int


@dataclass(frozen=True, kw_only=True)
class CardScore(Entry):
    position: int
    seat: int
    card: str
    text: str
    points: int


@dataclass(frozen=True)
class Scoring:
    positions: int
    totals: list[SeatTotal]
    cards: list[CardScore]


def _rules_for(position: Mapping[str, Any], scenario: Scenario) -> Rules:
    """A position that does not list its players is refused by its game."""
    players = position.get("players")
    if isinstance(players, list) and 2 <= len(players) <= MAX_PLAYERS:
        return scenario.table_rules(len(players))
    return scenario.rule_model(**scenario.rule_values())


def score(file: str | Path, **settings: Unpack[Settings]) -> Answer:
    """Score end positions. Tables: `scores`, and `card_scores` card by card."""
    positions = list(read_json_lines(Path(file)))
    scenario = recorded_scenario(positions[0], settings)
    if scenario.rule_files:
        raise InputError("an end position holds too little for a rule file. Check a whole recorded game with replay.")
    totals, cards = [], []
    for number, position in enumerate(positions, 1):
        with located(f"{file}, position {number}"):
            seats = scenario.game.score_position(_rules_for(position, scenario), scenario.deck, position)
        for seat, result in enumerate(seats, 1):
            totals.append(SeatTotal(position=number, seat=seat, score=result.total))
            for card, earned in result.cards:
                cards.append(CardScore(position=number, seat=seat, card=card.id, text=card.text, points=earned))
    return QUESTION.answer(Scoring(len(positions), totals, cards), scenario)


def _words(scoring: Scoring) -> Words:
    if scoring.positions > 1:
        return Words([f"Scored {scoring.positions:,} positions."])
    return Words([f"The seats score {listing(total.score for total in scoring.totals)}."])


def _summary(scoring: Scoring) -> Summary:
    """One position is told card by card, and several seat by seat."""
    if scoring.positions > 1:
        scores = speech.whole([total.score for total in scoring.totals], "point")
        point = Point(f"Scored {scoring.positions:,} positions.", [f"Seats score {scores}."])
        return Summary(points=[point], table="scores", next_step="For each card's points, add --json.")
    most = max(total.score for total in scoring.totals)
    leaders = [total.seat for total in scoring.totals if total.score == most]
    who = f"Seat {leaders[0]} has" if len(leaders) == 1 else f"Seats {listing(map(speech.number_word, leaders))} have"
    return Summary(
        points=[Point(f"{who} the top score, {speech.whole(most, 'point')}.", _words(scoring).findings)],
        table="card_scores",
        next_step="If a score surprises you, check its cards in the table.",
    )


def _tables(scoring: Scoring) -> list[Table]:
    place = [Column("position"), tables.SEAT]
    return [
        Table("scores", scoring.totals, "At the end", [*place, Column("score")]),
        Table("card_scores", scoring.cards, "Card by card", [*place, Column("card"), Column("text"), Column("points")]),
    ]


QUESTION = Question("score", "What does it score?", _words, _tables, summary=_summary)
