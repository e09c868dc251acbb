"""`letterslot csv`: streams a table through the parser."""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from letterslot.commands import CommandError, ParseMany, load_parser, open_input, tell
from letterslot.tables import Row, TableError
from letterslot.tables.additions import Additions
from letterslot.tables.headings import choose_columns
from letterslot.tables.reading import Table
from letterslot.tables.workbook import write_workbook
from letterslot.tables.writing import spreadsheets_alter, write_csv

_ROWS_A_BATCH = 512
_NAMED_DELIMITERS = {"tab": "\t", "\\t": "\t", "none": ""}
_REMEDIES = {
    "encoding": "Save it as CSV UTF-8, or give --encoding: cp1252 for Excel's plain CSV, "
    "utf-16 for its Unicode text.",
    "column": "Choose with --column HEADING or --column NUMBER.",
}


def run(options: Namespace) -> None:
    delimiter = _NAMED_DELIMITERS.get(options.delimiter, options.delimiter)
    if delimiter and (len(delimiter) > 1 or delimiter in '"\r\n'):
        options.refuse("--delimiter takes one character other than a quote, or 'tab' or 'none'")
    suffix = Path(options.output).suffix.lower()
    if suffix in (".xls", ".ods"):
        options.refuse(f"--output writes CSV or .xlsx, not {suffix}")
    if options.file == "-" and sys.stdin.isatty():
        options.refuse("give a FILE, or pipe a table in")

    parse_many = load_parser(options)
    try:
        with open_input(options.file) as source:
            table = Table(source, options.encoding, delimiter, options.header, options.column)
            job = _Job(table, choose_columns(table.names, options.column), options.parts)
            with _open_output(options.output) as target:
                if suffix == ".xlsx":
                    write_workbook(target, job.rows(parse_many))
                else:
                    write_csv(target, job.rows(parse_many), table.style, guard=not options.raw)
    except TableError as error:
        name = "standard input" if options.file == "-" else options.file
        raise CommandError(f"{name}: {error} {_REMEDIES.get(error.setting, '')}".strip()) from error
    job.report(for_spreadsheet=suffix != ".xlsx" and not options.raw)


class _Job:
    """The output's rows, and the counts that the closing report needs."""

    def __init__(self, table: Table, columns: list[int], parts: bool) -> None:
        self._table = table
        self._names = " + ".join(repr(table.names[column]) for column in columns)
        self._additions = Additions(table, columns, parts)
        self._statuses: Counter[str] = Counter()
        self._overflowing = 0
        self._fragile_cell: str | None = None

    def rows(self, parse_many: ParseMany) -> Iterator[Row]:
        additions = self._additions
        yield from additions.head()
        while rows := list(islice(self._table.rows, _ROWS_A_BATCH)):
            results = parse_many([additions.text(row) for row in rows])
            for row, result in zip(rows, results, strict=True):
                added = additions.cells(row, result)
                self._statuses[added.status] += 1
                self._overflowing += self._table.overflows(row)
                if not self._fragile_cell:
                    self._fragile_cell = next(filter(spreadsheets_alter, added.values), None)
                yield additions.join(row, added)
            if sys.stderr.isatty() and not sys.stdout.isatty():
                print(f"{self._statuses.total():,} rows", end="\r", file=sys.stderr)

    def report(self, for_spreadsheet: bool) -> None:
        del self._statuses[""]
        counts = "".join(f", {n:,} {status}" for status, n in self._statuses.most_common())
        tell(f"column {self._names}: {_rows(self._statuses.total())}{counts}")
        if self._table.titles:
            tell(f"kept {_rows(len(self._table.titles))} above the table unparsed")
        if self._overflowing:
            tell(
                f"{_rows(self._overflowing)} had more cells than there are headings: "
                "an address may have lost its quotes"
            )
        if for_spreadsheet and self._fragile_cell:
            tell(
                f"a spreadsheet may read cells such as {self._fragile_cell} in a CSV file as "
                "numbers or dates; --output FILE.xlsx keeps them as text"
            )


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


@contextmanager
def _open_output(name: str) -> Iterator[BinaryIO]:
    """A file is replaced only by a finished result, so it may be the input too."""
    path = Path(name)
    if name == "-":
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    else:
        path = path.resolve()
        if not path.parent.is_dir():
            raise CommandError(f"{name}: its folder does not exist")
        draft = path.with_name(f"{path.name}.{os.getpid()}.part")
        try:
            with draft.open("xb") as file:
                if path.exists():
                    draft.chmod(path.stat().st_mode)
                yield file
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
