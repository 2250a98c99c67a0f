"""The tables of `handicap`."""

from saladlab.analysis.handicap.results import Handicaps
from saladlab.analysis.wording.tables import GAMES, GRADE, PLAYERS, SHARE, WIN_SHARE, Column, Table

WORDS, RULES = Column("words", heading="Handicap"), Column("rules", heading="Seated as listed")
WEAKEST = Column("win_share", SHARE, "Weakest wins", with_range=True)
BEFORE = Column("before", SHARE, "Without")


def handicap_tables(found: Handicaps) -> list[Table]:
    offers = [offer for table in found.tables for offer in table.offers]
    steps = [step for table in found.tables for step in table.steps]
    shares = [share for table in found.tables for share in table.shares]
    by_player = [PLAYERS, Column("player"), Column("name", heading="Who"), Column("bot"), BEFORE, WIN_SHARE]
    tables = [
        Table("handicaps", offers, "Handicaps, best first", [PLAYERS, WORDS, RULES, BEFORE, WEAKEST, GRADE, GAMES]),
        Table("steps", steps, "A step either way", [PLAYERS, Column("step"), WORDS, RULES, WEAKEST]),
        Table("shares", shares, "Each player, with the first choice", by_player),
    ]
    if found.stand_ins:
        columns = [Column("record"), GAMES, WEAKEST, Column("stand_in_share", SHARE, "Their bot wins")]
        tables.append(Table("record", found.record_lines, "Your record", columns))
    return tables
