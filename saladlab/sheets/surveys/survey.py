"""What is found out about each sheet, and the limits that hold while looking."""

import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from xml.parsers import expat

from saladlab.errors import InputError
from saladlab.limits import MAX_FILE_BYTES, MAX_SHEET_CELLS, MAX_UNPACKED_BYTES

Attributes = dict[str, str]


class Package:
    """A workbook's zip file, with a running count of what it would take to load."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self.parts = {entry.filename.replace("\\", "/").lower(): entry for entry in archive.infolist()}
        self._bytes = self._cells = self._letters = 0
        self._check_bytes(sum(entry.file_size for entry in archive.infolist()))

    def read(self, name: str) -> bytes:
        """Empty if there is no such part. One that many sheets share counts each time."""
        if not (entry := self.parts.get(name.lower())):
            return b""
        self._bytes += entry.file_size
        self._check_bytes(self._bytes)
        return self._archive.read(entry)

    @staticmethod
    def _check_bytes(size: int) -> None:
        if size > MAX_UNPACKED_BYTES:
            raise InputError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB.")

    def count_cells(self, cells: int) -> None:
        self._cells += cells
        if self._cells > MAX_SHEET_CELLS:
            raise InputError(
                f"its sheets span more than the limit of {MAX_SHEET_CELLS:,} cells. "
                "Delete any stray cells far below or beside the table."
            )

    def count_letters(self, letters: int) -> None:
        """A text is stored once however many cells show it, so a small file can stand for far more."""
        self._letters += letters
        if self._letters > self._bytes + MAX_FILE_BYTES:
            raise InputError(
                f"its cells repeat more text than the limit of {MAX_FILE_BYTES // 2**20} MB. "
                "Delete long texts that many cells share."
            )


@dataclass
class Survey:
    """Of one sheet. Rows and columns count from 0."""

    package: Package
    height: int = 0
    width: int = 0
    errors: dict[tuple[int, int], str] = field(default_factory=dict)  # by row and column
    merges: list[tuple[range, range]] = field(default_factory=list)  # rows and columns
    hidden_rows: list[range] = field(default_factory=list)

    def fill(self, row: int, column: int) -> None:
        """Note that a cell holds something."""
        if row >= self.height or column >= self.width:
            before = self.height * self.width
            self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
            self.package.count_cells(self.height * self.width - before)


def walk(xml: bytes, start: Callable[[str, Attributes], None], end: Callable[[str, str], None] | None = None) -> None:
    """Stream through the elements, without their prefixes. `end` is given the text since the last end."""
    texts: list[str] = []

    def on_end(tag: str) -> None:
        if end:
            end(tag.rpartition(":")[2], "".join(texts))
        texts.clear()

    def on_entity(*_: object) -> None:
        raise ValueError("it defines XML entities")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, attributes: start(tag.rpartition(":")[2], attributes)
    parser.EndElementHandler = on_end
    parser.CharacterDataHandler = texts.append
    parser.EntityDeclHandler = on_entity
    if xml:
        parser.Parse(xml.lstrip(), True)


def elements(xml: bytes, *tags: str) -> list[tuple[str, Attributes]]:
    """Those with these tags, and their attributes without prefixes."""
    found = []

    def start(tag: str, attributes: Attributes) -> None:
        if tag in tags:
            found.append((tag, {name.rpartition(":")[2]: value for name, value in attributes.items()}))

    walk(xml, start)
    return found


def related_parts(package: Package, workbook: str) -> dict[str, str]:
    """The parts that an Excel workbook refers to, by their ids."""
    folder, slash, name = workbook.rpartition("/")
    parts = {}
    for _, link in elements(package.read(f"{folder}{slash}_rels/{name}.rels"), "Relationship"):
        target = link["Target"].removeprefix("/")
        parts[link["Id"]] = target if target.lower() in package.parts else folder + slash + target
    return parts
