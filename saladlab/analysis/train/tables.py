"""The table of `train`."""

from saladlab.analysis.train.results import Training
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table


def training_tables(found: Training) -> list[Table]:
    columns = [tables.PLAYERS, tables.VERDICT, tables.WIN_SHARE, Column("even", tables.SHARE), tables.GAMES]
    if any(each.unfinished for each in found.checks):
        columns.append(tables.UNFINISHED)
    return [Table("training", found.checks, "Against the shipped expert", columns)]
