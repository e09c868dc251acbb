"""Writes CSV that a spreadsheet can open without running anything."""

import codecs
import csv
import re
from collections.abc import Iterable
from typing import BinaryIO, NamedTuple

from letterslot.tables import Row

# A negative amount is a number to a spreadsheet, and no formula.
_FORMULA = re.compile(r"(?!-\d[\d.,]*\Z)\s*[=+\-@＝＋－＠]\s*\S")
_NUMBER_OR_DATE = re.compile(r"0\d+|\d{12,}|\d+([-/]\d+){1,2}|\d+ \d/\d|\d+[eE]\d+|\d+ ?[AaPp]")


class CsvStyle(NamedTuple):
    delimiter: str
    declared: bool
    """The file opens with Excel's `sep=` line."""
    byte_order_mark: bool
    line_end: str


def write_csv(file: BinaryIO, rows: Iterable[Row], style: CsvStyle, guard: bool = True) -> None:
    """In UTF-8. With `guard`, an apostrophe goes before each cell that would be a formula."""
    if style.byte_order_mark:
        file.write(codecs.BOM_UTF8)
    if style.declared:
        file.write(f"sep={style.delimiter}{style.line_end}".encode())
    writer = csv.writer(_Lines(file, style.line_end), delimiter=style.delimiter)
    is_formula = _FORMULA.match
    for row in rows:
        writer.writerow(["'" + c if c and is_formula(c) else c for c in row] if guard else row)


class _Lines(NamedTuple):
    """Changes the line end afterwards: told to use LF, `csv` would leave a cell's CR unquoted."""

    file: BinaryIO
    line_end: str

    def write(self, line: str) -> None:
        self.file.write((line.removesuffix("\r\n") + self.line_end).encode())


def spreadsheets_alter(cell: str) -> bool:
    """Whether a spreadsheet that opens a CSV file may show the cell as another number or a date."""
    return _NUMBER_OR_DATE.fullmatch(cell) is not None
