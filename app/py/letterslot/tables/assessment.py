"""From a row's parse to the values that we add, and whether to doubt them."""

from typing import NamedTuple

from letterslot.labels import FIELDS, LABELS
from letterslot.postal.address import Address
from letterslot.postal.countries import is_territory
from letterslot.postal.matching import Identity, identify
from letterslot.result import Result, Span
from letterslot.tables.joining import Entry

DOUBTFUL_BELOW = 0.8

_FIELD_COLUMNS = ("recipient", "organization", *FIELDS, "phone", "email")
# One address has one of each, so a second suggests two addresses in the cell.
_SINGLE_LABELS = ("city", "postcode")


class Choices(NamedTuple):
    """Which columns to add."""

    parts: bool = False
    address: bool = False
    standardize: bool = False
    duplicates: bool = False

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS if self.parts else _FIELD_COLUMNS


class Added(NamedTuple):
    status: str
    """Empty for an empty row."""
    values: tuple[str, ...] = ()
    """One for each of `Choices.labels`, where there is an address."""
    confidence: float | None = None
    country_code: str | None = None
    doubts: tuple[str, ...] = ()
    """Why it is doubtful: the record's problems, and reasons of our own."""
    address: Address | None = None
    identity: Identity | None = None


def assess(entry: Entry, result: Result, choices: Choices) -> Added:
    if not entry.text:
        return Added("blank")
    if result.status != "ok" or not result.parts:
        return Added(result.reason or "not_address")
    result = _in_rows_country(result, entry.country)
    labels = [part.label for part in result.parts]
    confidence = _confidence(result, choices)
    address, identity = records(result, choices)
    reasons = {
        "unsure": confidence < DOUBTFUL_BELOW,
        "several_addresses": any(labels.count(label) > 1 for label in _SINGLE_LABELS),
        "other_country": entry.country not in (None, result.country)
        and not is_territory(result.country, entry.country),
        "extra_cells": entry.overflows,
    }
    own = (reason for reason, holds in reasons.items() if holds)
    doubts = tuple(dict.fromkeys((*(address.problems if address else ()), *own)))
    status = "doubtful" if doubts else "ok"
    values = _values(result, choices)
    return Added(status, values, confidence, result.country, doubts, address, identity)


def records(result: Result, choices: Choices) -> tuple[Address | None, Identity | None]:
    """The address record and what it is matched by, each only if it was asked for."""
    if not (choices.address or choices.duplicates):
        return None, None
    address = result.address(standardize=choices.standardize)
    identity = identify(address) if address and choices.duplicates else None
    return address if choices.address else None, identity


def _in_rows_country(result: Result, country: str | None) -> Result:
    """The row's country holds unless the text names another, or the model is sure of another."""
    if not country:
        return result
    is_sure = (result.country_confidence or 0) >= DOUBTFUL_BELOW
    overruled = is_sure and result.country not in (None, country)
    overruled = overruled and not is_territory(country, result.country)
    return result if overruled else in_country(result, country)


def in_country(result: Result, country: str) -> Result:
    return result._replace(country=country, country_confidence=1.0)


def _confidence(result: Result, choices: Choices) -> float:
    """The chance that the parse is right, but for close calls that hardly show in the columns."""
    whole = result.confidence or 0
    if choices.parts:
        return whole
    parts = result.parts
    # Beside a street, a name stays with the parcel whether it is a firm's or a house's.
    has_street = any(part.label in ("street", "po_box") for part in parts)
    close = [part for part in parts if has_street and part.label in ("organization", "building")]
    if not choices.address:
        # Where a unit ends and the number begins is nothing to `street_address`.
        ends = {span.end for span in result.components}
        close += [p for p in parts if p.label in ("unit", "house_number") and p.end not in ends]
    if not close:
        return whole
    given_close = whole / max(min(part.confidence for part in close), 1e-4)
    return min(1, given_close, *(part.confidence for part in parts if part not in close))


def _values(result: Result, choices: Choices) -> tuple[str, ...]:
    spans: tuple[Span, ...] = result.parts
    if not choices.parts:
        # Components hold the fields; the other columns are parts that belong to no field.
        spans = (*result.components, *(part for part in spans if part.label not in FIELDS))
    found: dict[str, list[str]] = {}
    for span in spans:
        found.setdefault(span.label, []).append(span.raw)
    return tuple([_one_line(found[label]) if label in found else "" for label in choices.labels])


def _one_line(texts: list[str]) -> str:
    """With plain spaces: a no-break one from a web page would defeat a look-up on the value."""
    # A span leaves out the opening quote of `"Rosebank", 4 Mill Lane`.
    paired = (text.replace('"', "") if text.count('"') == 1 else text for text in texts)
    lines = [" ".join(line.split()) for line in "\n".join(paired).splitlines()]
    return ", ".join([line.strip(" ,") for line in lines if line])
