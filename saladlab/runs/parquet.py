"""Chunks to Parquet and back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from saladlab.engine.contract import NULL
from saladlab.engine.game import Columns
from saladlab.runs.buffers import reused_array
from saladlab.runs.chunks import Chunk

NULLABLE_NUMBERS = ("winner",)
CACHED_ROWS = 8192


@dataclass(frozen=True)
class TableSchema:
    """A table's columns: those of the run's earlier parts if it has any, or else all but the unused."""

    leave_out: tuple[str, ...]
    schema: pa.Schema | None


def _validity(values: np.ndarray) -> pa.Buffer | None:
    present = values != NULL
    return None if present.all() else pa.py_buffer(np.packbits(present, bitorder="little"))


def to_array(values: np.ndarray, names: Sequence[str] | None, nullable: bool) -> pa.Array:
    if values.dtype == np.bool_:
        return pa.Array.from_buffers(
            pa.bool_(), len(values), [None, pa.py_buffer(np.packbits(values, bitorder="little"))]
        )
    values = np.ascontiguousarray(values, np.int32 if names is not None else None)
    validity = _validity(values) if names is not None or nullable else None
    array = pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [validity, pa.py_buffer(values)])
    return pa.DictionaryArray.from_arrays(array, _text_array(names), safe=False) if names is not None else array


def _text_array(names: Sequence[str]) -> pa.Array:
    """Built from buffers, because `pa.array` imports pandas."""
    encoded = [name.encode() for name in names]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.StringArray.from_buffers(len(names), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))


def _packed(columns: Columns, named: Collection[str]) -> Columns:
    """Each in one piece. They are copied a block at a time, so that the log's rows pass through the cache once."""
    length = len(columns["game"])
    types = {name: np.dtype(np.int32) if name in named else values.dtype for name, values in columns.items()}
    packed = {name: reused_array(length, dtype) for name, dtype in types.items()}
    for start in range(0, length, CACHED_ROWS):
        block = slice(start, start + CACHED_ROWS)
        for name, values in columns.items():
            packed[name][block] = values[block]
    return packed


def _to_table(chunk: Chunk, table: str, leave_out: Collection[str]) -> pa.Table:
    labels = chunk.match.labels
    columns = {name: values for name, values in chunk.tables[table].items() if name not in leave_out}
    players = np.broadcast_to(np.int32(chunk.match.players), len(columns["game"]))
    columns = _packed({"players": players, **columns}, labels)
    arrays = [to_array(values, labels.get(name), name in NULLABLE_NUMBERS) for name, values in columns.items()]
    schema = pa.schema(
        pa.field(name, array.type, nullable=name in labels or name in NULLABLE_NUMBERS)
        for name, array in zip(columns, arrays, strict=True)
    )
    return pa.Table.from_arrays(arrays, schema=schema)


def encode(chunk: Chunk, table: str, layout: TableSchema) -> bytes:
    if layout.schema is None:
        rows = _to_table(chunk, table, layout.leave_out)
    else:
        rows = _to_table(chunk, table, ()).select(layout.schema.names).cast(layout.schema)
    sink = pa.BufferOutputStream()
    pq.write_table(
        rows,
        sink,
        compression="zstd",
        compression_level=1,
        # Numbers stay plain: byte-stream-split is smaller, but DuckDB 1.4 and fastparquet cannot read it.
        use_dictionary=[name for name in rows.column_names if name in chunk.match.labels],
        # Without a count of nulls, fastparquet takes whole numbers for fractions.
        write_statistics=[name for name in rows.column_names if name not in chunk.match.labels],
        write_batch_size=16_384,
    )
    return sink.getvalue().to_pybytes()


def decode(data: bytes, columns: Sequence[str] | None = None) -> pa.Table:
    return pq.ParquetFile(pa.BufferReader(data)).read(columns, use_threads=False)


def schema_of(data: bytes) -> pa.Schema:
    return pq.ParquetFile(pa.BufferReader(data)).schema_arrow


def names_in(table: pa.Table) -> dict[str, list[str]]:
    """The names that each column of names draws on."""
    named = [field.name for field in table.schema if pa.types.is_dictionary(field.type)]
    return {name: table[name].chunk(0).dictionary.to_pylist() for name in named if len(table)}


def to_columns(table: pa.Table, labels: Mapping[str, Sequence[str]]) -> Columns:
    """A stored table as the engine would have logged it. A name that the labels lack is null."""
    columns = {}
    for name in table.column_names:
        array = table[name].combine_chunks()
        if name in labels:
            code = {label: index for index, label in enumerate(labels[name])}
            codes = np.array([*(code.get(label, NULL) for label in array.dictionary.to_pylist()), NULL], np.int16)
            columns[name] = codes[array.indices.fill_null(NULL).to_numpy()]
        else:
            columns[name] = (array.fill_null(NULL) if array.null_count else array).to_numpy(zero_copy_only=False)
    return columns
