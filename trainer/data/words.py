"""Reads the word lists that lie beside the modules that use them."""

from pathlib import Path


def read_sections(path: Path) -> dict[str, list[str]]:
    """The lists of a text file by heading.

    `[name]` opens a list, `|` or a line break parts its entries, `entry*3` repeats an entry so
    that a uniform draw favours it, and `;` opens a comment line.
    """
    sections: dict[str, list[str]] = {}
    entries: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("[") and line.endswith("]"):
            entries = sections.setdefault(line[1:-1], [])
        elif line and not line.startswith(";"):
            for item in line.split("|"):
                entry, _, count = item.partition("*")
                entries += [entry.strip()] * int(count or 1)
    return sections
