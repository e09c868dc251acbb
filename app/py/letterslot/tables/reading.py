"""Reads a table as a spreadsheet saves it, a row at a time."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from letterslot.tables import Row, TableError, filled
from letterslot.tables.layout import Dialect, find_dialect, find_header
from letterslot.tables.writing import CsvStyle

_SAMPLE_SIZE = 100
_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook (.xlsx, .ods, .numbers) or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook (.xls)",
    b"%PDF-": "a PDF document",
    b"\x1f\x8b": "a gzip archive",
}
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*\s*', re.IGNORECASE)


class Table:
    """`delimiter` and `header` are found where they are None. `expected` are headings to look for.

    `titles` are the rows above the table, `names` labels every column, and `rows` yields the rest.
    """

    def __init__(
        self,
        file: io.BufferedReader,
        encoding: str = "utf-8",
        delimiter: str | None = None,
        header: bool | None = None,
        expected: Sequence[str] = (),
    ) -> None:
        lines = _lines(file, encoding)
        sample = list(islice(lines, _SAMPLE_SIZE)) or [""]
        marked = sample[0].startswith("\ufeff")
        sample[0] = sample[0].removeprefix("\ufeff")
        if declared := _SEPARATOR_LINE.fullmatch(sample[0]):
            del sample[0]
            delimiter = declared[1] if delimiter is None else delimiter
        try:
            self.dialect = find_dialect(sample, delimiter, expected)
        except csv.Error as error:
            raise TableError(f"One of the first rows {_cause(error)}") from error

        rows = _rows(chain(sample, lines), self.dialect, first_line=2 if declared else 1)
        first_rows = list(islice(rows, _SAMPLE_SIZE))
        if not any(map(filled, first_rows)):
            blank = (
                f"Its first {_SAMPLE_SIZE} rows are" if next(rows, None) is not None else "It is"
            )
            raise TableError(f"{blank} empty.")
        start, self.has_header = find_header(first_rows, header, expected)
        self.titles = first_rows[:start]
        self.width = max(len(row) for row in first_rows[start:] if filled(row))
        given = first_rows[start] if self.has_header else []
        self._headed_width = len(given) or self.width
        padded = given + [""] * (self.width - len(given))
        self.names = [name.strip() or f"Column {n}" for n, name in enumerate(padded, 1)]
        self.header = padded if self.has_header else self.names
        self.rows = chain(first_rows[start + self.has_header :], rows)
        self.style = CsvStyle(
            self.dialect.delimiter or ",",
            declared=bool(declared),
            byte_order_mark=marked or encoding.lower() not in ("utf-8", "utf8"),
            line_end="\r\n" if sample[0].endswith("\r\n") else "\n",
        )

    def overflows(self, row: Row) -> bool:
        """Whether cells lie beyond the headings, as when an address has unquoted commas."""
        return len(row) > self._headed_width and filled(row[self._headed_width :]) > 0


def _lines(file: io.BufferedReader, encoding: str) -> Iterator[str]:
    opening = file.peek(8)
    for signature, kind in _OTHER_FORMATS.items():
        if opening.startswith(signature):
            raise TableError(f"This is {kind}, not CSV. Save the table as CSV UTF-8.")
    try:
        text = io.TextIOWrapper(file, encoding, newline="")
    except LookupError as error:
        raise TableError(f"There is no text encoding called {encoding!r}.") from error
    try:
        for line in text:
            # UTF-16 without its byte order mark passes for UTF-8 that is half NULs.
            if line.count("\0") > len(line) / 3:
                raise UnicodeError
            yield line
    except UnicodeError as error:
        raise TableError(f"It is not {encoding.upper()} text.", "encoding") from error


def _rows(lines: Iterable[str], dialect: Dialect, first_line: int) -> Iterator[Row]:
    # Strictly, since a stray quote would otherwise swallow the rows after it without a word.
    reader = dialect.reader(lines, strict=True)
    line = first_line
    try:
        for row in reader:
            yield row
            line = first_line + reader.line_num
    except csv.Error as error:
        raise TableError(f"The row at line {line} {_cause(error)}") from error


def _cause(error: csv.Error) -> str:
    if "field limit" in str(error):
        return f"has a cell of over {csv.field_size_limit():,} characters, or an unclosed quote."
    if "end of data" in str(error):
        return "opens a quote that is never closed."
    return 'has text after a closing quote. Inside a quoted cell, a quote is written "".'
