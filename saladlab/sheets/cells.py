"""What a cell may hold besides its value: an error, or the noise of floating-point sums."""

import re

UNCALCULATED = "#UNCALCULATED!"  # stands for a formula whose result was not saved
SOME_ERROR = "#ERROR!"
# As spreadsheets show and export them, in any language: #REF!, #DIV/0!, #BEZUG!, #¡VALOR!, #N/A, Err:502.
_ERROR = re.compile(r"#[¡¿]?[^\W\d_][\w/.]{1,20}[!?]|#N[/.]?[ABDV]|#Н/Д|#GETTING_DATA|Err:\d{3}")
_NOISE = re.compile(r"[+-]?[0-9]{1,9}[.,](0{9}|9{9})[0-9]{0,12}")
LETTERS = 26


def is_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(cell))


def error_cause(cell: str, row_number: int, column: int) -> str:
    place = f"cell {column_letters(column)}{row_number}"
    if cell == UNCALCULATED:
        return f"{place} holds a formula without its result. Open the workbook in a spreadsheet program and save it."
    return f"{place} shows the error {cell}. Mend its formula, or type the value."


def column_letters(index: int) -> str:
    """0 is A, and 26 is AA."""
    before = column_letters(index // LETTERS - 1) if index >= LETTERS else ""
    return before + chr(ord("A") + index % LETTERS)


def without_noise(cell: str) -> str:
    """'3.0000000000000004' and '2.9999999999999996' are '3'."""
    return str(round(float(cell.replace(",", ".")))) if _NOISE.fullmatch(cell) else cell
