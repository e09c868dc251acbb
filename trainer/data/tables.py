"""Reads the data folder's tables: `train/*.tsv.xz` and `vocab/*.tsv.xz`."""

import lzma
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    country: str
    name: str
    street_line: str
    street_line2: str
    house_number: str
    street: str
    unit: str
    locality: str
    city: str
    county: str
    state: str
    postcode: str


def read_lines(path: Path) -> list[str]:
    """A table's lines after its header. Unsplit, they load fast and fork cheaply."""
    return lzma.decompress(path.read_bytes()).decode().rstrip("\n").split("\n")[1:]


def parse_row(line: str) -> Row:
    return Row(*line.split("\t"))


def country_lines(data: Path, code: str) -> dict[str, list[str]]:
    """A country's training lines by source. `eu-` and `xx-` files mix countries."""
    sources = {}
    for prefix in (code.lower(), "eu", "xx"):
        for path in sorted((data / "train").glob(f"{prefix}-*.tsv.xz")):
            if lines := [line for line in read_lines(path) if line.startswith(code + "\t")]:
                sources[path.name.removesuffix(".tsv.xz")] = lines
    if not sources:
        raise FileNotFoundError(f"no rows for {code} under {data / 'train'}")
    return sources


def read_vocab(data: Path, name: str) -> list[list[str]]:
    return [line.split("\t") for line in read_lines(data / "vocab" / f"{name}.tsv.xz")]
