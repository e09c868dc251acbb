"""Tells apart the addresses of a text that holds more than one."""

import math
import re
from collections.abc import Sequence

from letterslot.postal.folding import fold
from letterslot.postal.parts import Part

ANCHORS = ("house_number", "street", "po_box", "city", "state", "postcode")
"""The labels that make an address of a run of parts."""
_STREET_LINE = ("house_number", "street")
_NAMES = ("recipient", "organization")
_CLOSING = ("district", "cedex", "country", "phone", "email")
_MOST_PARTS = 40
# More than the firmest gap is worth, so that only a repeated part brings a cut about.
_CUT_COST = 4.5
_REPEAT_COST = {"postcode": 8, "city": 5, "street": 5, "house_number": 2, "po_box": 4, "country": 3}
_BLANK_LINE = re.compile(r"\n[\s>]*\n")
_LETTER = re.compile(r"[^\W\d_]")


def firmness(gap: str) -> int:
    """How firmly a gap separates two parts: 3 for a blank line, 2 for words, 1 for a line break."""
    if _BLANK_LINE.search(gap):
        return 3
    if _LETTER.search(gap):
        return 2
    return int("\n" in gap or ";" in gap or "|" in gap)


def group_parts(parts: Sequence[Part]) -> list[Sequence[Part]]:
    """Cuts at the firmest gaps that leave no address with two postcodes, towns or streets."""
    repeatable = [part.label for part in parts if part.label in _REPEAT_COST]
    if len(repeatable) == len({*repeatable}) and len(parts) <= _MOST_PARTS:
        return [parts]
    # The least cost of the parts before each index, and where their last group starts.
    best = [(0.0, 0), *[(math.inf, 0)] * len(parts)]
    for start in range(len(parts)):
        cost = best[start][0] + (start and _cut_cost(parts[start - 1], parts[start]))
        latest: dict[str, int] = {}
        for index in range(start, min(len(parts), start + _MOST_PARTS)):
            cost += _repeat_cost(parts, index, latest)
            latest[parts[index].label] = index
            best[index + 1] = min(best[index + 1], (cost, start))
    groups, end = [], len(parts)
    while end:
        groups.append(parts[best[end][1] : end])
        end = best[end][1]
    return groups[::-1]


def _cut_cost(before: Part, after: Part) -> float:
    """Names open an address, and its country and phone close it."""
    cost = _CUT_COST - firmness(after.gap) + 3 * (after.label in _CLOSING)
    if before.label in _NAMES:
        return cost + 0.5
    parts_a_line = {before.label, after.label} == {*_STREET_LINE} and firmness(after.gap) < 2
    return cost - (after.label in _NAMES) + parts_a_line


def _repeat_cost(parts: Sequence[Part], index: int, latest: dict[str, int]) -> float:
    """What speaks against a part's joining those before it. `latest` has theirs by label."""
    part = parts[index]
    if part.label not in latest or part.label not in _REPEAT_COST:
        return 0
    twin = latest[part.label]
    if part.label in (*_STREET_LINE, "po_box"):
        # A street may have a second name or a crossing, but not on the far side of its town.
        if max(latest.get("city", -1), latest.get("postcode", -1)) < twin:
            return 3 * (part.label == "house_number" and "street" in latest)
    elif fold(part.text) == fold(parts[twin].text):
        # `Turin, Via Po 1, 10100 Turin` names its town twice.
        return 2 * (part.label == "postcode")
    elif part.label == "city" and twin == index - 1:
        return firmness(part.gap)
    elif part.label == "city" and twin == index - 2 == latest.get("postcode", -1) - 1:
        # In `Llandudno LL30 2PS, North Wales` a region passes for a town. Only words part them.
        return 3
    return _REPEAT_COST[part.label]
