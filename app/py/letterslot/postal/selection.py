"""Picks the address that a text is about, and the names and numbers that go with it."""

from collections.abc import Sequence
from typing import NamedTuple

from letterslot.postal.captions import RECEIVER, SENDER, is_fax, role_in
from letterslot.postal.countries import find_country, find_region
from letterslot.postal.grouping import ANCHORS, firmness, group_parts
from letterslot.postal.parts import Part, gap_between
from letterslot.postal.people import is_care_of
from letterslot.postal.words import Languages

_CONTACTS = ("recipient", "organization", "phone", "email")


class Selection(NamedTuple):
    parts: dict[str, list[Part]]
    """The address's own, by label. Of several recipients, phones or emails the best is first."""
    others: list[Sequence[Part]]
    """The text's other addresses."""


class _Section(NamedTuple):
    """A stretch under one caption such as `Ship to:`, or between blank lines."""

    number: int
    role: str


def _sections(parts: Sequence[Part], languages: Languages) -> dict[int, _Section]:
    sections = {}
    section = _Section(0, "")
    for part in parts:
        if (firm := firmness(part.gap)) > 1:
            role = role_in(part.gap, languages)
            if role or firm == 3:
                section = _Section(section.number + 1, role)
        sections[part.place] = section
    return sections


def _anchor(parts: Sequence[Part]) -> Part:
    return next((part for part in parts if part.label in ANCHORS), parts[0])


def _runs(parts: list[Part]) -> list[list[Part]]:
    """Names that stand together, as a firm's and its department's do."""
    runs: list[list[Part]] = []
    for part in parts:
        gap = gap_between(runs[-1][-1], part) if runs else None
        if gap is not None and (firmness(gap) < 2 or (gap.strip().isalpha() and len(gap) < 6)):
            runs[-1].append(part)
        else:
            runs.append([part])
    return runs


def select(parts: Sequence[Part], tail: str, languages: Languages) -> Selection:
    """Takes the address to ship to, or else the first. `tail` is the text after the last part."""
    if not parts:
        return Selection({}, [])
    groups = group_parts(parts)
    sections = _sections(parts, languages)
    precedence = (RECEIVER, "", SENDER)
    chosen = min(groups, key=lambda group: precedence.index(sections[_anchor(group).place].role))
    anchor = _anchor(chosen)
    home = sections[anchor.place]

    def is_own(part: Part) -> bool:
        if sections[part.place].role == SENDER and home.role != SENDER:
            return False
        after = parts[part.place + 1].gap if part is not parts[-1] else tail
        return part.label != "phone" or not is_fax(part, after, languages)

    def distance(run: list[Part]) -> tuple[bool, bool, bool, bool, int]:
        """Names lead an address, and phones follow it."""
        first = run[0]
        is_name = first.label in _CONTACTS[:2]
        return (
            sections[first.place] != home,
            sections[first.place].role != RECEIVER,
            all(is_care_of(part.text, languages) for part in run),
            (first.place > anchor.place) == is_name,
            abs(first.place - anchor.place) if is_name else first.place,
        )

    by_label: dict[str, list[Part]] = {}
    for part in chosen:
        if part.label not in _CONTACTS or is_own(part):
            by_label.setdefault(part.label, []).append(part)
    # Of `Scotland, UK`, which are both countries, the first takes a state's place.
    if len(named := by_label.get("country", [])) > 1 and "state" not in by_label:
        first, last = named[0].text, named[-1].text
        if find_region(first, find_country(last) or "") and first != last:
            by_label["state"] = [named.pop(0)._replace(label="state")]
    for label in _CONTACTS:
        if len(rivals := by_label.get(label, [])) > 1:
            best, *rest = sorted(_runs(rivals), key=distance)
            kept = [part for run in rest for part in run]
            if label in _CONTACTS[:2]:
                kept = [part for part in kept if is_care_of(part.text, languages)]
            by_label[label] = best + kept
    return Selection(by_label, [group for group in groups if group is not chosen])
