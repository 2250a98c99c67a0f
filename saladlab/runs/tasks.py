"""The unit of work that a thread or a cluster worker carries out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from saladlab.bots.match import Match
from saladlab.runs import parquet
from saladlab.runs.chunks import Measure, play_chunk
from saladlab.runs.run import Run
from saladlab.runs.tally import Tally


@dataclass(frozen=True)
class Finished:
    tally: Tally
    files: dict[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Task:
    """The same games of each match, played or read from a run, and then measured."""

    matches: tuple[Match, ...]
    stored_in: tuple[Run | None, ...]
    first: int
    count: int
    measures: tuple[Measure, ...]
    encode: Mapping[str, parquet.TableSchema] = field(default_factory=dict)  # tables of the first match, to store

    def __call__(self, stop: np.ndarray | None = None) -> Finished:
        tables = {table for measure in self.measures for table in measure.tables} | set(self.encode)
        chunks = [
            run.chunk(match, self.first, self.count, tables)
            if run
            else play_chunk(match, self.first, self.count, tables, stop)
            for match, run in zip(self.matches, self.stored_in, strict=True)
        ]
        tally = {"games": np.array(self.count)}
        for measure in self.measures:
            tally |= measure.tally(*chunks)
        files = {table: parquet.encode(chunks[0], table, layout) for table, layout in self.encode.items()}
        return Finished(tally, files)
