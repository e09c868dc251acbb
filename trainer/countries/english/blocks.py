"""Groups a run of labelled pieces into the blocks that a layout may move or drop."""

import re

from trainer.countries.base import Block
from trainer.example import NO_PART, Piece

_ROLES = {
    "house_number": "street",
    "street_address": "street",
    "line": "street",
    "name": "building",
    "place": "city",
}
_LOOSE_GAPS = (" ", ", ", ",", " - ", "; ")
_DESIGNATED = re.compile(r"#|[^\W\d_]{2}")


def _is_bare_unit(piece: Piece) -> bool:
    return piece[1] == "unit" and not _DESIGNATED.search(piece[0])


def _clings(block: list[Piece], gap: str, piece: Piece) -> bool:
    """Whether the piece means nothing apart from the block before it."""
    if gap not in _LOOSE_GAPS:
        return "\n" not in gap and "(" not in gap and ")" not in gap
    labels = [label for _, label in block]
    if "house_number" in labels and labels[-1] in ("house_number", "unit"):
        return "street" not in labels or _is_bare_unit(piece)
    if piece[1] == "house_number" and labels == ["street"]:
        return True
    if _is_bare_unit(piece):
        return labels[-1] == "street"
    return len(block) == 1 and _is_bare_unit(block[0])


def _role(pieces: list[Piece]) -> str:
    roles = [_ROLES.get(label, label) for _, label in pieces if label]
    return "street" if "street" in roles else roles[-1]


def to_blocks(pieces: list[Piece]) -> list[Block]:
    """A line break in unlabelled text opens a line. Empty parts vanish, with the gap before."""
    groups: list[tuple[list[Piece], str | None]] = []
    gap = ""
    for piece in pieces:
        text, label = piece
        if not label:
            gap += text
            continue
        if not text:
            gap = "\n" if "\n" in gap else ""
            continue
        if groups and _clings(groups[-1][0], gap, piece):
            groups[-1][0].extend([(gap, NO_PART), piece] if gap else [piece])
        else:
            if groups and gap.startswith(")"):
                groups[-1][0].append((")", NO_PART))
            opening = gap.rpartition("\n")[2].lstrip(" ,;)-")
            glue = None if "\n" in gap or not groups else ", " if "," in gap else " "
            groups.append(([(opening, NO_PART), piece] if opening else [piece], glue))
        gap = ""
    if gap.startswith(")"):
        groups[-1][0].append((")", NO_PART))
    return [Block(_role(group), group, glue) for group, glue in groups]
