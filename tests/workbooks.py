"""Workbooks written part by part, to hold what spreadsheet libraries will not write."""

import struct
import zipfile
from xml.sax.saxutils import escape

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


class Raw(str):
    """A cell's own XML."""


def _zipped(name, parts):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for part, content in parts.items():
            archive.writestr(part, content)
    return name


def _link(kind, target):
    link = f'<Relationship Id="r1" Type="{RELATIONS}/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{link}</Relationships>'


def xlsx(rows, strings=(), settings="", doctype=""):
    """Its rows and cells have no addresses, as some programs write them."""

    def cell(value):
        return value if isinstance(value, Raw) else f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    sheets = '<sheets><sheet name="Cards" sheetId="1" r:id="r1"/></sheets>'
    parts = {
        "_rels/.rels": _link("officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns="{SPREADSHEET}" xmlns:r="{RELATIONS}">{sheets}{settings}</workbook>',
        "xl/_rels/workbook.xml.rels": _link("worksheet", "sheets/cards.xml"),
        "xl/sheets/cards.xml": f"{doctype}<worksheet><sheetData>{data}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst>{''.join(f'<si><t>{text}</t></si>' for text in strings)}</sst>",
    }
    return _zipped("deck.xlsx", parts)


def ods(rows, row_attributes=()):
    def cell(value):
        text = f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        return value if isinstance(value, Raw) else text

    data = "".join(
        f"<table:table-row {dict(row_attributes).get(number, '')}>{''.join(map(cell, row))}</table:table-row>"
        for number, row in enumerate(rows, 1)
    )
    spaces = " ".join(f'xmlns:{name}="{OPEN_DOCUMENT}:{name}:1.0"' for name in ("office", "table", "text", "calcext"))
    body = f'<office:spreadsheet><table:table table:name="Cards">{data}</table:table></office:spreadsheet>'
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {spaces}><office:body>{body}</office:body></office:document-content>",
    }
    return _zipped("deck.ods", parts)


def _short_number(number):
    return bytes([number]) if number < 128 else bytes([128 | number & 127]) + _short_number(number >> 7)


def _record(kind, content=b""):
    return _short_number(kind) + _short_number(len(content)) + content


def _wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def xlsb(rows, merges=(), hidden=()):
    """A cell of one byte is the error with that code, and every text is a shared string."""
    strings = list(dict.fromkeys(value for row in rows for value in row if isinstance(value, str)))
    records = [_record(129), _record(148, struct.pack("<4I", 0, len(rows) - 1, 0, len(rows[0]) - 1)), _record(145)]
    for index, row in enumerate(rows):
        records.append(_record(0, struct.pack("<IIHHBI", index, 0, 300, 0x1000 if index in hidden else 0, 0, 0)))
        for column, value in enumerate(row):
            place = struct.pack("<II", column, 0)
            if isinstance(value, bytes):
                records.append(_record(3, place + value))
            elif value:
                records.append(_record(7, place + struct.pack("<I", strings.index(value))))
    records += [_record(146), *(_record(176, struct.pack("<4I", *merge)) for merge in merges), _record(130)]
    items = [_record(19, b"\0" + _wide(text)) for text in strings]
    sheet = _record(156, struct.pack("<II", 0, 1) + _wide("r1") + _wide("Cards"))
    parts = {
        "_rels/.rels": _link("officeDocument", "xl/workbook.bin"),
        "xl/workbook.bin": b"".join([_record(131), _record(143), sheet, _record(144), _record(157), _record(132)]),
        "xl/_rels/workbook.bin.rels": _link("worksheet", "worksheets/sheet1.bin"),
        "xl/worksheets/sheet1.bin": b"".join(records),
        "xl/sharedStrings.bin": b"".join([_record(159, struct.pack("<II", len(items), len(items))), *items]),
    }
    return _zipped("deck.xlsb", parts)
