"""The sizes that the engine's fixed records and the file readers are built for."""

MAX_PLAYERS = 8
MAX_KINDS = 8
MAX_CARDS = 250
MAX_PILES = 5
MAX_ROWS = 3
MAX_TAKE = 3
MAX_DRAW = 3
MAX_POINTS = 99
MAX_SET_SIZE = 24
MAX_CLAUSES = 4
MAX_TERMS = 12  # counts in one clause
MAX_RUNGS = 24  # numbers in one ladder
MAX_RULE_NUMBERS = 32  # in all the rule files of a game
MAX_ITERATIONS = 1_000_000
MAX_SWEEP_CELLS = 10_000
MAX_FILE_BYTES = 5 * 2**20
MAX_UNPACKED_BYTES = 50 * 2**20
MAX_SHEET_CELLS = 2_000_000
