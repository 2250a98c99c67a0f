"""A damaged compile cache only costs time."""

import sys
from pathlib import Path

import pytest
from support import run, write

SOURCE = """
from saladlab.engine.jit import entry_point

@entry_point
def doubled(value):
    return value + value

print(doubled(1), doubled(1.5), doubled(1j), doubled(True))
"""
DAMAGE = [
    lambda data: b"",
    lambda data: data[: len(data) // 2],
    lambda data: bytes(len(data)),
    lambda data: data[:100] + bytes([data[100] ^ 1]) + data[101:],
]


@pytest.mark.slow
def test_damaged_entries_are_compiled_again_and_replaced():
    def answers():
        return run(sys.executable, "doubler.py", SALADLAB_CACHE="cache").stdout

    write("doubler.py", SOURCE)
    assert answers() == "2 3.0 2j 2\n"
    damaged = {}
    for path, damage in zip(Path("cache").rglob("*.nbc"), DAMAGE, strict=True):
        damaged[path] = damage(path.read_bytes())
        path.write_bytes(damaged[path])
    assert answers() == "2 3.0 2j 2\n"
    assert all(path.read_bytes() != data for path, data in damaged.items())
