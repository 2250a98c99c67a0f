import numpy as np
import pyarrow as pa
import pytest

from saladlab.engine.jit import record
from saladlab.engine.pointers import memory_address
from saladlab.runs.buffers import reused_array

ROW = record(game="i8", seat="i4")
HOLDERS = {
    "slice": lambda rows: rows[3:],
    "column": lambda rows: rows[:50]["game"].reshape(5, 10).T,
    "row": lambda rows: rows[7],
    "arrow": lambda rows: pa.py_buffer(rows.view(np.uint8)),
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_memory_is_used_again_only_when_nothing_looks_at_it(holder):
    rows = reused_array(100, ROW)
    address, view = memory_address(rows), HOLDERS[holder](rows)
    del rows
    other = reused_array(100, ROW)
    assert memory_address(other) != address
    del view
    assert memory_address(reused_array(90, ROW)) == address


@pytest.mark.parametrize("length", [0, 1, 64, 10_000_000])
def test_any_length_is_given_exactly_and_can_be_written(length):
    rows = reused_array(length, ROW)
    assert (rows.shape, rows.dtype, rows.flags.writeable, rows.flags.aligned) == ((length,), ROW, True, True)
