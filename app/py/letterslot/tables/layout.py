"""Works out from a table's first lines what separates its cells and where its headings are.

`csv.Sniffer` is no use here: addresses are full of commas, so it splits a column of them.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from letterslot.tables import Row, filled
from letterslot.tables.headings import has_certain_heading, has_known_heading

if TYPE_CHECKING:
    from _csv import Reader

# The comma comes last and so loses ties: a semicolon file doesn't quote its addresses' commas.
_DELIMITERS = "\t;|,"
# A table of one column is read with a delimiter that no text holds.
_NO_DELIMITER = "\uffff"
_MAX_TITLE_ROWS = 20


class Dialect(NamedTuple):
    delimiter: str
    """Empty for a single column."""
    spaced: bool = False
    """A space follows each delimiter."""
    quoted: bool = True

    def reader(self, lines: Iterable[str], strict: bool = False) -> "Reader":
        return csv.reader(
            lines,
            delimiter=self.delimiter or _NO_DELIMITER,
            skipinitialspace=self.spaced,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            strict=strict,
        )


def find_dialect(lines: list[str], delimiter: str | None, expected: Sequence[str]) -> Dialect:
    if delimiter is None:
        best = max(_DELIMITERS, key=lambda candidate: _evidence(lines, candidate, expected))
        delimiter = best if _has_columns(lines, _dialect(lines, best), expected) else ""
    dialect = _dialect(lines, delimiter)
    if delimiter in ("", "\t") and _has_quoted_name(lines):
        return dialect._replace(quoted=False)
    return dialect


def _dialect(lines: list[str], delimiter: str) -> Dialect:
    if delimiter in ("", "\t", " "):
        return Dialect(delimiter)
    rows = list(Dialect(delimiter).reader(lines))
    later = [cell for row in rows for cell in row[1:] if cell.strip()]
    return Dialect(delimiter, spaced=sum(cell[0] == " " for cell in later) > len(later) / 2)


def _evidence(lines: list[str], delimiter: str, expected: Sequence[str]) -> tuple[bool, float]:
    """Whether it splits a row of headings, and then how many rows it splits cleanly."""
    dialect = _dialect(lines, delimiter)
    rows = list(dialect.reader(lines))
    split = sum(len(row) > 1 and not any(cell.count('"') % 2 for cell in row) for row in rows)
    headed = any(len(row) > 1 for row in _known_headers(rows, expected))
    # Followed by a space, it may be mere punctuation.
    return headed, split / 2 if dialect.spaced else split


def _has_columns(lines: list[str], dialect: Dialect, expected: Sequence[str]) -> bool:
    rows = [row for row in dialect.reader(lines) if filled(row)]
    headers = _known_headers(rows, expected)
    if not rows or any(len(row) > 1 for row in headers):
        return True
    widths = Counter(len(row) for row in rows)
    if dialect.spaced or widths[1] >= len(rows) / 2:
        return False
    if any(len(row) > 1 and not _has_digit(row) for row in _down_to_data(rows)):
        return True
    # A lone heading, or commas that come in no steady number, mean one column of typed text.
    steady = dialect.delimiter != "," or max(widths.values()) >= 0.75 * len(rows)
    return steady and not headers


def _has_quoted_name(lines: list[str]) -> bool:
    """As in `"Rosebank", 4 Mill Lane`: typed and copied text doesn't escape its quotes."""
    pattern = re.compile(r'(^|\t)"[^"\t\r\n]+"[ ,]+[^\s"]')
    return any(map(pattern.search, lines))


def find_header(rows: list[Row], header: bool | None, expected: Sequence[str]) -> tuple[int, bool]:
    """How many rows stand above the table, and whether it then opens with headings."""
    first = next(index for index, row in enumerate(rows) if filled(row))
    if header is False:
        return first, False
    opening = _down_to_data(rows[first:])
    if known := _known_headers(rows[first:], expected):
        return rows.index(max(known, key=filled)), True
    if header or max(map(len, rows)) == 1:
        wide = (row for row in opening if filled(row) > 1)
        return rows.index(next(wide, rows[first])), bool(header)
    wordy = [row for row in opening if filled(row) > 1 and not _has_digit(row)]
    return (rows.index(max(wordy, key=filled)), True) if wordy else (first, False)


def _known_headers(rows: list[Row], expected: Sequence[str]) -> list[Row]:
    """Below what looks like data, and may be a title, only a beyond-doubt heading counts."""
    return [row for row in _down_to_data(rows) if has_known_heading(row, expected)] or [
        row for row in rows[: _MAX_TITLE_ROWS + 1] if has_certain_heading(row, expected)
    ][:1]


def _down_to_data(rows: list[Row]) -> list[Row]:
    """The rows that could be titles or headings: up to the first full one with a digit in it."""
    counts = sorted(count for count in map(filled, rows) if count)
    usual = counts[len(counts) // 2] if counts else 0
    opening = []
    for row in islice(rows, _MAX_TITLE_ROWS + 1):
        opening.append(row)
        if filled(row) >= usual and _has_digit(row) and not _is_note(row):
            break
    return opening


def _is_note(row: Row) -> bool:
    """Such as `Exported 2024-05-01`, or a `# comment`."""
    text = " ".join(row)
    return filled(row) <= 2 and bool(re.search(r"\d+[-/.]\d+[-/.]\d+|^# ", text))


def _has_digit(row: Row) -> bool:
    return any(re.search(r"\d", cell) for cell in row)
