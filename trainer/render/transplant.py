"""Puts a fresh address into a text that somebody really wrote, keeping its shape."""

import re

from ..address import DELIVERY, TOWN
from ..example import NO_PART, Piece
from .blocks import COMMA, bare, join, select, with_breaks_apart
from .scene import Scene

_STREET_LABELS = ("house_number", "street", "po_box")
_KEPT_DELIVERY = {"building", "unit"}
# How often each kind of name is swapped for another, and the paste rule that gives one.
_SWAPS = {
    "recipient": (0.8, "author_name"),
    "organization": (0.6, "any_organization"),
    "phone": (0.7, "any_phone"),
    "email": (0.7, "any_email"),
    "building": (0.6, "site"),
    "unit": (0.4, "any_unit"),
}
# Between a person and an organization, a line of words is a job title.
_TITLE_LINE = re.compile(r"([ ,]*\n[ >\t]*)[A-Za-z][A-Za-z ,.&/-]+(\n[ >\t]*)")


def transplanted(scene: Scene) -> list[Piece]:
    if not (scene.real.frames.items and scene.address_language.latin):
        return scene.expand("signature")
    frame = scene.real.frames(scene.rng)
    fresh = (
        _in_own_order(scene, frame)
        if scene.happens("transplant_in_own_order")
        else _by_label(scene)
    )
    out: list[Piece] = []
    replaced = set()
    for at, (text, label) in enumerate(frame):
        key = "street" if label in _STREET_LABELS else label
        if key in fresh:
            if fresh[key] and key not in replaced:
                out += fresh[key]
            elif out and not out[-1][1] and not any(map(str.isalnum, out[-1][0])):
                out.pop()
            replaced.add(key)
        elif label in _SWAPS and scene.chance(_SWAPS[label][0]):
            out += scene.expand(_SWAPS[label][1])
        elif (title := _title_line(frame, at)) and scene.happens("transplant_another_title"):
            out.append((title[1] + scene.phrase("role") + title[2], NO_PART))
        else:
            out.append((text, label))
    return with_breaks_apart(out)


def _title_line(frame: list[Piece], at: int) -> re.Match[str] | None:
    labels = [label for _, label in frame[max(at - 1, 0) : at + 2]]
    is_between = labels == ["recipient", NO_PART, "organization"]
    return _TITLE_LINE.fullmatch(frame[at][0]) if is_between else None


def _by_label(scene: Scene) -> dict[str, list[Piece]]:
    """Each part goes where the text had one of its kind."""
    fresh: dict[str, list[Piece]] = {label: [] for label in (*TOWN, "cedex", "place")}
    fresh |= {block.role: bare(block) for block in select(scene.blocks, TOWN)}
    if not fresh["state"] and scene.happens("transplant_borrows_state"):
        fresh["state"] = scene.borrowed("state")
    fresh["street"] = join(select(scene.blocks, ("street", "po_box")), COMMA)
    return fresh | {"country": scene.country_name().pieces}


def _in_own_order(scene: Scene, frame: list[Piece]) -> dict[str, list[Piece]]:
    """The whole address goes where the town was, on lines if the town opened one."""
    at = next(at for at, (_, label) in enumerate(frame) if label in TOWN)
    gap = frame[at - 1][0] if at and not frame[at - 1][1] else ""
    is_break = "\n" in gap and not any(map(str.isalnum, gap))
    labels = {label for _, label in frame}
    roles = {*DELIVERY, *TOWN} - (labels & _KEPT_DELIVERY)
    address = join(select(scene.blocks, roles), (gap, NO_PART) if is_break else COMMA)
    fresh: dict[str, list[Piece]] = {label: [] for label in (*TOWN, "cedex", "place", "street")}
    return fresh | {frame[at][1]: address, "country": scene.country_name().pieces}
