"""Finds in labelled text the blocks that the renderer lays out afresh."""

from trainer.countries.base import Block
from trainer.example import NO_PART, Piece
from trainer.render.blocks import DELIVERY, TOWN

_ROLES = {
    **{role: role for role in (*DELIVERY, *TOWN, "organization")},
    **dict.fromkeys(("house_number", "street_address"), "street"),
    **dict.fromkeys(("cedex", "place"), "city"),
    "name": "organization",
    "line": "building",
}
_ONE_AN_ADDRESS = ("city", "postcode")


def blocks_of(pieces: list[Piece]) -> list[Block]:
    """Without people, contacts and prose. Empty unless the text holds just one address."""
    labels = [label for _, label in pieces]
    if "unknown" in labels or any(labels.count(label) > 1 for label in _ONE_AN_ADDRESS):
        return []
    has_lines = any("\n" in text for text, _ in pieces)
    blocks: list[Block] = []
    gap = ""
    for at, (text, label) in enumerate(pieces):
        if label not in _ROLES:
            gap += text
            continue
        role, part = _ROLES[label], [(text.strip(), label)]
        if gap.endswith("(") and pieces[at + 1 :] and pieces[at + 1][0].startswith(")"):
            gap, part = gap[:-1], [("(", NO_PART), *part, (")", NO_PART)]
        gap = gap.removeprefix(")")
        if blocks and (joint := _joint_role(blocks[-1], label, gap)):
            joined = [*blocks[-1].pieces, (gap, NO_PART), *part]
            blocks[-1] = Block(joint, joined, blocks[-1].glue)
        else:
            same_half = bool(blocks) and (blocks[-1].role in TOWN) == (role in TOWN)
            inline = same_half and (gap == " " or (has_lines and gap in (", ", " - ")))
            blocks.append(Block(role, part, gap if inline else None))
        gap = ""
    return blocks if any(block.role != "organization" for block in blocks) else []


def _joint_role(before: Block, label: str, gap: str) -> str | None:
    """The role of the one block that a part makes with the block before it, if it does."""
    if "\n" in gap or len(gap) > 3 or any(map(str.isalnum, gap)):
        return None
    held = {label for _, label in before.pieces}
    if label == "cedex" and before.role == "city":
        return "city"
    roles = {before.role, _ROLES[label]}
    number_and_street = roles == {"street"} and label not in held
    glued_unit = roles == {"street", "unit"} and " " not in gap and gap != ","
    return "street" if number_and_street or glued_unit else None
