"""An address as blocks that a layout may move or drop, and the one way to find them in pieces."""

import re
from typing import NamedTuple

from .example import NO_PART, Piece

DELIVERY = ("building", "unit", "street", "po_box")
TOWN = ("locality", "city", "district", "state", "postcode")

_ROLES = {
    **{role: role for role in (*DELIVERY, *TOWN, "organization")},
    **dict.fromkeys(("house_number", "street_address", "line"), "street"),
    **dict.fromkeys(("cedex", "place", "area"), "city"),
    "name": "building",
}
_LOOSE_GAPS = (" ", ", ", ",", " - ", "; ", " , ", "，", "、", "، ")
_GAP = re.compile(r"([\s,;/–，、،.-]*)(.*)", re.DOTALL)
_CLOSERS = {"(": ")", "（": "）", '"': '"'}
_DESIGNATED = re.compile(r"#|[^\W\d_]{2}")


class Block(NamedTuple):
    """Pieces that stay together under any layout, as one field of a form would hold them."""

    role: str
    """organization, building, unit, street, po_box, locality, city, district, state or postcode.

    A street block holds its house number, and anything glued to it (`7/362 Sandgate Rd`), or a
    whole unsplit line. A city block holds its CEDEX.
    """
    pieces: list[Piece]
    glue: str | None = None
    """What joins it to the block before on an envelope (" ", ", ", ""); None if it opens a line."""


class Address(NamedTuple):
    blocks: list[Block]
    """In an order that is usual in its country, with no recipient and no country name."""
    form: str = ""
    """Space-separated tags for the census, such as `real`, `rural_route` or `lieu_dit`."""
    language: str = "en"
    """The folder of `languages/` that it is written in."""


def to_blocks(pieces: list[Piece]) -> list[Block]:
    """A line break in unlabelled text opens a line. An empty part vanishes, with the gap before
    it and any brackets around it."""
    groups: list[tuple[list[Piece], str | None]] = []
    gap = closer = ""
    was_kept = False
    for piece in [*pieces, ("", "end")]:
        text, label = piece
        if not label:
            gap += text
            continue
        if closer and gap.startswith(closer):
            gap = gap[1:]
            if was_kept:
                groups[-1][0].append((closer, NO_PART))
            closer = ""
        if gap[-1:] in _CLOSERS:
            closer, was_kept = _CLOSERS[gap[-1]], bool(text)
        if not text:
            gap = "\n" if "\n" in gap else ""
            continue
        if groups and "\n" not in gap and _clings(groups[-1][0], gap, piece):
            groups[-1][0].extend([(gap, NO_PART), piece] if gap else [piece])
        else:
            glue, opening = _GAP.findall(gap.rpartition("\n")[2])[0]
            opens_line = "\n" in gap or not groups
            group = [(opening, NO_PART), piece] if opening else [piece]
            groups.append((group, None if opens_line else glue))
        gap = ""
    return [Block(_role(group), group, glue) for group, glue in groups]


def blocks_in(pieces: list[Piece]) -> list[Block]:
    """The address in a labelled text, without its people, contacts and prose. Empty unless the
    text holds just one."""
    labels = [label for _, label in pieces]
    if "unknown" in labels or labels.count("city") > 1 or labels.count("postcode") > 1:
        return []
    has_lines = any("\n" in text for text, _ in pieces)
    kept: list[Piece] = []
    gap = ""
    for text, label in pieces:
        if label not in _ROLES:
            gap += text
            continue
        before = _ROLES[kept[-1][1]] if kept else ""
        same_half = (before in TOWN) == (_ROLES[label] in TOWN)
        in_street = before == _ROLES[label] == "street"
        ends_field = "," in gap and not (has_lines or in_street)
        is_marks = len(gap) < 4 and not any(map(str.isalnum, gap))
        if not (is_marks and (same_half or not gap) and not ends_field):
            gap = ")" * gap.startswith(")") + "\n" + "(" * gap.endswith("(")
        kept += [(gap, NO_PART), (text.strip(), label)]
        gap = ""
    blocks = to_blocks([*kept, (gap[:1], NO_PART)])
    return blocks if any(block.role != "organization" for block in blocks) else []


def _is_bare_unit(piece: Piece) -> bool:
    return piece[1] == "unit" and not _DESIGNATED.search(piece[0])


def _clings(block: list[Piece], gap: str, piece: Piece) -> bool:
    """Whether the piece means nothing apart from the block before it on its line."""
    labels = [label for _, label in block if label]
    if piece[1] == "cedex":
        return labels[-1] == "city"
    roles = (_ROLES.get(labels[-1]), _ROLES.get(piece[1]))
    if roles[0] not in DELIVERY or roles[1] not in DELIVERY or gap[-1:] in _CLOSERS:
        return False
    if gap not in _LOOSE_GAPS:
        return bool(gap) or "building" not in roles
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
