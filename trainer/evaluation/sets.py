"""The labelled sets of a data folder's `dev/` and `test/`, and the level each is scored at."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from trainer.data.labelled import DataError, read_labelled
from trainer.example import Example

_LEVEL_BY_PREFIX = {
    **dict.fromkeys(("registry", "reordered", "partial", "nad", "us50"), "fields"),
    "pastes": "exact",
}


class LabelledSet(NamedTuple):
    name: str
    level: str
    examples: list[Example]


def read_sets(folder: Path, countries: Sequence[str]) -> list[LabelledSet]:
    """Every `.jsonl` in a folder, less its addresses from other countries."""
    sets = []
    for path in sorted(folder.glob("*.jsonl")):
        examples = [
            example
            for example in read_labelled(path)
            if not example.is_address or example.country in (*countries, None)
        ]
        if examples:
            level = _LEVEL_BY_PREFIX.get(path.stem.split("-")[0], "parts")
            sets.append(LabelledSet(path.stem, level, examples))
    if not sets:
        raise DataError(f"{folder} has no .jsonl set with rows for {', '.join(countries)}")
    return sets
