"""The sizes that the engine's fixed records and the file readers are built for."""

MAX_PLAYERS = 8
MAX_KINDS = 8
MAX_CARDS = 250
MAX_POINTS = 99
MAX_SET_SIZE = 24
MAX_ITERATIONS = 1_000_000
MAX_SWEEP_CELLS = 10_000
MAX_FILE_BYTES = 5 * 2**20
MAX_UNPACKED_BYTES = 50 * 2**20
MAX_SHEET_CELLS = 2_000_000
