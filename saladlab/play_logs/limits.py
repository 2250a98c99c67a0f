"""The largest log that is read. Years of plays make a far larger file than any deck."""

MAX_LOG_BYTES = 100 * 2**20
MAX_LOG_ITEMS = 1_000_000  # rows, JSON objects or XML tags
MAX_LOG_COLUMNS = 16_384  # as in a spreadsheet program
MAX_LOG_VALUES = 10_000_000
