"""What would give my child an even game?"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.handicap.charts import handicap_charts
from saladlab.analysis.handicap.confirmation import FreshDeals, find_handicaps
from saladlab.analysis.handicap.kinds import by_seat_rules
from saladlab.analysis.handicap.measure import scoreboards
from saladlab.analysis.handicap.players import filled_table
from saladlab.analysis.handicap.record import WinRecord, fit_stand_ins, read_record
from saladlab.analysis.handicap.results import Handicaps
from saladlab.analysis.handicap.tables import handicap_tables
from saladlab.analysis.handicap.words import handicap_summary, handicap_words
from saladlab.analysis.search.rule_changes import PRESENT_RULES
from saladlab.errors import InputError
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings


def handicap(source: Source, *, record: str | Sequence[int] | None = None, **settings: Unpack[Settings]) -> Answer:
    """Find handicaps that give players of unequal strength an even game, whoever starts.

    The players are `bots`, or are fitted to a `record` of their wins such as "8-2". Spare seats go to more players
    like the first bot. Tables: `handicaps`, `steps`, `shares` and, with a record, `record`.
    """
    scenario = open_source(source, **settings)
    rules = by_seat_rules(scenario)
    wins = None if record is None else read_record(record)
    tables = _tables(scenario, wins, settings)
    claims = len(tables) * (2 * len(rules) + 3)  # at most two kinds for each rule, no handicap and two steps
    found, jobs = [], []
    with Lab(settings) as lab:
        stand_ins = fit_stand_ins(lab, scenario, wins) if wins else None
        bots = stand_ins.bots if stand_ins else scenario.bots
        for places in tables:
            search, fresh = scoreboards(lab, scenario, tuple(bots[place] for place in places))
            found.append(find_handicaps(search, FreshDeals(fresh, claims), rules))
            jobs.append(fresh.job_of(PRESENT_RULES))
    return QUESTION.answer(
        Handicaps(found, stand_ins),
        replace(scenario, bots=bots),
        jobs,
        options=["--record", str(wins)] if wins else [],
        games={table.best.players: table.best.games for table in found},
    )


def _tables(scenario: Scenario, record: WinRecord | None, settings: Settings) -> list[list[int]]:
    """For each player count, the place in the list of each seat's player."""
    if not record:
        if len(scenario.bots) < 2:
            raise InputError("say who plays: their wins so far, as in --record 8-2, or --bots planner,casual.")
        counts = scenario.player_counts
        if settings.get("players") is None:  # a scenario's own counts may include some that are too small
            counts = tuple(count for count in counts if count >= len(scenario.bots)) or (len(scenario.bots),)
        return [filled_table(scenario.bots, players) for players in counts]
    if settings.get("bots") is not None:
        raise InputError("give --record or --bots, not both.")
    players = len(record.wins)
    if settings.get("players") is not None and scenario.players != (players,):
        raise InputError(f"--record {record} is of {players} players. Give each one's wins, and leave out --players.")
    return [list(range(players))]


QUESTION = Question(
    "handicap",
    "What would even the game?",
    handicap_words,
    handicap_tables,
    handicap_charts,
    summary=handicap_summary,
)
